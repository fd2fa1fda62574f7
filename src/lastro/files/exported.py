"""The exports in a run folder: which are still as Lastro wrote them, and what becomes of them.

An export that nobody changed can be written again, so it may be replaced or deleted. Any other
file may hold someone's work, and is only ever moved.
"""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec

from lastro.files.disk import replace_file
from lastro.files.outputs import is_an_output, is_shared

EXPORT, EARLIER_EXPORTS = "export", "earlier-exports"
_RECORD = ".lastro-exports.json"


class _ExportDigests(msgspec.Struct, kw_only=True):
    format_version: int = 1
    # A path in the run folder -> the SHA-256 of what was written there.
    files: dict[str, str] = {}


class Exported:
    """The exports in one run folder. Whoever uses it holds that folder's lock."""

    def __init__(self, run_folder: Path) -> None:
        self._named, self._run = run_folder, run_folder.resolve()
        try:
            files = msgspec.json.decode(
                (self._run / _RECORD).read_bytes(), type=_ExportDigests
            ).files
        except (FileNotFoundError, msgspec.DecodeError):
            files = {}  # Then no file is known to be unchanged.
        paths = ((self._run / name, digest) for name, digest in files.items())
        self._digests = {path: digest for path, digest in paths if self.covers(path.parent)}

    def covers(self, folder: Path) -> bool:
        """Whether exports into a folder lie beside the run, and not among the user's files."""
        within = self._run / EXPORT if is_shared(self._run) else self._run
        return folder.resolve().is_relative_to(within)

    def is_unchanged(self, path: Path) -> bool:
        """Whether the file is an export, byte for byte as it was written."""
        return path in self._digests and self._digests[path] == _digest(path)

    def note(self, moves: Iterable[tuple[Path, Path]]) -> None:
        """Record each draft as the export that it is about to become."""
        digests = self._digests | {path: _digest(draft) for draft, path in moves}
        files = {path.relative_to(self._run).as_posix(): digest for path, digest in digests.items()}
        replace_file(self._run / _RECORD, msgspec.json.encode(_ExportDigests(files=files)) + b"\n")

    def set_aside(self, paths: Iterable[Path]) -> Path | None:
        """Move files into a new folder under `earlier-exports`. Returns it, if there were any."""
        numbered = (self._named / EARLIER_EXPORTS / str(number) for number in count(1))
        folder = next(path for path in numbered if not path.exists())
        for path in paths:
            kept = folder / path.relative_to(self._run)
            kept.parent.mkdir(parents=True, exist_ok=True)
            path.rename(kept)
        return folder if folder.exists() else None

    def retire(self) -> Path | None:
        """Clear the way for another run. Returns where the changed exports went, if any did."""
        # Without a record, any file in the run's own folder for exports may be one.
        all_may_be = not self._digests and not is_shared(self._run)
        strays = (p for p in (self._run / EXPORT).glob("[!.]*") if all_may_be or is_an_output(p))
        paths = sorted(filter(Path.is_file, {*self._digests, *strays}))
        unchanged = set(filter(self.is_unchanged, paths))
        kept = self.set_aside(path for path in paths if path not in unchanged)
        for path in unchanged:
            path.unlink()
        for folder in {path.parent for path in paths}:
            with suppress(OSError):  # It holds the user's own files too.
                folder.rmdir()
        (self._run / _RECORD).unlink(missing_ok=True)
        return kept


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
