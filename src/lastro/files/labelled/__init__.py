"""What `lastro agree` reads: a table of labels, or a reviewed run."""
