"""The sentences of a document that give an answer, in any form."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from msgspec.structs import replace

from lastro.documents.document import Document
from lastro.facts.compare import compare
from lastro.facts.references.types import Case, Provision
from lastro.facts.rulings import CourtRuling, read_rulings
from lastro.facts.types import Fact, Moment, Quantity
from lastro.reading.ledger import ledger
from lastro.reading.mentions import Mention
from lastro.reading.values import is_unscaled
from lastro.text.terms import terms

# "$1.5 billion" gives away $1.52 billion. "$2 billion" rounds it too, but tells too little.
_FARTHEST_ROUNDING = Decimal("0.05")
_TELLING_DIGITS = 3
_LONGEST_OUTCOME = 4  # words
_FEWEST_TERMS, _MOST_OF_THEM = 4, 0.75


def sentences_giving(document: Document, gold: str | Sequence[str]) -> list[tuple[int, int]]:
    """The spans of the sentences that hold the gold, or one of its aliases, in order.

    A gold with facts is held wherever one of them is restated, rounded, rescaled or spelled out,
    whatever it is said of. An outcome is held in any of its wordings, and a thesis wherever most of
    its terms are. Any other gold is sought by its words.
    """
    places: list[tuple[int, int]] = []
    for alias in [gold] if isinstance(gold, str) else gold:
        answer = read_gold(alias, document)
        if wanted := answer_facts(answer):
            held = mentions_giving(ledger(document).mentions, wanted)
            places += ((mention.fact.start, mention.fact.end) for mention in held)
        elif len(answer.wording):
            runs = document.wording.occurrences(answer.wording.run(0, len(answer.wording)))
            places += (document.wording.span(*run) for run in runs)
            places += _in_other_words(document, alias)
    return sorted({document.sentence_at(at) for start, end in places for at in (start, end - 1)})


def _in_other_words(document: Document, gold: str) -> list[tuple[int, int]]:
    sentences = ((span, document.text[slice(*span)]) for span in document.sentences)
    if rulings := rulings_of_an_outcome(gold):
        return [span for span, text in sentences if not rulings.isdisjoint(read_rulings(text))]
    return [span for span, text in sentences if restates(text, gold)]


def rulings_of_an_outcome(gold: str) -> set[CourtRuling]:
    """The rulings that a gold such as "desprovido" names. Empty for a thesis or any other gold."""
    return set(read_rulings(gold)) if len(gold.split()) <= _LONGEST_OUTCOME else set()


def restates(sentence: str, proposition: str) -> bool:
    """Whether a sentence has most of the terms of a proposition that is long enough to tell."""
    wanted = _terms(proposition)
    is_long = len(wanted) >= _FEWEST_TERMS
    return is_long and len(wanted.intersection(terms(sentence))) >= _MOST_OF_THEM * len(wanted)


@lru_cache(maxsize=64)
def _terms(text: str) -> frozenset[str]:
    return frozenset(terms(text))


def read_gold(gold: str, document: Document) -> Document:
    """Return a gold read in the document's language, since it is too short to tell its own."""
    return Document(gold, language=document.scan.stated, fallback=document.scan.language)


def answer_facts(answer: Document) -> list[Fact]:
    """Return the facts that are the answer: in "$5 million in 2020", the sum."""
    sure = [fact for fact in answer.facts if not (isinstance(fact, Quantity) and fact.doubtful)]
    return [fact for fact in sure if fact.kind != "period"] or sure


def mentions_giving(mentions: Sequence[Mention], wanted: Sequence[Fact]) -> list[Mention]:
    """Those that give one of the facts, a table's cell with its scale or without it."""
    return [
        mention
        for mention in mentions
        if any(
            gives(fact, gold) or _has_its_digits(fact, gold)
            for fact in mention.readings
            for gold in wanted
        )
    ]


def _has_its_digits(fact: Fact, gold: Fact) -> bool:
    """A bare "60,584" gives away $60,584 million, wherever the note of its scale is."""
    return (
        isinstance(fact, Quantity)
        and isinstance(gold, Quantity)
        and abs(fact.figure) == abs(gold.figure)
        and is_unscaled(fact)
        and len(gold.figure.normalize().as_tuple().digits) >= _TELLING_DIGITS
    )


def gives(fact: Fact, gold: Fact) -> bool:
    """Whether a reader of `fact` would know `gold`."""
    if isinstance(fact, Quantity) and isinstance(gold, Quantity):
        return _gives_the_figure(fact, gold)
    if isinstance(fact, Moment) and isinstance(gold, Moment):
        return compare(gold, fact).agrees
    if isinstance(fact, Case) and isinstance(gold, Case):
        return fact.key == gold.key  # Any appeal in a case tells its number.
    if isinstance(fact, Provision) and isinstance(gold, Provision) and gold.article != fact.article:
        return not gold.article and compare(gold, fact).agrees
    return fact.kind == gold.kind and (compare(gold, fact).agrees or compare(fact, gold).agrees)


def _gives_the_figure(fact: Quantity, gold: Quantity) -> bool:
    if fact.unit == gold.unit and not _near(fact, gold):
        return False
    bare, wanted = _unsigned(fact), _unsigned(gold)
    for result in (compare(bare, wanted), compare(wanted, bare)):
        if result.reason == "unit_unstated":
            # A bare 5 is no sign of 5%, but a bare 43.6 million is of $43.6 million.
            return _near(fact, gold) and (fact.step != 1 or abs(fact.amount) > 100)
        if result.agrees:
            return True
    return False


def _near(one: Quantity, other: Quantity) -> bool:
    return abs(abs(one.amount) - abs(other.amount)) <= abs(other.amount) * _FARTHEST_ROUNDING


def _unsigned(quantity: Quantity) -> Quantity:
    """The figure alone: "a loss of 3%" and "over 3%" both give away 3%."""
    bound = "about" if quantity.bound else None
    return replace(quantity, amount=abs(quantity.amount), bound=bound, shade=None, per=None)
