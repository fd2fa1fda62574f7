"""Align each fact of a claim with a statement of its evidence, slot by slot."""
