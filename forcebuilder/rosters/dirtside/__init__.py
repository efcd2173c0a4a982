"""What Dirtside prints and plays from: its order of battle, record cards and play list."""
