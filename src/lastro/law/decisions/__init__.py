"""Resolve a citation to its records, and check what is said of a decision."""
