"""A sentence that restates a súmula, a tema or an article, against the words that lay it down."""
