"""What every app shares: keys, downloads, headers and the pages that belong to no subject."""
