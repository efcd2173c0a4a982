"""A player's own weapons, armour, figures, squads and house rules."""
