"""Does the source plainly give what a refusal says it cannot find?"""

from collections.abc import Sequence
from itertools import pairwise

from lastro.documents.document import Document
from lastro.languages import words_of_all_languages
from lastro.reading.calendar import calendar_of
from lastro.reading.frames import read_frame
from lastro.reading.ledger import ledger
from lastro.reading.names import owner
from lastro.reading.statements import Statement
from lastro.reading.tokens import PERIOD, SUBJECT, Token
from lastro.text.terms import words

_MOST_STATEMENTS = 240


def what_was_asked(refusal: Document, sources: Sequence[Document]) -> Statement | None:
    """A figure with every term and period of the question, and no other subject of its own."""
    frame = read_frame(refusal.title, refusal.scan.language, "question")
    asked = {token.value for token in frame.of(SUBJECT)}
    said = words(refusal.title)
    phrases = (*said, *map(" ".join, pairwise(said)))
    if not asked or not words_of_all_languages("chat", "asks_for_words").isdisjoint(phrases):
        return None
    is_of_a_change, expects = (
        bool(frame.of({"direction"})),
        ("status", "forecast") in [t.meaning for t in frame.tokens],
    )
    for source in sources:
        rarest = min(
            asked, key=lambda term: len(ledger(source).by_term.get(term, ())) or len(source.text)
        )
        for own in ledger(source).with_term(rarest, 0, _MOST_STATEMENTS):
            is_named = asked <= own.loose_terms | owner(source) and not own.qualifier(
                token for term, token in own.terms.items() if term not in asked | owner(source)
            )
            is_of_its_role = (
                own.role == "change" if is_of_a_change else own.role in ("level", "end")
            )
            is_dated = all(_is_of(own, period) for period in frame.of(PERIOD))
            if is_named and is_of_its_role and is_dated and own.is_a_forecast == expects:
                return own
    return None


def _is_of(statement: Statement, period: Token) -> bool:
    if stated := statement[period.slot]:
        return period.value in stated
    return period.slot == "length" or calendar_of(statement.document).is_own(period)
