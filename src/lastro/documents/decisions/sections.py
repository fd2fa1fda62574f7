"""Divide a decision by its titles and formulas: ementa, ruling, relatório and each opinion."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from lastro.languages import table
from lastro.text.folding import Folded
from lastro.text.legal_cues import cue
from lastro.text.patterns import any_of, as_listed

Section = Literal[
    "ementa", "ruling", "opinion", "report", "argument", "appealed", "dissent", "separate",
    "question",
]  # fmt: skip
# Where a stretch starts, and its section. It lasts until the next one.
Border = tuple[int, Section | None]
_Title = tuple[int, str]

# A single judge's decision has no line breaks in some collections, and this one title.
SINGLE_JUDGE_TITLE = re.compile(r"\bDECISÃO\s+(?=[A-Z][a-z]|[AO]\s[a-z]|1\.)")
_RUN_IN_EMENTA = re.compile(r"\bEMENTA\b")
_SENTENCE_START = re.compile(r"[A-ZÀ-Ú][a-zà-ú]|[AOÉ]\s")
_OPINIONS = ("opinion", "winning", "dissent", "separate")
# In characters: a heading's length, and how far a page's header may part a title from its cues.
_HEADING, _NEARBY = 1500, 300


@cache
def _kinds() -> dict[str, str]:
    titles = table("pt", "decisions")["titles"]
    return {title: kind for kind, spellings in titles.items() for title in spellings}


@cache
def _title() -> re.Pattern[str]:
    return re.compile(rf"(?m)^[ \t#]*(\[)?({any_of(_kinds())})[\].: \t\r]*$")


@cache
def _run_in_title() -> re.Pattern[str]:
    titles = any_of(title for title, kind in _kinds().items() if kind in ("report", *_OPINIONS))
    return re.compile(rf"(?:^|(?<=[.)]\s))({titles})(?:\s*(:)|\.?)\s+", re.MULTILINE)


def _run_in_titles(folded: Folded) -> Iterator[_Title]:
    """Titles that share their line, as in a text with no line breaks."""
    for found in _run_in_title().finditer(folded.text):
        start, end = folded.span(*found.span())
        stands_out = folded.original[start:end].isupper() or found[0].rstrip().endswith(".")
        # An ementa's "VOTO VENCIDO." is followed by more capitals or by a number.
        if found[2] or (stands_out and _SENTENCE_START.match(folded.original, end)):
            yield found.start(), _kinds()[as_listed(found[1])]


def titled(column: str, text: str) -> str:
    """A table's cell under its column's title, in brackets that no transcribed title has."""
    title = next((t for t in _kinds() if t.replace(" de ", "").replace(" ", "") == column), None)
    return f"[{title.upper()}]\n{text}" if title else text


def divide(folded: Folded) -> list[Border]:
    """The borders of the sections, as offsets in the original. Empty if the text shows none."""
    text = folded.text
    found = list(_title().finditer(text))
    columns = [title for title in found if title[1]]
    titles = [(t.start(), _kinds()[as_listed(t[2])]) for t in columns or found]
    if not columns:
        alone = {kind for _, kind in titles}
        titles = sorted(titles + [t for t in _run_in_titles(folded) if t[1] not in alone])
        if SINGLE_JUDGE_TITLE.search(folded.original, 0, _HEADING) and not alone & {*_OPINIONS}:
            titles = [title for title in titles if title[1] in alone]
        titles = _own_titles(folded, titles)
    kinds = {kind for _, kind in titles}
    first_opinion = next((at for at, kind in titles if kind in ("report", *_OPINIONS)), 0)
    lost = "winning" in kinds or cue("RAPPORTEUR_LOST").search(text, 0, first_opinion)
    sections: dict[str, Section] = {
        "ementa": "ementa",
        "ruling": "ruling",
        "report": "report",
        "opinion": "dissent" if lost else "opinion",
        "winning": "opinion",
        "dissent": "dissent",
        "separate": "separate",
    }
    return [(folded.position(at), sections[kind]) for at, kind in titles]


def _own_titles(folded: Folded, titles: list[_Title]) -> list[_Title]:
    """A relatório and an opinion transcribe other decisions, titles and all."""
    text = folded.text
    start = next((at for at, kind in titles if kind == "report"), None)
    opinions = [(at, kind) for at, kind in titles if kind in _OPINIONS and at > (start or -1)]
    signed = [(at, kind) for at, kind in opinions if cue("AUTHOR").search(text, at, at + _NEARBY)]
    signed = signed if len(text) > 2 * _HEADING else []  # An excerpt transcribes no other opinion.
    told = cue("REPORT_ENDS").search(text)
    apart = [
        t for t in opinions if t[1] in ("dissent", "separate") and (not told or told.end() < t[0])
    ]
    later = sorted({*signed, *apart}) if signed else opinions
    if start is None:
        start = _untitled_report(folded, later[0][0] if later else len(text))
    if start is None:
        return [title for title in titles if not later or title[0] < later[0][0]] + later
    own = [title for title in titles if title[0] < start]
    if not own and (ementa := _RUN_IN_EMENTA.search(folded.original, 0, min(start, _NEARBY))):
        own.append((ementa.start(), "ementa"))
    own.append((start, "report"))
    if not later:
        end = cue("REPORT_ENDS").search(text, start)
        if end is None:
            return own
        later = [(end.start(), "opinion")]
    # The STJ prints the ementa again between the relatório and the opinion.
    ends = list(cue("REPORT_ENDS").finditer(text, start, later[0][0]))
    own += (t for t in titles if t[1] == "ementa" and ends and ends[-1].end() < t[0] < later[0][0])
    own += (title for n, title in enumerate(later) if not n or title[1] != "opinion")
    if all(kind != "winning" for _, kind in later):
        winner = cue(r"(?m:^)WINNER(?=[.\s]*\n)").search(text, later[0][0] + _NEARBY)
        if winner and len(text) - winner.end() > _NEARBY:  # not a signature
            own.append((winner.start(), "winning"))
    return sorted(own)


def _untitled_report(folded: Folded, before: int) -> int | None:
    """Where a relatório starts that only its closing formula shows."""
    text = folded.text
    end = cue("REPORT_ENDS").search(text, 0, before)
    if end is None:
        return None
    if title := SINGLE_JUDGE_TITLE.search(folded.original, 0, folded.position(end.start())):
        return len(Folded(folded.original[: title.end()]).text)
    heading = cue("HEADS_A_DECISION").search(text, 0, min(_HEADING, end.start()))
    opener = cue("REPORT_OPENS").search(text, 0, end.start())
    if heading is None or (opener and opener.start() < heading.start()):
        return opener.start() if opener and opener.start() < _NEARBY else 0
    return opener.start() if opener else None
