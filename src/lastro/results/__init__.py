"""What a check returns, and the one function that decides a verdict."""
