"""Force files, spreadsheets and text, to and from `rules`. Nothing here imports Django."""
