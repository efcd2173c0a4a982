"""`./run faults`: what the site does when things go wrong."""
