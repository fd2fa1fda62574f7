"""What a labelled run must leave behind before another replaces it."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from lastro._errors import InputError
from lastro.files.labels.same_content import read_same_content, write_same_content
from lastro.files.labels.sample import sample_path, write_sample
from lastro.files.labels.store import LabelStore
from lastro.files.runs import RunReader
from lastro.results.types import Result

# With these settings equal too, two runs were given the same bytes.
_GIVEN = ("sources_hash", "index_hash", "replies_hash")


class Rerun:
    """Made before a run is replaced. What cannot be read has no labels that count."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._before: LabelStore | None = None
        with suppress(InputError):
            if sample_path(folder).exists():
                self._before = LabelStore(RunReader(folder))
                write_sample(folder, self._before.as_stored)

    def note_same_content(self) -> None:
        """After the new run, record the hashes that changed while the content did not."""
        if (before := self._before) is None:
            return
        same = read_same_content(self._folder)
        noted = dict(same.earlier)
        for key in before.items:
            if (content := before.contents[key]).as_written != content.words:
                same.add(content.as_written, content.words)
        with suppress(InputError):
            after = LabelStore(RunReader(self._folder))
            # Given the same files, a source with another hash was only read otherwise.
            alike = _given(before.run) == _given(after.run)
            for old in before.items.values() if alike else ():
                new = after.named.get(old.name)
                was, now = _source(old.result), _source(new.result) if new else None
                if was and now and was[0] == now[0] and was[1] != now[1]:
                    same.add(was[1], now[1])
        if same.earlier != noted:
            write_same_content(self._folder, same)


def _given(run: RunReader) -> list[Any]:
    settings = run.signature.get("settings", {})
    return [run.signature.get("input_hash"), *map(settings.get, _GIVEN)]


def _source(result: object) -> tuple[object, str] | None:
    """Which texts a claim was checked against, and their hash. None if it had none."""
    if not (isinstance(result, Result) and result.source_hash and result.has_a_source):
        return None
    decisions = {passage.source for passage in result.passages if passage.part == "record"}
    return (result.source, decisions), result.source_hash
