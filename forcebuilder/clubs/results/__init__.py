"""From a night's entries to its results: pairings, reports, tables and seasons."""
