"""Read typed facts from a text, and compare two of them."""
