"""Read a document into statements: each figure with its subject, period and direction."""
