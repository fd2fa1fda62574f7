"""Pair the results of two runs, and add up how they differ."""
