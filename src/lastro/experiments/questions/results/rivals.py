"""What else a document says of a figure's subject: a second answer, or the same one again."""

from collections.abc import Container, Iterator, Mapping, Sequence

from lastro.experiments.questions.evidence import gives
from lastro.experiments.questions.results.asks import is_of_a_base
from lastro.experiments.questions.results.periods import UNDATED, period_of
from lastro.experiments.questions.results.prose import is_supposed
from lastro.experiments.questions.results.reports import Disclosure
from lastro.experiments.questions.results.terms import telling_terms
from lastro.experiments.questions.results.types import AskedFigure
from lastro.experiments.questions.types import Relevance
from lastro.facts.types import Quantity
from lastro.reading.ledger import ledger
from lastro.reading.mentions import Mention
from lastro.reading.statements import Statement
from lastro.reading.tokens import FACETS, MEASURES

_MOST_FIGURES_READ = 200
# A sum of so many digits does not recur by chance: of a like subject, and of any.
_DISTINCTIVE, _UNMISTAKABLE = 3, 5


class OtherAnswers:
    """Sets a figure against the other statements of its document."""

    def __init__(
        self,
        figure: AskedFigure,
        named: Mapping[Statement, AskedFigure],
        of_a_part: Container[Statement],
        report: Disclosure,
    ) -> None:
        self._of_a_part = of_a_part
        self._figure, self._named, self._report = figure, named, report
        self._ends = [end.fact for end in figure.statement.ends] or [figure.statement.fact]

    def exist(self) -> bool:
        """Whether another figure would answer its question as well."""
        own = self._figure.statement
        return any(
            other.fact.unit == own.fact.unit
            and not any(gives(other.fact, end) for end in self._ends)
            and self._is_on_the_subject(other)
            and not (self._is_of_a_part(other) or is_supposed(other))
            for other in self._others()
        )

    def relevance(self, mentions: Sequence[Mention]) -> Relevance:
        """Whether a sentence, whose `mentions` match the gold, gives the same fact."""
        own = self._figure.statement
        if own.mention in mentions:
            return "same"
        facts = [mention.fact for mention in mentions if isinstance(mention.fact, Quantity)]
        is_exact = all(any(abs(f.amount) == end.amount for f in facts) for end in self._ends)
        others = list(filter(None, map(ledger(own.document).statement, mentions)))
        if any(map(self._is_on_the_subject, others)):
            # A finer figure would be the better answer, and could be graded as wrong.
            is_finer = not is_exact and any(fact.step < own.fact.step for fact in facts)
            return "unclear" if is_finer else "same"
        if not is_exact or any(map(self._is_of_another_time, others)):
            return "other"
        digits = len(own.fact.amount.normalize().as_tuple().digits) * len(self._ends)
        digits -= own.fact.kind == "percent"
        shares_a_term = any(not self._figure.terms.isdisjoint(o.loose_terms) for o in others)
        is_nameless = not any(o.has(MEASURES | {"word"}) or o.mention.cell for o in others)
        needed = _DISTINCTIVE if shares_a_term or is_nameless else _UNMISTAKABLE
        return "same" if digits >= needed else "other"

    def _is_of_another_time(self, other: Statement) -> bool:
        """Whether both are dated to the day, and differently."""
        own = self._figure.statement
        is_dated = own["day"] and other["day"]
        return bool(is_dated) and any(own[s].keys() != other[s].keys() for s in ("year", "month"))

    def _others(self) -> Iterator[Statement]:
        own = self._figure.statement
        measures = [
            token.value for token in own.tokens(MEASURES) if token.value in self._figure.terms
        ]
        for term in sorted(measures or self._figure.terms)[:2]:
            yield from ledger(own.document).with_term(term, own.fact.start, _MOST_FIGURES_READ)

    def _is_on_the_subject(self, other: Statement) -> bool:
        figure, own, named = self._figure, self._figure.statement, self._named.get(other)
        if other.is_a_forecast != own.is_a_forecast or other.role == "base":
            return False
        if other.role == "change" and is_of_a_base(other):
            return False
        if other.role != "unclear" and (other.role == "change") != (own.role == "change"):
            return False
        if (named.terms if named else _terms_of(other)) != figure.terms:
            return False
        if figure.base and named and named.base not in ("", figure.base):
            return False
        is_a_balance = figure.ask == "balance" or (bool(other["day"]) and not other["length"])
        period = named.period if named else period_of(other, self._report, is_a_balance)
        return (
            period.may_be(figure.period)
            if period
            else figure.period == UNDATED and not other["shift"]
        )

    def _is_of_a_part(self, other: Statement) -> bool:
        """A part's sum is smaller than the whole. If it is larger, ours is a part's too."""
        own = self._figure.statement
        is_larger = own.fact.kind == "money" and other.fact.amount > own.fact.amount
        return other in self._of_a_part and not is_larger


def _terms_of(statement: Statement) -> frozenset[str]:
    """Of a statement with no plain name: its measure, and the words that surely narrow it."""
    words = statement["word"].values()
    narrowing = (
        words if not statement.has(MEASURES) else [t for t in words if statement.qualifier([t])]
    )
    return telling_terms([*statement.tokens(MEASURES | FACETS), *narrowing])
