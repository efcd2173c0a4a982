"""A list as rows of typed cells: what spreadsheets and the text export have in common."""
