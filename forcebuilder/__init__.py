"""Forcebuilder: the web app and its commands."""

__version__ = "1.1.0"
