"""Game nights: organising one, entering it, and its draw."""
