"""What FMA prints and plays from: its roster, cards, chits and play list."""
