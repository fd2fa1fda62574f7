"""The copy of a page in Lastro's home, which lets a download resume, or ask only for changes."""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

from lastro.corpus.origins import Download


class _CacheState(msgspec.Struct):
    # The server's own words for this version of the page.
    etag: str = ""
    modified: str = ""
    # The day when it was last found whole. Empty while it is cut short.
    fetched: str = ""
    # Whether it has been indexed since.
    is_stored: bool = False


class CachedPage:
    """A page as it was last downloaded, whole or in part.

    `path` ends in `suffix`, which chooses its reader. A damaged state means no copy.
    """

    def __init__(self, folder: Path, url: str, suffix: str) -> None:
        self.url = url
        self._folder = folder / hashlib.sha256(url.encode()).hexdigest()[:24]
        self.path, self._state_file = self._folder / f"page{suffix}", self._folder / "state.json"
        self.state = _CacheState()
        if self.path.is_file():
            with suppress(OSError, ValueError):
                self.state = msgspec.json.decode(self._state_file.read_bytes(), type=_CacheState)

    @property
    def size(self) -> int:
        """The bytes received so far."""
        return self.path.stat().st_size

    def conditions(self) -> dict[str, str]:
        """The headers that ask only for what this copy lacks."""
        etag, modified = self.state.etag, self.state.modified
        if self.state.fetched:
            asked = {"If-None-Match": etag, "If-Modified-Since": modified}
            return {name: value for name, value in asked.items() if value}
        # A weak tag does not promise the same bytes.
        version = "" if etag.startswith("W/") else etag or modified
        if version and self.size:
            return {"Range": f"bytes={self.size}-", "If-Range": version}
        return {}

    def begin(self, etag: str, modified: str) -> None:
        """Start another version, with no bytes."""
        self.discard()
        self._folder.mkdir(parents=True)
        self.path.touch()
        self.update(etag=etag, modified=modified)

    def update(self, **changes: object) -> None:
        """Change its state, on disk too."""
        self.state = msgspec.structs.replace(self.state, **changes)
        self._state_file.write_bytes(msgspec.json.encode(self.state))

    def discard(self) -> None:
        """Forget it, so that the next request is for the whole page."""
        shutil.rmtree(self._folder, ignore_errors=True)
        self.state = _CacheState()

    def download(self) -> Download:
        """The address, day and hash that the index keeps of it."""
        with self.path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        return Download(self.url, self.state.fetched, digest)
