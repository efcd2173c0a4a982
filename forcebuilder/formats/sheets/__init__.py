"""CSV, pasted cells and workbooks."""
