"""The games as plain Python: frozen dataclasses and functions, with no Django."""
