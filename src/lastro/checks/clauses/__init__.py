"""The words of a claim against the sentence of the source that they follow."""
