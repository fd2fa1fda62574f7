"""Recompute the working that an answer shows, and derive the figures that it does not."""
