"""Where an ementa starts and ends, when no quotation marks say so."""

import re
from typing import NamedTuple

from lastro.facts.references.subdivisions import roman_numeral
from lastro.law.briefs.cues import brief_cue, has_cue
from lastro.law.briefs.references import BriefCitation
from lastro.text.folding import fold

LONGEST_QUOTATION = 20_000
ELISION = re.compile(r"[\[(]\s?(?:\.{2,}|…)\s?[\])]\.?")
ITEM = re.compile(
    r"(?:(?<=\s)|^)(\d{1,2}|[IVX]{1,5})(?:\.\d{1,2})?(?:[.)]| ?[-–])\s?(?=[\"“(\[]?[A-ZÀ-Ú])"
)
PARAGRAPH_BREAK = re.compile(r"\n[ \t\r>]*\n\s*")
QUOTERS_NOTE = (
    r"(?:[\s.,;–-]{0,6}[(\[]?(?i:grif|destaq|destac|sem (?:grifo|destaque)|g\. ?n|negrit)"
    r"[^()\[\]\n]{0,30}[)\]]?)?"
)
ENDS_A_PARAGRAPH = re.compile(rf"[)\]]?{QUOTERS_NOTE}[.*_ \t\r]*+(?:\n[\s>]*\n|\s*\Z)")

# An ementa opens with subject headings in capitals: "TRIBUTÁRIO. ICMS."
_CAPITALS = re.compile(r"[A-ZÀ-Ú]{2}[^a-zß-ÿ.;:–]{1,200}?[.;–-]\s*[A-ZÀ-Ú][^a-zß-ÿ]{6}")
_ENDS_A_SENTENCE = re.compile(
    rf"(?:[.!?…\"”]|{ELISION.pattern})[\"”'*_]*{QUOTERS_NOTE}\.?[\s>*_]*\Z|\n[\s>]*\n[\s>*_]*\Z"
)
_AFTER_A_CITATION = re.compile(rf"[)\]]?{QUOTERS_NOTE}[\s.;>*_)]*")
_REST_OF_A_BRACKET = re.compile(r"[^();]{0,160}\)")
_TITLE_AND_MARKS = re.compile(r"[\s>*_\"“]*(?:(?:EMENTA|Ementa)\b[\s:.*_–-]*)?")
_ITEM_NUMBERS = {roman_numeral(number): number for number in range(1, 21)}
_LONGEST_ITEM = 2500


class Quotation(NamedTuple):
    """A passage that a brief quotes, by its offsets in the brief."""

    # The quoted words.
    start: int
    end: int
    # Where the brief's own words stop, and where they go on.
    opens: int
    closes: int
    # The citation at its end, if one closes it.
    closed_by: BriefCitation | None = None


def quotation(text: str, start: int, end: int, closed_by: BriefCitation | None = None) -> Quotation:
    """A passage, less the title "EMENTA:" and the marks around its words."""
    passage = text[start:end]
    head = _TITLE_AND_MARKS.match(passage)
    first = start + (head.end() if head else 0)
    last = max(first, start + len(passage.rstrip(' \r\n\t>*_"”')))
    return Quotation(first, last, start, closed_by.end if closed_by else end, closed_by)


def ending_at(text: str, start: int, cite: BriefCitation) -> Quotation:
    """The quotation from `start` to the citation that closes it."""
    return quotation(text, start, max(start, cite.opens), cite)


def end_of_citation(text: str, cite: BriefCitation) -> int:
    """Where the text goes on after a citation, its bracket and the quoter's note."""
    unclosed = cite.bracketed and text[cite.end - 1] not in ")]"
    bracket = _REST_OF_A_BRACKET.match(text, cite.end) if unclosed else None
    rest = _AFTER_A_CITATION.match(text, bracket.end() if bracket else cite.end)
    return rest.end() if rest else cite.end


def opens_an_ementa(text: str, at: int) -> bool:
    """Whether the title "EMENTA", or subject headings in capitals, start here."""
    head = text[at : at + 240].lstrip("*_")
    if brief_cue("ementa_title").match(fold(head[:16])):
        return True
    if re.match(r"[^.]{0,160}N[º°] ?\d", head):
        return False  # a decision's heading
    first_paragraph = PARAGRAPH_BREAK.split(head)[0]
    # A section's title is numbered, or stands alone with no stop.
    return (
        bool(_CAPITALS.match(first_paragraph)) and "." in first_paragraph and not ITEM.match(head)
    )


def closes(text: str, start: int, cite: BriefCitation) -> bool:
    """Whether a citation ends the ementa, or is a precedent that the ementa itself cites."""
    before = text[max(start, cite.opens - 250) : max(start, cite.opens)]
    ends_a_paragraph = ENDS_A_PARAGRAPH.match(text, cite.end)
    on_its_own = cite.detailed and ends_a_paragraph and re.search(r"\n[\s>*_]*\Z", before)
    if not (cite.bracketed or on_its_own) or not (cite.detailed or ends_a_paragraph):
        return False
    # An ementa ends on the outcome: "Recurso provido."
    concluded = has_cue("outcome", ITEM.split(before)[-1])
    if not (_ENDS_A_SENTENCE.search(before) or (cite.detailed and (concluded or ends_a_paragraph))):
        return False
    return not _items_go_on(text, start, cite, reach=0 if concluded else _LONGEST_ITEM)


def _number(item: str) -> int:
    return int(item) if item.isdigit() else _ITEM_NUMBERS.get(item, 0)


def _items_go_on(text: str, start: int, cite: BriefCitation, reach: int) -> bool:
    items = ITEM.findall(text[start : cite.start])
    end = end_of_citation(text, cite)
    after = text[end : end + reach + 40]
    following = ITEM.search(after)
    if not following:
        return False
    between = after[: following.start()]
    elided = bool(ELISION.search(between))
    if ELISION.sub("", between).strip(" \r\n>"):
        new_ementa = re.search(r"[A-ZÀ-Ú]{4}[^a-z]{12}", between)
        new_paragraph = PARAGRAPH_BREAK.search(between) and len(between.split()) > 8
        if not reach or new_ementa or new_paragraph:
            return False
    alike = [item for item in items if item.isdigit() == following[1].isdigit()]
    return bool(alike) and 0 <= _number(following[1]) - _number(alike[-1]) <= (9 if elided else 1)


def unclosed_ementa(text: str, start: int, limit: int, has_paragraphs: bool) -> Quotation:
    """The quotation of an ementa that no citation closes: up to its last item's first stop."""
    passage = text[start : min(limit, start + LONGEST_QUOTATION)]
    first = ITEM.match(passage)
    last, expected = 0, _number(first[1]) if first else 1
    for item in ITEM.finditer(passage):
        if item.start() - last > _LONGEST_ITEM or is_own_voice(passage[last : item.start()]):
            break
        if _number(item[1]) == expected:
            last, expected = item.end(), expected + 1
    if has_paragraphs:
        stop = PARAGRAPH_BREAK.search(passage, last)
    else:
        ending = r"(?<=[a-zà-ú]{4}\.)\s|(?<=\)\.)\s" if last else r"(?<=\.)\s(?=\S*[a-z])"
        stop = re.compile(ending).search(passage, last)
    return quotation(text, start, start + (stop.start() if stop else len(passage)))


def is_own_voice(passage: str) -> bool:
    """Whether a sentence that is no item of an ementa opens as only the brief's own would."""
    folded = fold(passage)
    return any(
        re.search(r"(?:[a-z)]{2}[.)]|\n)\s*\Z", folded[max(0, found.start() - 8) : found.start()])
        for found in brief_cue("own_voice").finditer(folded)
    )
