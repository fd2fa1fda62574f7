"""Whether the evidence says what the claim says: what to ask a judge, and what follows."""
