"""Statutes as sources: their articles, and the provisions that a text cites."""
