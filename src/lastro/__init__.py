"""Lastro checks whether an answer is backed by its sources, and says what went wrong."""
