"""Build a set of questions from documents."""
