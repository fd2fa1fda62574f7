"""Write a question set."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from lastro._errors import InputError
from lastro.experiments.questions.types import Question


def save(questions: Iterable[Question], path: Path, overwrite: bool) -> None:
    """The same set may be written again. The file appears whole or not at all."""
    lines = msgspec.json.Encoder().encode_lines(list(questions))
    if path.exists() and not overwrite and path.read_bytes() not in (lines, b""):
        raise InputError("questions.other_work").at(str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(lines)
    draft.replace(path)
