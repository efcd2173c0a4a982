"""Forces, their editor and their history."""
