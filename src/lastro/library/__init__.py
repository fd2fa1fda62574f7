"""Build the user's library of official texts. Nothing is downloaded unless `fetch` is called."""

from lastro.library.fetching import fetch
from lastro.library.types import FetchOutcome, Progress

__all__ = ["FetchOutcome", "Progress", "fetch"]
