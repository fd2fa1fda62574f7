"""Find every reference in a text, so that the other readers can leave its digits alone."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from lastro.facts.references.types import Provision, ReferenceSpan
from lastro.facts.references.wording import LANGUAGE, ReferenceText, words
from lastro.facts.scan import Scan
from lastro.facts.types import Fact
from lastro.text.folding import fold
from lastro.text.language import detect_language

# Up to this length a text may be a lone field, whose language no word tells.
_FIELD_LENGTH = 120

# Run on the reversed text, where it can skip from digit to digit. It gives the word before each
# number, past any "nº"; or nothing, for digits joined as only a process number's are, and
# for the long number that tells the class ARE from the verb.
_WORD_BEFORE_NUMBER = re.compile(
    r"[0-9](?:(?=[0-9./-]{5})"
    r"(?:[0-9]{14}|(?=[0-9./-]{10})[0-9]{0,12}+(?:[./-][0-9]{1,12}+){2}|[0-9.]{5,8}\sera\b)"
    r"|[0-9.]{0,12}+[\s.:-]{0,4}+(?:s?[o°]?\.?n[\s.]{1,4})?([a-z]{2,20}+))"
)


@cache
def _cues() -> frozenset[str]:
    """The words, reversed, that stand right before a reference's number."""
    cases, statutes = words("cases"), words("statutes")
    tables = [cases["classes"], cases["labels"], cases["statements"], statutes["acts"]]
    tables += [statutes["spheres"], words("courts")["courts"], cases["statement_words"]["regimes"]]
    phrases = [phrase for table in tables for key in table for phrase in (key, *table[key])]
    phrases += [*statutes["parts"]["article"], *statutes["parts"]["articles"], *statutes["named"]]
    phrases += [*cases["statement_words"]["need_a_court"], *statutes["issuers"]]
    last_words = {re.split(r"[ -]", fold(phrase))[-1].rstrip(".") for phrase in phrases}
    return frozenset(word[::-1] for word in last_words - set(cases["no_cue"])) | {""}


def _has_a_cue(text: str) -> bool:
    found = set(_WORD_BEFORE_NUMBER.findall(text[::-1]))
    # A compressed class code ends as its base class does.
    return bool(found) and (
        not _cues().isdisjoint(found) or any(word.startswith("pser") for word in found)
    )


def find_reference_spans(scan: Scan) -> list[ReferenceSpan]:
    """The spans of the folded text that hold references, in order."""
    foreign = scan.language != LANGUAGE
    if foreign and len(scan.text) <= _FIELD_LENGTH and detect_language(scan.text) is None:
        foreign = scan.stated != LANGUAGE
    elif foreign and not _has_a_cue(scan.text):
        return []
    from lastro.facts.references.finders import FINDERS  # Most foreign texts never need them.

    text = ReferenceText(scan.folded, foreign=foreign)
    return without_overlaps(chain.from_iterable(finder(text) for finder in FINDERS))


def without_overlaps(spans: Iterable[ReferenceSpan]) -> list[ReferenceSpan]:
    """The spans in order. Of two that overlap, the earlier is kept, or else the longer."""
    kept: list[ReferenceSpan] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def references_in(spans: list[ReferenceSpan], *, with_headings: bool) -> list[Fact]:
    """The spans' references. An article's own heading counts only `with_headings`."""
    return [
        reference
        for span in spans
        for reference in span.references
        if with_headings or not (isinstance(reference, Provision) and reference.heading)
    ]


def outside(
    matches: Iterator[re.Match[str]], spans: list[ReferenceSpan]
) -> Iterator[re.Match[str]]:
    """The matches that start in none of the spans."""
    return _outside(matches, spans) if spans else matches


def _outside(
    matches: Iterator[re.Match[str]], spans: list[ReferenceSpan]
) -> Iterator[re.Match[str]]:
    ahead = iter(spans)
    span = next(ahead, None)
    for match in matches:
        while span and span.end <= match.start():
            span = next(ahead, None)
        if not span or match.start() < span.start:
            yield match
