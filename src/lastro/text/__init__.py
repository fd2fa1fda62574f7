"""Plain text: folding that keeps offsets, sentences, languages and refusals."""
