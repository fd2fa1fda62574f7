"""Brazilian case law: decisions as sources, and briefs as answers."""
