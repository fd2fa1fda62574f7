"""People label a sample of a run, on a local page or in a spreadsheet."""
