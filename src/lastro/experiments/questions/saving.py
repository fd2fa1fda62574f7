"""Write a question set."""

from collections.abc import Collection, Iterable
from pathlib import Path

import msgspec

from lastro._errors import InputError
from lastro.experiments.questions.types import BuiltQuestion
from lastro.files.disk import replace_file


def has_wording_of(path: Path, ids: Collection[str]) -> bool:
    """Whether the file is a question set in which a model has worded one of these questions."""
    if not (ids and path.is_file()):
        return False
    try:
        earlier = msgspec.json.Decoder(BuiltQuestion).decode_lines(path.read_bytes())
    except (msgspec.DecodeError, ValueError):
        return False
    return any(own.id in ids and own.worded_by != "template" for own in earlier)


def save(questions: Iterable[BuiltQuestion], path: Path, overwrite: bool) -> None:
    """Write the set, whole or not at all. Raises InputError if the file holds another."""
    lines = msgspec.json.Encoder().encode_lines(list(questions))
    if path.exists() and not overwrite and path.read_bytes() not in (lines, b""):
        raise InputError("questions.other_work").at(str(path))
    replace_file(path, lines)
