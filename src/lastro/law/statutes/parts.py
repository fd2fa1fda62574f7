"""Find a paragraph, an inciso or an alínea in an article's text, and tell if it was revoked."""

import re
from typing import Literal, NamedTuple

from lastro.facts.references.types import Path

# A label opens a line, or follows the end of the part before it.
_OPENS = r"(?:^|(?<=[.;:)\]] )|(?<=; e )|(?<=; ou ))[ \t\"“]*"
_LABELS = {
    "paragraph": r"(?:§\s*(?P<value>\d+(?:\s?[º°o]?\.?-[A-Z]\b)?)|Par[aá]grafo\s+[úuÚ]nico)",
    "inciso": r"(?P<value>[IVXLC]+(?:-[A-Z]\b)?)(?:\s*[-–—]|\.?\s+(?=[a-zà-ú(]))",
    "alinea": r"(?P<value>[a-z])\s?\)",
}
_PATTERNS = {level: re.compile(_OPENS + label, re.MULTILINE) for level, label in _LABELS.items()}
_REVOKED = re.compile(r"\(\s*(?:revogad[oa]s?|vetad[oa])\b(?![^()]*medida provis)", re.IGNORECASE)
_MAY_BE_IN_FORCE = re.compile(
    r"vig[eê]ncia encerrada|revigorad|restabelecid|promulga|derrubad", re.IGNORECASE
)
# Planalto's note on the wording of a medida provisória that has lapsed.
LAPSED = "Vigência encerrada"
_ADDED_PARAGRAPH = re.compile(r"§ ?2(?!\d)[^§]*\(Inclu[ií]d")
_NOTE = re.compile(
    r"\(\s*(?:Reda[çc][ãa]o|Inclu[ií]d|Vide|Vig[eê]ncia|Revogad|Renumerad|Regulament|Produção)[^()]*\)"
)

_Span = tuple[int, int]


class ArticlePart(NamedTuple):
    """What an article has of a path. `doubtful`: the label is there, but not where it was cited."""

    status: Literal["found", "doubtful", "absent"]
    # Old wording may stand beside the new. With no such part, these are of the part above it.
    spans: list[_Span]
    # What an inciso or an alínea completes: the words before the first of its list.
    stems: tuple[_Span, ...] = ()


def find_part(text: str, path: Path) -> ArticlePart:
    """Where the part stands, as far down as its alínea."""
    spans, stems = [(0, len(text))], list[_Span]()
    for level in _PATTERNS:
        wanted = getattr(path, level)
        if level == "paragraph" and wanted in (None, "caput"):
            first = next(_PATTERNS[level].finditer(text), None)
            is_of_the_caput = wanted or path.inciso or path.alinea
            spans = [(0, first.start())] if first and is_of_the_caput else spans
        elif wanted:
            found = [span for around in spans for span in _labelled(text, around, level, wanted)]
            if not found:
                # An amendment that adds a paragraph turns the "único" into § 1º.
                is_renumbered = wanted == "único" and _ADDED_PARAGRAPH.search(text) is not None
                is_doubtful = _has_label(text, level, wanted) or is_of_a_lapsed_measure(text)
                is_doubtful |= is_renumbered
                return ArticlePart("doubtful" if is_doubtful else "absent", spans)
            if level != "paragraph":
                around = next(span for span in spans if span[0] <= found[-1][0] < span[1])
                listed = next(_PATTERNS[level].finditer(text, *around))
                stems.append((around[0], listed.start()))
            spans = found
    return ArticlePart("found", spans, tuple(stems))


def _labelled(text: str, around: _Span, level: str, wanted: str) -> list[_Span]:
    labels = list(_PATTERNS[level].finditer(text, *around))
    ends = [*(label.start() for label in labels[1:]), around[1]]
    return [
        (label.start(), end)
        for label, end in zip(labels, ends, strict=False)
        if _plain(label["value"] or "único") == _plain(wanted)
    ]


def _plain(label: str) -> str:
    return re.sub(r"(?<=\d)\s?[º°o]?\.?", "", label).lower()


def _has_label(text: str, level: str, wanted: str) -> bool:
    """Anywhere at all, since a copy's layout may have hidden it."""
    number = re.escape(_plain(wanted).partition("-")[0])
    patterns = {
        "paragraph": r"[úu]nico" if wanted == "único" else rf"§\s*{number}(?!\d)",
        "inciso": rf"\b{number}\b",
        "alinea": rf"\b{number}\s?[)\-–.]",
    }
    return re.search(patterns[level], text, re.IGNORECASE) is not None


def is_of_a_lapsed_measure(text: str) -> bool:
    """Whether a copy has the wording of a lapsed medida provisória, in place of the law's."""
    return LAPSED in text


def revocation(text: str, spans: list[_Span]) -> _Span | None:
    """The note that revokes or vetoes a part, if each of its wordings has one."""
    notes = []
    for start, end in spans:
        labels = (pattern.search(text, start + 4, end) for pattern in _PATTERNS.values())
        line = text.find("\n", start + 4, end)
        stop = min([end if line < 0 else line, *(label.start() for label in labels if label)])
        note = _REVOKED.search(text, start, stop)
        if not note or _MAY_BE_IN_FORCE.search(text, start, end):
            return None
        notes.append((note.start(), text.find(")", note.start()) + 1 or note.end()))
    return notes[0]


def without_notes(text: str) -> str:
    """The law's own words, with spaces for the publisher's notes on what amended it."""
    return _NOTE.sub(lambda note: " " * len(note[0]), text)
