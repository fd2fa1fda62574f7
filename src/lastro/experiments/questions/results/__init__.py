"""Questions on a company's results."""
