"""FMA forces: their rows, operations, panels and equipment."""
