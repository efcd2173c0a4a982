"""The pages about forces."""
