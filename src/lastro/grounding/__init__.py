"""Pure functions from a claim, its citations and its sources to findings."""
