"""Find the sentence of a brief that relies on a citation."""

import re
from collections.abc import Sequence

from lastro.law.briefs.boundaries import Quotation
from lastro.law.briefs.outline import Brief
from lastro.law.briefs.references import BriefCitation
from lastro.law.subjects import subject_terms, without_references

# "Nesse sentido, confira-se:" says nothing; the sentence before it does.
_FEWEST_WORDS_OF_A_THESIS = 9
# A longer stretch is a list of precedents, not a sentence.
_LONGEST_THESIS = 1500
_FEWEST_TERMS_OF_A_THESIS = 3
_LONGEST_LIST, _LONGEST_CITATION = 50, 300
_BULLETS = "-•"
# Between two citations of a list. Only an item of a list may open another paragraph.
_IN_A_LIST = re.compile(r"[ )*_;,.]*(?:(?:e|and) )?(?:\n(?!\n)|\n\s*[-•*] )?[ *_]*")


def relying_sentence(
    brief: Brief, cite: BriefCitation, quotations: Sequence[Quotation]
) -> tuple[int, int]:
    """The span of the sentence that relies on a citation or, if none does, of its quotation."""
    text = brief.text
    cite = cite if quotations else _first_of_its_list(brief, cite)
    anchor = brief.anchor(cite, 0)
    in_the_sentence = anchor == cite.start and not cite.bracketed
    at = _start_of_the_run(
        brief,
        min([anchor if brief.is_in_a_note(cite) else cite.opens, *(q.opens for q in quotations)]),
    )
    last = brief.last_mark_before(at, skipping=_BULLETS)
    introduced = last >= 0 and text[last] == ":"
    opens_a_sentence = last < 0 or (
        not introduced and (text[last] in ".!?" or "\n\n" in text[last:at])
    )
    if opens_a_sentence and quotations and quotations[0].opens < anchor:
        first = quotations[0]
        if first.closed_by or anchor <= first.closes + 1:
            return first.start, first.end
        in_the_sentence = True
    is_set_apart = "\n\n" in text[max(last, 0) : at] and not introduced
    if is_set_apart and not quotations and brief.cites_at(*brief.sentence_at(last)):
        in_the_sentence = True
    start, end = brief.sentence_at(
        at if (opens_a_sentence and in_the_sentence) or last < 0 else last
    )
    if introduced:
        end = last + 1
        if len(text[start:end].split()) < _FEWEST_WORDS_OF_A_THESIS:
            start = _with_the_sentence_before(brief, start)
    elif not quotations and is_only_a_pointer(brief, start, end):
        start, end = _with_what_it_points_at(brief, start, end)
    elif (quotation := brief.quotation_at(end - 1)) and quotation.opens > start:
        colon = brief.last_mark_before(quotation.opens)
        end = colon + 1 if text[colon] == ":" else max(end, quotation.closes)
    start = _past_a_quotation(brief, start, end)
    return max(start, min(at, end) - _LONGEST_THESIS), min(end, max(at, start) + _LONGEST_THESIS)


def _first_of_its_list(brief: Brief, cite: BriefCitation) -> BriefCitation:
    """In "Nesse sentido: A; B; C", all are cited for what A is."""
    for _ in range(_LONGEST_LIST):
        earlier = brief.cites_at(cite.opens - _LONGEST_CITATION, cite.opens)[-1:]
        if not earlier or brief.is_in_a_note(cite) or earlier[0].end > cite.opens:
            break
        closes_a_quotation = brief.quotation_at(earlier[0].start) is not None
        if closes_a_quotation or not _IN_A_LIST.fullmatch(brief.text, earlier[0].end, cite.opens):
            break
        if _opens_its_own_thesis(brief, cite):
            break
        cite = earlier[0]
    return cite


def _opens_its_own_thesis(brief: Brief, cite: BriefCitation) -> bool:
    start, end = brief.sentence_at(cite.start)
    is_first = not brief.text[start : cite.opens].strip(f" *_{_BULLETS}")
    return is_first and not is_only_a_pointer(brief, start, end)


def is_only_a_pointer(brief: Brief, start: int, end: int) -> bool:
    """Whether a sentence says nothing but where something stands: "É o que diz a Súmula 7"."""
    text = brief.text[start:end]
    for cite in brief.cites_at(start, end):
        text = text.replace(brief.text[cite.start : cite.end], " ")
    return len(set(subject_terms(without_references(text)))) < _FEWEST_TERMS_OF_A_THESIS


def _start_of_the_run(brief: Brief, at: int) -> int:
    """Ementas that follow one another share the sentence before the first."""
    for _ in range(50):
        earlier = brief.quotation_at(brief.last_mark_before(at, skipping=".;)"))
        if not earlier or not earlier.closed_by or earlier.opens >= at:
            break
        at = earlier.opens
    return at


def _with_what_it_points_at(brief: Brief, start: int, end: int) -> tuple[int, int]:
    """A label ("Súmula 7:") is for the sentence after it, and an item of a list stands alone."""
    following = re.compile(r"\w").search(brief.text, end)
    if following and brief.text[start:end].rstrip("*_ ").endswith(":"):
        last = brief.sentence_at(following.start())[1]
        return start, end if brief.cites_at(end, last) else last
    block = brief.document.block_at(start)
    opens_an_item = block.kind in ("item", "heading") and block.start >= start
    return start if opens_an_item else _with_the_sentence_before(brief, start), end


def _with_the_sentence_before(brief: Brief, start: int) -> int:
    if not start:
        return start
    first, last = brief.sentence_at(start - 1)
    is_prose = brief.text[last - 1] in ".)" and not brief.quotation_at(first)
    # An earlier paragraph that cites a decision is about that decision.
    is_anothers = "\n\n" in brief.text[last:start] and brief.cites_at(first, last)
    return first if is_prose and not is_anothers else start


def _past_a_quotation(brief: Brief, start: int, end: int) -> int:
    """A sentence that follows a citation with no stop would seem to start inside the quotation."""
    quotation = brief.quotation_at(start)
    if quotation and quotation.opens < start and quotation.closes < end:
        word = re.compile(r"\w").search(brief.text, quotation.closes, end)
        return word.start() if word else start
    return start
