"""DeepEval's passages, which its CSV and JSONL files join with a bar and may mark with a source."""

import re

from lastro.files.fields import as_list

_MARKER = re.compile(r"deepeval_source=(.{0,2000}?),deepeval_context=(.*)", re.DOTALL)
_BEFORE_A_MARKER = re.compile(r"\|(?=deepeval_source=)")
# A bar with a space on each side is the text's own: "Q3 report | Acme".
_JOINT = re.compile(r"(?<! )\||\|(?! )")


def deepeval_passages(written: object) -> object:
    """Return the passages, each with its source as its id. Anything else is given back as it is."""
    listed = as_list(written)
    if listed is None and isinstance(written, str):
        listed = [own for marked in _BEFORE_A_MARKER.split(written) for own in _parted(marked)]
        if listed == [written] and not _MARKER.match(written):
            return written
    return written if listed is None else list(map(_unmarked, listed))


def _unmarked(passage: object) -> object:
    found = _MARKER.match(passage) if isinstance(passage, str) else None
    return passage if not found else {"id": found[1], "text": found[2]} if found[2] else ""


def _parted(text: str) -> list[str]:
    marker = _MARKER.match(text)
    at = marker.start(2) if marker else 0
    passages = [[text[:at]]]
    for line in text[at:].splitlines(keepends=True):
        first, *rest = _parted_line(line)
        passages[-1].append(first)
        passages += ([own] for own in rest)
    return list(map("".join, passages))


def _parted_line(line: str) -> list[str]:
    """A Markdown table has bars for its own use, so one that it ends or starts at is doubled."""
    opens, closes = line.lstrip().startswith("|"), line.rstrip().endswith("|")
    if opens and not closes and "||" in line:
        row, _, rest = line.partition("||")
        return [f"{row}|", *_JOINT.split(rest)]
    if closes and not opens and "||" in line:
        rest, _, row = line.partition("||")
        return [*_JOINT.split(rest), f"|{row}"]
    return [line] if opens or closes else _JOINT.split(line)
