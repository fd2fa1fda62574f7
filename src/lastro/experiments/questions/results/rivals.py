"""Whether a document has a second answer to the question on a statement."""

from collections.abc import Sequence

from lastro.documents.document import Document
from lastro.experiments.questions.evidence import gives
from lastro.experiments.questions.results.grammar import Grammar
from lastro.experiments.questions.results.phrasing import first_match
from lastro.experiments.questions.results.statements import Statement
from lastro.reading import statements
from lastro.reading.ledger import ledger
from lastro.reading.tokens import PERIOD

_MOST_FIGURES_READ = 200


def has_a_rival(
    statement: Statement, alike: Sequence[Statement], document: Document, words: Grammar
) -> bool:
    """`alike` are the statements of the same measure."""
    base = _base(statement, words)
    baseless = statement.is_a_change and not base
    if baseless and words.cues["second_base"].search(statement.sentence.written):
        return True
    own = statement.figures[0]
    stated = (
        other
        for other in alike
        if other.period in (statement.period, None)
        and (not base or _base(other, words) in (base, ""))
        # A segment's sum is smaller than the whole. If it is larger, ours is a segment's too.
        and (not other.adrift or (own.kind == "money" and other.figures[0].amount > own.amount))
    )
    return any(not gives(other.figures[0], own) for other in stated) or _has_one_in_other_words(
        statement, document, baseless
    )


def _base(statement: Statement, words: Grammar) -> str:
    return str(first_match(words.asking["bases"], statement.said["base"]))


def _has_one_in_other_words(statement: Statement, document: Document, baseless: bool) -> bool:
    """`check` reads the subject of figures in sentences that no frame fits."""
    figures = ledger(document)
    fact = statement.figures[0]
    own = next(map(figures.statement, figures.between(fact.start, fact.end)), None)
    if not own or not own.terms:
        return False
    return any(
        # Its own sentence was read by a frame, but may give the change against a second base.
        (other.sentence != own.sentence or baseless)
        and _is_said_of_the_same(other, own)
        and not any(gives(other.fact, figure) for figure in statement.figures)
        for other in figures.with_term(min(own.terms), fact.start, _MOST_FIGURES_READ)
    )


def _is_said_of_the_same(other: statements.Statement, own: statements.Statement) -> bool:
    dated = [slot for slot in PERIOD if other[slot]]
    return (
        other.terms.keys() == own.terms.keys()
        and other.fact.unit == own.fact.unit
        and (other.role == own.role or {other.role, own.role} == {"level", "end"})
        and ("forecast" in other["status"]) == ("forecast" in own["status"])
        and bool(dated)
        and all(other[slot].keys() == own[slot].keys() for slot in dated)
    )
