"""Find numbers that only a label identifies: "Acórdão 1.234/2015-Plenário", "processo 12/98"."""

from collections.abc import Iterator
from functools import cache

from lastro.facts.references.cases import make_case
from lastro.facts.references.courts import court_after, court_before, read_court
from lastro.facts.references.numbers import (
    Number,
    other_number,
    read_carf_decision,
    read_shaped_number,
    registro,
)
from lastro.facts.references.types import Reference, ReferenceSpan
from lastro.facts.references.wording import (
    INTEGER,
    NEXT_IN_LIST,
    NUMBER_SIGN,
    SPACE,
    WORD_START,
    Names,
    ReferenceText,
    cited_year,
    compiled,
    digits_of,
    dotted,
    looks_like_a_year,
    words,
)

# Around the court in "Acórdão do CARF: 1".
_GAP = rf"{SPACE}(?:[:/-]{SPACE})?(?:do\s)?"
# The TCU starts its numbers again each year.
_WITH_YEAR = rf"({INTEGER})\s?//?\s?((?:19|20)\d\d|\d\d)(?![\d/])"
# Offices number their files as they please.
_ANY_PROCESS = r"\d{1,20}(?:[./-]\d{1,12}){0,6}"


@cache
def _labels() -> Names:
    return Names(words("cases")["labels"])


@cache
def _bodies() -> Names:
    return Names(words("cases")["audit_bodies"])


def find_labelled_numbers(text: ReferenceText) -> Iterator[ReferenceSpan]:
    """The cases whose number follows a label such as "Acórdão" or "processo"."""
    resume = 0
    for found in compiled(WORD_START + _labels().pattern).finditer(text.text):
        if found.start() >= resume and (passage := _read(text, *found.span())):
            yield passage
            resume = passage.end


def _read(text: ReferenceText, opening: int, at: int) -> ReferenceSpan | None:
    matched = text.text[opening:at]
    label = _labels()[matched]
    gap = text.match(_GAP, at)
    assert gap
    court, at = read_court(text, gap.end()) or (None, at)
    lead = text.match(rf"{_GAP}(?P<sign>{NUMBER_SIGN})?(?=\d|csrf)", at)
    if not lead:
        return None
    court = court or court_before(text, opening)
    # "AC 123" is an apelação, and "process 500" is English.
    sure = matched not in ("ac", "process")
    cases: list[Reference] = []
    start, at, end, scheme = opening, lead.end(), at, None
    while read := _read_number(text, at, label, sure, signed=bool(lead["sign"])):
        number, stop = read
        if scheme not in (None, number.scheme):
            break
        end, scheme, body = stop, number.scheme, None
        if scheme == "tcu_acordao":
            body, court, end = _read_audit_body(text, end, court)
        after = court_after(text, end)
        stated = number.court or court or (after[0] if after else None)
        cases.append(make_case(text, start, end, number, court=stated, body=body))
        joint = text.match(NEXT_IN_LIST, end)
        if not joint or (scheme in ("acordao", "other") and not matched.endswith("s")):
            break
        start = at = joint.end()
    return ReferenceSpan(opening, end, cases) if cases else None


def _read_number(
    text: ReferenceText, at: int, label: str, sure: bool, *, signed: bool
) -> tuple[Number, int] | None:
    shaped = read_shaped_number(text, at)
    if shaped and shaped[0].scheme != "carf_acordao":
        return None  # it needs no label
    if label == "registro":
        found = text.match(r"(?:19|20)\d{10}(?!\d)", at)
        return (registro(found[0]), found.end()) if found else None
    if label == "process":
        found = text.match(_ANY_PROCESS, at)
        if found and sure and len(digits_of(found[0])) >= (3 if signed else 9):
            return (
                None if text.is_a_quantity(found.end()) else (other_number(found[0]), found.end())
            )
        return None
    if label != "Decisão" and (carf := read_carf_decision(text, at, label)):
        return carf if sure or "-" in text.text[at : carf[1]] else None
    if label == "Resolução" or not sure:
        return None
    if found := text.match(_WITH_YEAR, at):
        serial, year = int(digits_of(found[1])), cited_year(found[2])
        key = f"tcu_{'acordao' if label == 'Acórdão' else 'decisao'}:{serial}/{year}"
        return Number("tcu_acordao", key, f"{label} {dotted(serial)}/{year}"), found.end()
    found = text.match(INTEGER, at)
    if not found or label != "Acórdão" or text.is_a_quantity(found.end(), labelled=signed):
        return None
    if not signed and (len(found[0]) < 4 or looks_like_a_year(found[0])):
        return None
    serial = int(digits_of(found[0]))
    return Number("acordao", f"acordao:{serial}", f"{label} {dotted(serial)}"), found.end()


def _read_audit_body(
    text: ReferenceText, at: int, court: str | None
) -> tuple[str | None, str | None, int]:
    found = text.match(
        rf"(?P<court>\s?[/-]\s?tcu\b)?(?:{SPACE}(?:[,-]|d[ao]\b)?{SPACE}(?P<body>{_bodies().pattern}))?",
        at,
    )
    assert found
    body = _bodies()[found["body"]] if found["body"] else None
    return body, court or ("TCU" if found[0] else None), found.end()
