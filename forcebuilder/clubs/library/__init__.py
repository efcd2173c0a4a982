"""A club's library: publishing to it, browsing it and taking from it."""
