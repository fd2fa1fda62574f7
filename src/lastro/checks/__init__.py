"""Compare a claim with its evidence. Each check returns accounts, and none a verdict."""
