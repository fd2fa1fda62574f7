"""A text with its structure: blocks, tables, sentences and negation."""
