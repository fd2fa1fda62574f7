"""Read a brief: its citations, their quotes, and the sentences that rely on them."""
