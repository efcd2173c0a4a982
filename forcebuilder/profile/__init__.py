"""A player as a whole: merging, exporting and deleting all that they own."""
