"""Opening force files and spreadsheets in the browser, with a preview first."""
