"""Players, whether guests or signed in."""
