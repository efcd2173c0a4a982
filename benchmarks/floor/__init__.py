"""The least that this stack can do for a saved edit, added to the site for the benchmark only."""
