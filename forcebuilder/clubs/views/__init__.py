"""The pages of a club and of its game nights."""
