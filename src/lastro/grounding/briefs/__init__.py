"""Read a brief: its citations, the quote that each one carries, and the sentence that relies on it."""
