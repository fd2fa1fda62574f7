"""Measure how far reviewers agree with each other, and Lastro with them."""
