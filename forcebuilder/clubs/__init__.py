"""Clubs, their libraries and their game nights."""
