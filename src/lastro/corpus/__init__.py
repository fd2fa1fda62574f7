"""The index of decisions, súmulas and temas, and the readers that fill it."""
