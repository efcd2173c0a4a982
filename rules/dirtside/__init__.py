"""Dirtside II: two dice systems that replace its damage chits, and the price of a design."""
