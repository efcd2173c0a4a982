"""A force on paper, as text and at the table."""
