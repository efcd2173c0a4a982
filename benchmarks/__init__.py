"""`./run bench` and `./run faults`: the real server, on loopback, in a temporary folder."""
