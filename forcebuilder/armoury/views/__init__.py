"""The armoury's pages."""
