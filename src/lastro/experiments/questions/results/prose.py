"""The figures of a document's sentences that can be asked for."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from lastro.documents.document import Document
from lastro.experiments.questions.results.asks import DIRECTIONS, ask_of, gold_of
from lastro.experiments.questions.results.periods import UNDATED, period_of
from lastro.experiments.questions.results.phrases import is_a_measure, reports
from lastro.experiments.questions.results.reports import Disclosure
from lastro.experiments.questions.results.segments import SegmentTracker
from lastro.experiments.questions.results.subjects import Subject, SubjectFinder
from lastro.experiments.questions.results.terms import telling_terms
from lastro.experiments.questions.results.types import AskedFigure
from lastro.experiments.questions.results.vocabulary import section
from lastro.experiments.questions.results.words import Lexeme, words_in, written
from lastro.reading.factuality import governing
from lastro.reading.ledger import ledger
from lastro.reading.statements import Statement
from lastro.reading.tokens import BASE_PERIOD, Token
from lastro.reading.turns import is_a_question, retraction
from lastro.text.terms import terms

_LONGEST_SENTENCE = 1200  # characters
# Under one of these, a figure is not given as a fact.
_OPERATORS = frozenset(
    {"denial", "condition", "exclusion", "former", "possibility", "outsider", "hearsay"}
)


class Prose(NamedTuple):
    """What a document's sentences give."""

    # Those whose sentence plainly says what they are of.
    figures: list[AskedFigure]
    # The statements that may be of a part of the business that they do not name.
    of_a_part: set[Statement]


def read_prose(document: Document, report: Disclosure) -> Prose:
    """The figures outside its tables."""
    prose = Prose([], set())
    tracker = SegmentTracker(frozenset(terms(report.company or "")))
    for index, (start, end) in enumerate(document.sentences):
        if end - start > _LONGEST_SENTENCE or document.block_at(start).table:
            continue
        words = words_in(document.sentence(index))
        finder = SubjectFinder(words)
        subjects = []
        for statement in ledger(document)[index].statements.values():
            subject = finder.find(statement)
            if not subject:
                if tracker.is_on_a_part(words):
                    prose.of_a_part.add(statement)
                continue
            subjects.append(subject)
            own = subject if tracker.names_a_part(subject.part) else subject._replace(part=())
            if tracker.is_in_doubt(statement, own, words):
                prose.of_a_part.add(statement)
            is_asked = statement not in statement.ends[1:] and _is_asserted(statement, own, words)
            if is_asked and (figure := _figure(statement, own, report)):
                prose.figures.append(figure)
        tracker.read(words, subjects)
    return prose


def is_supposed(statement: Statement) -> bool:
    """Whether it stands under a condition, an exclusion, a denial or the like."""
    return not _OPERATORS.isdisjoint(governing(statement.word))


def _is_asserted(statement: Statement, subject: Subject, words: Sequence[Lexeme]) -> bool:
    """Whether the speaker gives it as a fact or as a forecast, under no condition."""
    sentence = statement.word.sentence
    operators = governing(statement.word)
    is_ahead = "future" in operators or any(
        word.is_listed("ahead") for word in (*subject.lead, *subject.predicate)
    )
    return not (
        is_supposed(statement)
        or (is_ahead and not statement.is_a_forecast)
        or (statement.is_a_forecast and statement["status"].keys() & {"actual", "beaten"})
        or any(word.is_listed("narrowing", "listeners") for word in subject.lead)
        or any(word.marks("respectively") for word in words)
        # A range is a forecast's, though its "we expect" may be too far back to be read.
        or (statement.ends and not statement.is_a_forecast)
        or _is_garbled(statement, subject)
        or is_a_question(sentence)
        or retraction(sentence)
    )


def _is_garbled(statement: Statement, subject: Subject) -> bool:
    """Whether a transcriber's "<inaudible>" stands in its name or just before it."""
    start, end = sorted((subject.name[0].start, statement.fact.start))
    return ">" in statement.document.text[max(start - 2, 0) : end]


def _figure(statement: Statement, subject: Subject, report: Disclosure) -> AskedFigure | None:
    document, language = statement.document, statement.document.scan.language
    ask, gold = ask_of(statement, subject), gold_of(statement)
    if not ask or not gold:
        return None
    period = period_of(statement, report, ask == "balance")
    base = _base(statement.tokens(BASE_PERIOD)) if ask in DIRECTIONS else ""
    basis = _basis(subject, language)
    if period is None or base is None or basis is None:
        return None
    name = _as_in_a_question(document, subject.name)
    named = [t for word in (*subject.name, *subject.part, *subject.whole) for t in word.tokens]
    if statement["share"] and not any(token.slot == "share" for token in named):
        name = section(language, "asking")["per_share"].format(name)
    facets = statement.tokens(("share", "basis") if basis else ("share",))
    return AskedFigure(
        statement,
        ask,
        name,
        telling_terms([*named, *facets]).union(filter(None, [subject.action])),
        period,
        gold,
        head=subject.head.folded,
        part=_as_in_a_question(document, subject.part),
        whole=_as_in_a_question(document, subject.whole),
        basis=basis,
        base=base,
        action=(subject.action, "".join(w.folded for w in subject.predicate))
        if subject.action
        else None,
        rank=_rank(subject, period == UNDATED),
    )


def _rank(subject: Subject, is_undated: bool) -> int:
    """The plainer the statement, the lower."""
    is_loose = subject.is_in_passing or not is_a_measure(subject.head)
    return is_undated + 2 * is_loose


def _base(tokens: Sequence[Token]) -> str | None:
    """Empty if no base is named, and None if it is not one that a question can name."""
    if shifts := [token.value for token in tokens if token.slot == "base_shift"]:
        return shifts[0] if shifts in (["last_year"], ["last_quarter"]) else None
    facts = {token.fact for token in tokens}
    if not facts:
        return ""
    only = facts.pop()
    return " ".join(only.text.split()) if only and not facts else None


def _basis(subject: Subject, language: str) -> str | None:
    """The question's words for "on an organic basis". None if there are none for it."""
    lead = [] if any(word.has("figure") for word in subject.lead) else subject.lead
    said = {w.folded for w in (*lead, *subject.predicate) if w.has("basis") and not reports(w)}
    if any(a.has("basis") and b.marks("in") for a, b in pairwise(lead)):
        return None  # "Adjusted for the sale"
    if not said:
        return ""
    return section(language, "bases").get(said.pop()) if len(said) == 1 else None


def _as_in_a_question(document: Document, words: Sequence[Lexeme]) -> str:
    """With "our" no longer the speaker's."""
    theirs = section(document.scan.language, "theirs")
    return " ".join(theirs.get(word.lower(), word) for word in written(document, words).split())
