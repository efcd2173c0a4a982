"""The benchmark and the fault trials. They are run from a checkout, and are not installed."""
