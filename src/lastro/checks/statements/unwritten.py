"""Ways in which a source may give a fact without writing it: in words, in another unit, as a list.

They prove nothing, so the claim is left `unverified`. None holds against a figure of the evidence
that plainly says otherwise.
"""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

from lastro.checks.statements.pairing import SAME_PLACE, Pairing, count_the_same_noun
from lastro.documents.document import Document
from lastro.facts.systems import converts_roughly, has_another_system
from lastro.facts.types import Moment, Quantity
from lastro.languages import table, words_of_all_languages
from lastro.reading.ledger import ledger
from lastro.reading.mentions import Mention
from lastro.reading.values import is_unscaled
from lastro.results.types import Span
from lastro.text.terms import stem, words

_QUARTER_ENDS = {(3, 31): 1, (6, 30): 2, (9, 30): 3, (12, 31): 4}
_ORDINAL_ENDINGS = (["st"], ["nd"], ["rd"], ["th"])
_DAY_AND_MONTH = re.compile(r"[0-3]?\d/[01]\d")
_MOST_COUNTED = 9
_SCALE_TOPS = (Decimal(5), Decimal(10), Decimal(100))


class Unwritten(NamedTuple):
    """How the fact may be given. `key` names the message."""

    key: str
    found: Span | None = None


def unwritten(
    claimed: Mention,
    rival: Pairing | None,
    cited: Sequence[Mention] | None,
    sources: Sequence[Document],
) -> Unwritten | None:
    """How the evidence may give a fact that it lacks. `rival` is what that may misstate."""
    fact = claimed.fact
    everywhere = chain.from_iterable(ledger(source).mentions for source in sources)
    if isinstance(fact, Moment) and not (rival and rival.evidence.fact.kind == "date"):
        return _as_its_quarter(fact, chain(cited or (), everywhere))
    if (
        fact.kind == "percent"
        and fact.value == "0"
        and (flat := _as_flat(claimed, everywhere if cited is None else cited))
    ):
        return flat
    if not isinstance(fact, Quantity) or claimed.doubtful:
        return None
    if worded := _as_an_ordinal(fact, sources) or _in_other_terms(fact, sources):
        return worded
    if _DAY_AND_MONTH.fullmatch(fact.text):
        return Unwritten("may_be_implied")
    other = rival.evidence if rival else None
    if other and rival and rival.comparison.reason == "scale" and _may_lack_its_scale(other):
        return Unwritten("scale_unclear", other.span())
    if rival and rival.comparison.reason == "unit" and _unit_is_open(claimed, rival.evidence):
        return Unwritten("unit_unclear", rival.evidence.span())
    same_unit = other is not None and (other.fact.unit, other.fact.per) == (fact.unit, fact.per)
    if has_another_system(fact) and not (rival and same_unit and rival.likeness >= SAME_PLACE):
        for mention in everywhere if cited is None else cited:
            if converts_roughly(fact, mention.fact):
                return Unwritten("converted", mention.span())
    is_a_sign = fact.value == "0" and fact.bound in ("less", "more")  # "Below zero"
    is_a_set_phrase = " ".join(fact.text.lower().split()) in _words("set_phrases")
    if not same_unit and (is_a_set_phrase or (is_a_sign and fact.text.isalpha())):
        return Unwritten("may_be_implied")
    if _tops_a_scale(claimed) and not (other and _tops_a_scale(other)):
        return Unwritten("may_be_implied")
    contradicted = rival and (cited is not None or _stands_in_its_place(claimed, rival))
    if not contradicted and (
        _measures_the_answer(claimed)
        or _may_be_counted(claimed, fact, sources if cited is None else ())
    ):
        return Unwritten("may_be_counted")
    return None


def _as_its_quarter(date: Moment, evidence: Iterable[Mention]) -> Unwritten | None:
    """The place that gives a date as its quarter: "the first quarter" for March 31."""
    quarter = _QUARTER_ENDS.get((date.month or 0, date.day or 0))
    for mention in evidence if quarter else ():
        period = mention.fact
        if (
            isinstance(period, Moment)
            and period.quarter == quarter
            and period.year in (None, date.year)
        ):
            return Unwritten("in_words", mention.span())
    return None


def _may_lack_its_scale(figure: Mention) -> bool:
    """A filing says "in thousands" once, for its tables and for the text around them."""
    if figure.cell:
        return figure.cell.scale is None or not figure.cell.is_sure_of_scale
    return (
        isinstance(figure.fact, Quantity)
        and is_unscaled(figure.fact)
        and ledger(figure.document).has_a_scale_note
    )


def _as_an_ordinal(count: Quantity, sources: Sequence[Document]) -> Unwritten | None:
    """The place that gives a count as an ordinal: "the 65th year" for 65 years."""
    for source in sources if count.kind == "number" and count.step == 1 else ():
        wording = source.wording
        for at in wording.places.get(count.value, ()):
            if wording.words[at + 1 : at + 2] in _ORDINAL_ENDINGS and not wording.gaps[at + 1]:
                return Unwritten("in_words", source.span_of_words(at, at + 2))
    return None


def _in_other_terms(share: Quantity, sources: Sequence[Document]) -> Unwritten | None:
    """The place that gives a share in other terms: "half" for 50%, or 2.25 times for 225%."""
    wanted = share.amount / 100 if share.unit == "%" else share.amount * 100
    for mention in (
        m for source in sources if share.unit in ("%", "x") for m in ledger(source).mentions
    ):
        fact = mention.fact
        if (
            isinstance(fact, Quantity)
            and fact.amount == wanted
            and (
                (fact.fraction and (not fact.paraphrase or 2 * wanted == 1))
                or {fact.unit, share.unit} == {"%", "x"}
            )
        ):
            return Unwritten("in_words", mention.span())
    return None


def _as_flat(zero: Mention, evidence: Iterable[Mention]) -> Unwritten | None:
    """The place that gives 0% in words: "flat to up 2%"."""
    for mention in evidence:
        if mention.fact.kind == "percent" and zero.likeness(mention):
            wording = mention.document.wording
            at = wording.word_at(mention.fact.start)
            for index in range(max(at - 3, 0), at):
                if wording.words[index] in _words("no_change"):
                    return Unwritten("in_words", mention.document.span_of_words(index, index + 1))
    return None


def _words(key: str) -> frozenset[str]:
    return words_of_all_languages("words", key)


def _unit_is_open(one: Mention, other: Mention) -> bool:
    """An age, in "Ana, 26," and "26 years old"; or pounds, which are money and weight."""
    mine, theirs = one.fact, other.fact
    if not isinstance(mine, Quantity) or not isinstance(theirs, Quantity):
        return False
    if mine.amount != theirs.amount or (mine.per and theirs.per):
        return False
    for fact, named in ((mine, theirs), (theirs, mine)):
        if fact.unit is None and not fact.counts and named.kind == "number":
            return True
        if fact.unit == "GBP" and named.unit == "lb":
            written = fact.text.lower().replace("-", " ").split()
            spelled_out = written[-1] in words_of_all_languages("quantities", "weights")
            return spelled_out or (fact.text[0].isdigit() and written[-1][-1].isdigit())
    return False


def _tops_a_scale(mention: Mention) -> bool:
    """The 5 of "rated 4 out of 5", which a source that gives the rating seldom writes."""
    fact, (before, after) = mention.fact, mention.neighbours
    return (
        isinstance(fact, Quantity)
        and fact.unit is None
        and fact.amount in _SCALE_TOPS
        and not _words("out_of").isdisjoint(" ".join(before[:n][::-1]) for n in (1, 2))
        and any(word[0].isdigit() for word in before[:4])
        and not _words("ratings").isdisjoint([*before, *after[:1]])
    )


def _stands_in_its_place(claimed: Mention, rival: Pairing) -> bool:
    """It counts the same thing, as in "5 stores" or "Stores: 5", or follows the same verb."""
    (before, after), theirs = claimed.neighbours, rival.evidence.neighbours[0][:1]
    named_alike = bool(theirs) and theirs[0] in (*before[:1], *after[:2])
    return (
        (named_alike and theirs[0] not in _words("function_words"))
        or count_the_same_noun(claimed, rival.evidence)
        or rival.likeness >= 2 * SAME_PLACE
    )


def _measures_the_answer(claimed: Mention) -> bool:
    """Whether it is the answer's own length: "here is a summary in 120 words"."""
    before, after = claimed.neighbours
    return not (
        _words("text_units").isdisjoint(after[:1])
        or _words("answer_names").isdisjoint([*before, *after])
    )


def _may_be_counted(claimed: Mention, fact: Quantity, uncited: Sequence[Document]) -> bool:
    """A writer counts what a source only names: "the two men", "based on three reviews"."""
    if fact.unit or fact.bound or fact.step != 1 or not 2 <= fact.amount <= _MOST_COUNTED:
        return False
    before, after = claimed.neighbours
    if not _words("ratings").isdisjoint(after[:1]):
        return False
    if before and before[0] in table(claimed.document.scan.language, "words")["definite"]:
        return True
    if not (uncited and fact.counts):
        return False
    if not _words("listed_nouns").isdisjoint(after[:2]):
        return True
    # With no citation to show the place, the source may name them one by one.
    plurals = [stem(w) for w in after[:3] if w.endswith("s") and w not in _words("function_words")]
    asked = set(map(stem, words(claimed.document.title)))
    named = any(
        noun in asked or noun in ledger(source).stems for source in uncited for noun in plurals
    )
    return fact.text.isalpha() and (named or fact.amount == 2)
