"""Dirtside II: two dice systems that replace its damage chits, and its designs and armies."""
