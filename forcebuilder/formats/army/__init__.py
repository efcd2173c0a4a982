"""A Dirtside army as a workbook and as text. Its file is in `army_file.py`."""
