"""The JSON API. It stores nothing and needs no sign-in."""
