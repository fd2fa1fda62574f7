"""`labels/same_content.json`: hashes that differ between runs though what was labelled does not."""

from pathlib import Path

import msgspec

from lastro._errors import InputError
from lastro.files.disk import replace_file
from lastro.files.labels import FOLDER, FORMAT_VERSION
from lastro.files.labels.items import Content


class SameContent(msgspec.Struct, kw_only=True):
    """Under a present digest, the earlier ones of the same words or the same source."""

    format_version: int = FORMAT_VERSION
    earlier: dict[str, list[str]] = {}

    def hashes(self, content: Content) -> frozenset[str]:
        """All that a label of this content may have. Early ones say nothing of the source."""
        words = {content.words, content.as_written, *self.earlier.get(content.words, ())}
        sources = [content.source, *self.earlier.get(content.source, ())] if content.source else []
        return frozenset({*words, *(f"{own}.{source}" for own in words for source in sources)})

    def add(self, old: str, new: str) -> None:
        """Note that one digest has taken the place of another."""
        known = {old, *self.earlier.get(old, ()), *self.earlier.get(new, ())}
        self.earlier[new] = sorted(known - {new})


def _path(folder: Path) -> Path:
    return folder / FOLDER / "same_content.json"


def read_same_content(folder: Path) -> SameContent:
    """What a run's folder has noted, which may be nothing."""
    path = _path(folder)
    if not path.exists():
        return SameContent()
    try:
        stored = msgspec.json.decode(path.read_bytes(), type=SameContent)
    except msgspec.DecodeError as error:
        raise InputError("statistics.damaged", detail=error).at(str(path)) from None
    if stored.format_version != FORMAT_VERSION:
        raise InputError(
            "statistics.other_format", found=stored.format_version, known=FORMAT_VERSION
        ).at(str(path))
    return stored


def write_same_content(folder: Path, same: SameContent) -> None:
    """Replace the file whole."""
    replace_file(_path(folder), msgspec.json.encode(same) + b"\n")
