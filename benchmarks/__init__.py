"""Measurements on public data. Run each as `python -m benchmarks.NAME`."""

import os
from pathlib import Path

# A home that holds nothing, so that no figure depends on a fetched judge. Commands inherit it.
os.environ["LASTRO_HOME"] = str(Path(__file__).parent / "no-home")
