"""Links that show a force, squad or weapon to anyone who has them."""
