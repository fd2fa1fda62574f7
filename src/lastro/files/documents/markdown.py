"""Markdown and plain text."""

import re

from lastro.documents.layout import Footnote, Layout, merged_spans

_QUOTED_LINE = re.compile(r"^[ \t]{0,3}>.*", re.MULTILINE)
# A note's mark is [^a], [1] or ¹; the note is a line that starts with it.
_MARK = r"\[\^[^\]\s]{1,30}\]|\[\d{1,3}\]|[⁰¹²³⁴-⁹]{1,3}"
_NOTE = re.compile(rf"^({_MARK}):?[ \t]*(\S.*(?:\n[ \t]+\S.*)*)", re.MULTILINE)
_NOTE_MARK = re.compile(rf"(?<=[^\n⁰¹²³⁴-⁹])(?:{_MARK})")


def read_markdown(text: str) -> Layout:
    """The text's layout. It stays as given, marks included, so that offsets count in the file."""
    blocks = merged_spans(text, [line.span() for line in _QUOTED_LINE.finditer(text)])
    return Layout(text, indented=blocks, footnotes=find_footnotes(text))


def find_footnotes(text: str) -> tuple[Footnote, ...]:
    """The notes whose marks stand earlier in the text."""
    if not _NOTE.search(text):
        return ()
    marks = {found[0]: found.start() for found in _NOTE_MARK.finditer(text)}
    notes = (note for note in _NOTE.finditer(text) if marks.get(note[1], len(text)) < note.start())
    return tuple(Footnote(marks[note[1]], *note.span(2)) for note in notes)
