"""The measures that `./run bench` takes."""
