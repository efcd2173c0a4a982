"""Serving, backing up and looking after a site."""
