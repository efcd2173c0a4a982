"""The pages that only an FMA force has."""
