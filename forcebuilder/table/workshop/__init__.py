"""The Dirtside workshop: a design lives in its page's address, and nothing is stored."""
