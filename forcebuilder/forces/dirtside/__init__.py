"""Dirtside II armies: their rows, operations, panels and pages."""
