"""Cut an answer into the claims that it makes."""
