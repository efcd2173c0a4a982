"""Forcebuilder: the web app and its commands."""
