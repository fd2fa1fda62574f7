"""Bind a date, a time, a reference or a code to what it dates or names."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lastro._cached import once
from lastro.checks.statements.mismatches import Mismatch
from lastro.documents.document import Document
from lastro.documents.negation import follows_a_mark, is_and, listed, opens_a_clause
from lastro.documents.sentence import Sentence
from lastro.facts.compare import compare, may_agree
from lastro.facts.types import Fact, Moment, Quantity
from lastro.reading.codes import codes_in
from lastro.reading.ledger import reading_of
from lastro.results.types import FindingKind, Span
from lastro.text.terms import terms, terms_of_word

_NEIGHBOURS = 2
# A label has at most so many terms before its value, and a sentence so many values that are read.
_LONGEST_LABEL, _MOST_VALUES = 8, 24
# A code with this many digits is no part of a name, as those of "COVID-19" and "10-K" are.
_TELLING_DIGITS = 5


class Labelled(NamedTuple):
    """A value, and the terms that say what it is of. Values of one `kind` can be confused."""

    kind: str
    value: str
    fact: Fact | None
    span: Span
    label: frozenset[str]
    # The subject of its sentence, if its own clause has none.
    topic: frozenset[str] = frozenset()

    def agrees(self, other: "Labelled") -> bool:
        """Whether the two are one value."""
        if self.fact and other.fact:
            return may_agree(self.fact, other.fact) and compare(self.fact, other.fact).agrees
        return self.value == other.value


class ValueComparison(NamedTuple):
    """A claim's values that the evidence lacks or gives to something else, and the times and codes
    that it bears out, each with its place."""

    mismatches: list[Mismatch]
    backed: list[tuple[Span, Span]]


def place_values(said: Sentence, evidence: Sequence[Sentence]) -> ValueComparison:
    """Compare each value of a sentence, by its label, with those of its kind near the evidence."""
    claimed, placing = labelled(said), ValueComparison([], [])
    if not claimed:
        return placing
    near = dict.fromkeys(other for own in evidence for other in own.around(_NEIGHBOURS))
    found = [value for own in near for value in labelled(own)]
    for value in claimed:
        alike = [other for other in found if other.kind == value.kind]
        places = [other for other in alike if value.agrees(other)]
        rivals = [other for other in alike if not value.agrees(other)]
        if places:
            mismatch = _in_anothers_place(value, places, rivals)
        else:
            mismatch = None if value.fact or not evidence else _unwritten(value, rivals, evidence)
        if mismatch:
            placing.mismatches.append(mismatch)
        elif not value.fact and _is_telling(value):
            placing.backed.extend(
                (value.span, own.span) for own in places if own.label & value.label
            )
    return placing


def _in_anothers_place(
    value: Labelled, places: Sequence[Labelled], rivals: Sequence[Labelled]
) -> Mismatch | None:
    """A rival has words of the claim that the value lacks, and the value none that it lacks."""
    held = frozenset().union(*(place.label for place in places)) & value.label
    # In "the notes were issued on … and fall due on …", the subject is of both dates.
    topic = frozenset().union(*(place.topic for place in places))
    better = [
        rival
        for rival in rivals
        if held < (rival.label | rival.topic) & value.label
        and (rival.label & value.label) - held - topic
    ]
    if not better:
        return None
    rival = max(better, key=lambda other: len(other.label & value.label))
    is_sure = value.label <= rival.label | rival.topic and all(
        place.label - value.label for place in places
    )
    kind: FindingKind = "wrong_period" if value.kind in ("date", "time") else "wrong_reference"
    mismatch = Mismatch(kind, "in_anothers_place", value.span, rival.span)
    return mismatch if is_sure else mismatch.as_a_doubt()


def _unwritten(
    code: Labelled, rivals: Sequence[Labelled], evidence: Sequence[Sentence]
) -> Mismatch | None:
    sources = {own.document for own in evidence}
    if any(code.value in _all_codes(source) for source in sources):
        return None
    rival = max(rivals, key=lambda other: len(other.label & code.label), default=None)
    if rival and rival.label & code.label:
        kind: FindingKind = "wrong_value" if code.kind == "time" else "wrong_reference"
        # "2:30" may be of the afternoon.
        is_open = (
            code.kind == "time"
            and _on_a_dial(code) == _on_a_dial(rival)
            and "m" not in (set(code.span.text.lower()) & set(rival.span.text.lower()))
        )
        mismatch = Mismatch(kind, "differs", code.span, rival.span, firm=True)
        return mismatch.as_a_doubt() if is_open else mismatch
    if _is_telling(code) and not any(code.span.text.lower() in s.folded.text for s in sources):
        return Mismatch("unconfirmed", "missing_fact", code.span, evidence[0].span(), firm=True)
    return None


def _is_telling(code: Labelled) -> bool:
    return code.kind == "time" or sum(map(str.isdigit, code.value)) >= _TELLING_DIGITS


def _on_a_dial(time: Labelled) -> tuple[int, str]:
    hour, _, minute = time.value.partition(":")
    return int(hour) % 12, minute


@once
def _all_codes(source: Document) -> frozenset[str]:
    written = (code.value for code in codes_in(source, 0, len(source.text)))
    return frozenset((*written, *(fact.value for fact in source.facts)))


@once
def labelled(sentence: Sentence) -> list[Labelled]:
    """The dates, times, references and codes of a sentence in prose."""
    document = sentence.document
    start, end = sentence.start, sentence.end
    if sentence.block.table:
        return []
    values = [
        Labelled(code.shape, code.value, None, document.span(code.start, code.end), frozenset())
        for code in codes_in(document, start, end)
    ]
    for fact in document.facts_touching(start, end):
        is_a_date = (
            isinstance(fact, Moment) and bool(fact.month) and not _dates_an_amount(sentence, fact)
        )
        if is_a_date or not isinstance(fact, Moment | Quantity):
            span = document.span(fact.start, fact.end)
            values.append(
                Labelled("date" if is_a_date else fact.kind, fact.value, fact, span, frozenset())
            )
    values = sorted(values, key=lambda own: own.span.start)[:_MOST_VALUES]
    return [
        value
        for kind in dict.fromkeys(own.kind for own in values)
        for value in _with_labels(sentence, [own for own in values if own.kind == kind], values)
    ]


def _dates_an_amount(sentence: Sentence, date: Fact) -> bool:
    """Such a date of a claim is compared as the period of its amount."""
    statements = reading_of(sentence).statements.values()
    return sentence.document.place == "claim" and any(
        own.fact.kind != "number"
        and own["metric"]
        and any(t.fact is date for t in own["month"].values())
        for own in statements
    )


def _with_labels(
    sentence: Sentence, alike: list[Labelled], values: list[Labelled]
) -> Iterator[Labelled]:
    """Share out a sentence's words among its values of one kind."""
    wording, own = sentence.document.wording, sentence.words
    places = [range(*map(wording.word_at, (v.span.start, v.span.end))) for v in alike]
    cuts = [own.start, *(_cut(sentence, a, b, own.start) for a, b in pairwise(places)), own.stop]
    others = {wording.word_at(v.span.start): v.value for v in values if v.kind != alike[0].kind}
    covered = {
        at for v in values for at in range(*map(wording.word_at, (v.span.start, v.span.end)))
    }

    def named(words: range) -> list[str]:
        each = (
            [others[at]] if at in others else terms_of_word(wording.words[at])
            for at in words
            if at in others or not (at in covered or wording.words[at] in listed("fillers"))
        )
        return [term for found in each for term in found]

    verbs = (
        t.first
        for t in reading_of(sentence).tokens
        if t.slot in ("status", "weak") or t.value == "verb"
    )
    subject = range(own.start, min(next(verbs, own.start), places[0].start))
    for value, place, (first, last) in zip(alike, places, pairwise(cuts), strict=True):
        before, after = named(range(first, place.start)), named(range(place.stop, last))
        label = frozenset((*before[-_LONGEST_LABEL:], *after[:_LONGEST_LABEL]))
        # A clause with a subject of its own opens with an article, or after a comma.
        goes_on = (
            first > own.start
            and "," not in wording.gaps[first]
            and bool(named(range(first + 1, min(first + 2, last))))
        )
        yield value._replace(label=label, topic=frozenset(named(subject) if goes_on else ()))


def _cut(sentence: Sentence, one: range, other: range, opening: int) -> int:
    """Where one value's words end and the next one's start."""
    document = sentence.document
    between = range(one.stop, min(other.start + 1, len(document.wording)))
    joints = [
        at
        for at in between
        if opens_a_clause(document, at) or is_and(document, at) or ";" in document.wording.gaps[at]
    ]
    marks = [at for at in between if follows_a_mark(document, at)]
    # In "On May 5, it was filed, and on June 6…", each value comes before its words.
    leads = not terms(" ".join(document.wording.words[opening : one.start]))
    return (joints or marks or [other.start])[-1] if leads else (joints or [one.stop])[0]
