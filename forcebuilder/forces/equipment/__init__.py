"""A force's own copies of custom equipment and house rules, and their links to an armoury."""
