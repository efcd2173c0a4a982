"""Tools that settle a question in the middle of a game."""
