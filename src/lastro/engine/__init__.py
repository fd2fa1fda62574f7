"""Run the stages of a check, and keep what has been parsed."""
