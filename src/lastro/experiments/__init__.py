"""Question building and the protocols: they prompt a model, and score with check and grade."""
