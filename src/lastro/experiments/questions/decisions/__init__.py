"""Questions on a court's decision."""
