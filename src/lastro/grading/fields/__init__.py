"""Grade extracted fields: each is read as its type, and compared by the one comparison."""
