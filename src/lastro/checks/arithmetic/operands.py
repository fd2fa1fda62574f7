"""Choose the operands that a claim or its question names, and the formulas that its words allow."""

from collections.abc import Callable, Iterable
from functools import cache

from lastro._cached import cached
from lastro.checks.statements.fit import GO_WITHOUT_SAYING
from lastro.checks.statements.measures import measure_mismatch
from lastro.checks.statements.mismatches import clash
from lastro.checks.statements.rivals import Rivals
from lastro.checks.statements.timing import timing, without_its_base
from lastro.facts.types import Quantity
from lastro.languages import words_of_all_languages
from lastro.reading.ledger import ledger, statement_of
from lastro.reading.series import earlier_than, end_of, series_of
from lastro.reading.statements import HEADER, Statement
from lastro.reading.tokens import PERIOD
from lastro.text.terms import stem

# So many subjects are tried for a formula over one, and so many for a formula over two.
MOST_SERIES, MOST_SUBJECTS, MOST_READ, MOST_PARTS = 3, 6, 120, 5
# A subject that fits within this much of the best may be the one meant.
_AS_GOOD = 0.2
# A label is named if the claim has this share of its words.
_NAMED = 0.6
# A larger figure with no unit is not worked out from percentages.
_LARGEST_RATE = 100
_CUES = ("average", "sum", "difference", "share", "ratio", "midpoint", "compound", "worked_out")


@cache
def _stems(key: str) -> frozenset[str]:
    return frozenset(map(stem, words_of_all_languages("arithmetic", key)))


def asks_for_more(claimed: Statement, evidence: Statement) -> bool:
    """Whether the claim calls its figure an average, a midpoint, a sum or a change, and the place
    that has the figure does not. Among other amounts, it may be given as an operand."""
    is_called = (claimed.role == "unclear" and evidence.role != "change") or any(
        not _stems(key).isdisjoint(claimed.label) and _stems(key).isdisjoint(evidence.stems)
        for key in ("average", "midpoint", "sum", "difference")
    )
    others = (own for own in claimed.document.facts if own.start != claimed.fact.start)
    return is_called and not any(
        isinstance(own, Quantity) and own.kind == claimed.fact.kind for own in others
    )


class Operands:
    """For one claimed figure. `is_allowed` keeps the operands within its citation."""

    def __init__(self, rivals: Rivals, is_allowed: Callable[[Statement], bool]) -> None:
        self.claimed, self.rivals, self.is_allowed = rivals.claimed, rivals, is_allowed
        self.cues = {key for key in _CUES if not _stems(key).isdisjoint(self.claimed.stems)}
        self.cues |= {"sum"} if self.claimed.summed else set()
        self.moves = self.claimed.role in ("change", "unclear") or "difference" in self.cues

    @property
    def is_plain(self) -> bool:
        """Whether it is one amount of one subject at one time, which no formula gives."""
        claimed = self.claimed
        is_simple = claimed.role == "level" and claimed.fact.kind == "money" and not self.cues
        names_several = len(claimed.loose_terms & claimed.strengths.keys()) > 2 or any(
            len(claimed[slot]) > 1 for slot in ("year", "part")
        )
        return is_simple and not (self.moves or names_several or claimed.has(("shift", "share")))

    @property
    def names_a_subject(self) -> bool:
        """Whether it says what a midpoint is of, beyond "the midpoint of the range"."""
        return not self.claimed.terms.keys() <= _stems("midpoint") | _stems("of_a_midpoint")

    def cues_beyond(self, statement: Statement) -> set[str]:
        """The calculations that the claim names, and not by a word of a statement's own label."""
        labelled = {word for word, strength in statement.stems.items() if strength >= HEADER}
        own = self.claimed.stems.keys() - labelled
        return {key for key in self.cues if not _stems(key).isdisjoint(own)}

    @cached
    def amounts(self) -> list[Statement]:
        """The source's amounts that share words with the claim, the best fit first."""
        ranked = self.rivals.ranked[:MOST_READ]
        return [s for s in ranked if self.is_an_amount(s) and self.rivals.fit(s).support > 0]

    @cached
    def of_any_subject(self) -> list[Statement]:
        """All the amounts of sources so short that a claim need not say which it means."""
        mentions = [m for source in self.rivals.sources for m in ledger(source).mentions]
        found = map(statement_of, mentions if len(mentions) <= MOST_READ else ())
        return [own for own in found if own and self.is_an_amount(own)]

    @cached
    def has_amounts(self) -> bool:
        """Whether the source has two amounts of the claim's subject to make a change of."""
        claimed = self.claimed
        names = {token.value for token in claimed["word"].values() if claimed.qualifier([token])}
        own = (s for s in self.amounts if self.is_its_subject(s) and names <= s.loose_terms)
        names_two_times = len({t.value for t in claimed.tokens(("year", "base_year"))}) > 1
        return names_two_times or len({s.fact.amount for s in own if s.fact.kind != "percent"}) > 1

    def is_an_amount(self, statement: Statement) -> bool:
        """Whether a statement may be an operand: cited, exact, and no change."""
        is_a_measure = (
            statement.fact.kind == "number"
            and statement.fact.unit
            and statement.fact.unit != self.claimed.fact.unit
        )
        return (
            not is_a_measure
            and statement.role != "change"
            and statement.fact.bound in (None, "about")
            and self.is_allowed(statement)
        )

    def is_its_subject(self, statement: Statement) -> bool:
        """Whether it has the claim's measure, and none of the claim's names is missing from it."""
        claimed = self.claimed
        if measure_mismatch(claimed, statement) or (
            clash(claimed, statement, "metric") and not statement.mention.cell
        ):
            return False
        name = claimed.qualifier(
            t for t in claimed["word"].values() if t.value not in statement.loose_terms
        )
        if bool(statement["share"]) != bool(claimed["share"]) and not statement.mention.cell:
            return False
        if statement.mention.cell:
            return not (claimed.terms.keys() | claimed.label).isdisjoint(
                statement.loose_terms | statement.label
            )
        return not (name and statement["word"]) and not claimed.terms.keys().isdisjoint(
            statement.loose_terms
        )

    def terms_of(self, statement: Statement) -> set[str]:
        """Its terms, less the name of the one company that its source speaks of."""
        return statement.terms.keys() - ledger(statement.document).company

    def _names_another(self, term: str) -> bool:
        """Whether the source has the word beside the claim's measure, as a segment's name."""
        others = (
            s
            for source in self.rivals.sources
            for s in ledger(source).with_term(term, 0, MOST_READ)
        )
        return any(
            term in own.terms and not own["metric"].keys().isdisjoint(self.claimed["metric"])
            for own in others
        )

    def explains(self, operands: Iterable[Statement]) -> bool:
        """Whether the claim has their labels, and names nothing besides."""
        operands = list(operands)
        known = {word for own in operands for word in (*own.strengths, *own.stems)}
        cues = {word for key in _CUES[:-1] for word in _stems(key)} - {"margin"}
        strays = [term for term in self.claimed.terms if term not in known and term not in cues]
        is_whole = all(
            self.rivals.fit(own).coverage >= _NAMED
            or (not own.mention.cell and self.terms_of(own) <= self.claimed.loose_terms)
            for own in operands
        )
        return (
            is_whole
            and len(strays) <= 1
            and not any(
                self.claimed.terms[term].slot != "word" or self._names_another(term)
                for term in strays
            )
        )

    @cached
    def series(self) -> list[list[Statement]]:
        """The subjects that fit best, each at all its times, the latest first."""
        is_a_rate = (
            self.claimed.fact.kind == "percent" or abs(self.claimed.fact.amount) < _LARGEST_RATE
        )
        own = [
            s
            for s in self.amounts
            if self.is_its_subject(s) and (is_a_rate or s.fact.kind != "percent")
        ]
        found: dict[object, list[Statement]] = {}
        for statement in own:
            is_plain = (
                not statement.mention.cell
                and statement.terms.keys() <= self.claimed.loose_terms | GO_WITHOUT_SAYING
            )
            if (
                found
                and not is_plain
                and self.rivals.fit(statement).score < self.rivals.fit(own[0]).score - _AS_GOOD
            ):
                continue
            times = self._times_of(statement)
            if len(times) > 1 and len(found) < 2 * MOST_SERIES:
                found.setdefault(tuple(s.fact.amount for s in times), times)
        return list(found.values())

    def _times_of(self, statement: Statement) -> list[Statement]:
        if statement.mention.cell:
            return [own for own in series_of(statement) if self.is_allowed(own)]
        now = statement.current() or statement
        bases = [b for b in now.with_role("base") if b.current() is now]
        others = [
            other
            for other in self.amounts
            if other.terms.keys() == now.terms.keys()
            and other.fact.unit == now.fact.unit
            and other.document is now.document
            and abs(other.sentence - now.sentence) <= 2
            and not other.mention.cell
            and other not in (now, *bases)
            and not clash(now, other, "length")
            and other.is_a_forecast == now.is_a_forecast
            and (
                (other.has(("year", "part", "month")) and now.has(("year", "part", "month")))
                or bool(other["shift"]) != bool(now["shift"])
            )
        ]
        times = [
            own
            for own in (now, *bases, *others)
            if self.is_an_amount(own) and own.fact.unit == now.fact.unit and not own.ends
        ]
        if all(map(end_of, times)):
            return sorted(times, key=lambda own: -(end_of(own) or 0))
        parts = all(own["part"] and not own["year"] and own.role != "base" for own in times)
        return sorted(
            times,
            key=lambda own: (
                -int(min(own["part"])[1]) if parts else own.role == "base" or bool(own["shift"])
            ),
        )

    @cached
    def subjects(self) -> list[Statement]:
        """The amounts that the claim names, of a period that it may mean."""
        claimed = self.claimed
        labels: dict[object, None] = {}
        found = []
        for own in self.amounts:
            is_named = (
                self.rivals.fit(own).coverage >= _NAMED and self.rivals.fit(own).score > 0
                if own.mention.cell
                else not claimed.loose_terms.isdisjoint(own.terms)
            )
            if (
                is_named
                and timing(without_its_base(claimed), own).is_possible
                and (claimed.has(PERIOD) or not earlier_than(own))
            ):
                cell = own.mention.cell
                label = frozenset(own.terms), own.document.title, cell and cell.row.start
                if label in labels or len(labels) < MOST_SUBJECTS:
                    labels[label] = None
                    found.append(own)
        return found
