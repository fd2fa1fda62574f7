"""Recompute the working that an answer shows, and trace each operand to where it comes from."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from itertools import chain, pairwise, product
from typing import NamedTuple

from msgspec.structs import replace

from lastro.checks.arithmetic.conventions import (
    SCALES,
    as_written,
    forms,
    is_a_constant,
    is_subtracted,
    nudged,
    ways_to_read,
)
from lastro.checks.arithmetic.expressions import Expression
from lastro.checks.arithmetic.naming import misnamed
from lastro.checks.arithmetic.results import written_like
from lastro.checks.arithmetic.working import read_working
from lastro.checks.statements.pairing import Candidates
from lastro.documents.document import Document
from lastro.facts.compare import compare
from lastro.facts.types import Quantity
from lastro.languages import words_of_all_languages
from lastro.reading.fact_index import fact_index
from lastro.reading.ledger import ledger
from lastro.reading.mentions import Mention
from lastro.reading.statements import Statement
from lastro.reading.values import is_unscaled, scaled, with_amount
from lastro.results.accounts import Account, Accounts, because, status_of
from lastro.results.types import FindingKind, Span

_MOST_CHAINS = 200
_ROUNDING_ERROR = Decimal("0.001")


class Step(NamedTuple):
    """A figure that the answer has worked out, for its later steps and its prose to repeat."""

    figure: Quantity
    span: Span
    is_sound: bool
    backing: tuple[Span, ...]


def _at_the_scale_of(evidence: Mention, operand: Quantity) -> Decimal | None:
    """An operand's amount, if it has the digits of a figure whose scale is known."""
    fact, cell = evidence.fact, evidence.cell
    if len(evidence.readings) > 2 or (cell and not (cell.scale and cell.is_sure_of_scale)):
        return None
    if isinstance(fact, Quantity) and fact.figure and abs(fact.figure) == abs(operand.figure):
        return operand.figure * abs(fact.amount / fact.figure)
    return None


class ShownWorking:
    """All of one answer's working. `accounts` and `covers` are in the answer's offsets."""

    def __init__(
        self, answer: Document, sources: Sequence[Document], asked: Sequence[Mention]
    ) -> None:
        self._answer, self._sources, self._asked = answer, sources, asked
        self.accounts = Accounts("arithmetic")
        self._steps: list[Step] = []
        working = read_working(answer)
        self._covered = [(f.start, f.end) for f in working.in_formulas if is_a_constant(f)]
        self._covered += (
            answer.folded.span(*found.span())
            for found in _instructions().finditer(answer.folded.text)
        )
        for equal in working.chains[:_MOST_CHAINS] if sources else ():
            self._check(equal)

    def covers(self, mention: Mention) -> bool:
        """Whether a fact is a part of the working, and so is no claim about the source."""
        fact = mention.fact
        return any(start < fact.end and fact.start < end for start, end in self._covered)

    def step_for(self, claimed: Quantity) -> Step | None:
        """The step whose result a figure repeats, in any scale that the working left unsaid."""
        claimed = with_amount(claimed, abs(claimed.amount))
        for step in sorted(self._steps, key=lambda step: not step.is_sound):
            for form in forms(with_amount(step.figure, abs(step.figure.amount)), claimed):
                if compare(claimed, form).agrees:
                    return step
        return None

    def _check(self, equal: list[Expression]) -> None:
        if equal[0].is_a_figure:  # "$48 ($70 − $22)"
            equal = [*equal[1:], equal[0]]
        formula = next(own for own in equal if not own.is_a_figure)
        self._covered += (own.stretch for own in equal)
        before = len(self.accounts)
        traced = {figure: self._trace(figure, formula) for figure in formula.figures}
        operands = tuple(span for found in traced.values() for span in found[1][:1])
        backing = tuple(
            span for found in traced.values() for span in found[1] if span.in_ == "source"
        )
        amounts = {figure: found[0] for figure, found in traced.items()}
        for one, other in pairwise(equal):
            if not self._are_equal(one, other, amounts):
                self._report_a_slip(one, other, amounts, operands)
        if len(self.accounts) == before and equal[-1].is_a_figure:
            self.accounts += misnamed(
                self._answer, equal, self._sources, self._statements_at(backing)
            )
        is_sound = len(self.accounts) == before
        if is_sound:
            self.accounts.append(
                Account(
                    status="backed", by="arithmetic", relation="claim_source",
                    span=self._answer.span(*equal[-1].stretch), evidence=next(iter(backing), None),
                    kind="derived", reason=because("recomputed", formula=formula.written()),
                    backing=backing, formula=formula.written(), operands=operands, bound=True,
                )
            )  # fmt: skip
            for own in equal[:-1]:  # Each line of a long working is a claim, and rests on the same.
                self.accounts.back("claim_source", self._answer.span(*own.stretch), backing)
        results = [figure for own in equal if own is not formula for figure in own.figures]
        if not equal[-1].is_a_figure and (value := formula.value(as_written)) is not None:
            exact = replace(
                formula.figures[0], kind="number", unit=None, figure=value, step=Decimal(0)
            )
            results.append(with_amount(exact, value))
        self._steps += (
            Step(f, self._answer.span(f.start, f.end), is_sound, backing) for f in results
        )

    def _statements_at(self, spans: Sequence[Span]) -> list[Statement]:
        found = (
            ledger(source).statement(mention)
            for source, span in product(self._sources, spans)
            if (source.name, source.item) == (span.source, span.item)
            for mention in ledger(source).between(span.start, span.end)
        )
        return list(filter(None, found))

    def _trace(
        self, figure: Quantity, formula: Expression
    ) -> tuple[Decimal | None, tuple[Span, ...]]:
        """An operand's amount at its source's scale, if that is known, and where it stands."""
        span = self._answer.span(figure.start, figure.end)
        if (
            is_a_constant(figure)
            and not all(map(is_a_constant, formula.figures))
            and not is_subtracted(figure, formula)
        ):
            return figure.amount, ()
        size = with_amount(figure, abs(figure.amount))
        forms = [size, *(scaled(size, scale) for scale in SCALES if is_unscaled(size))]
        claimed = Mention(self._answer, forms)
        near = chain.from_iterable(
            fact_index(source).shortlist(claimed) for source in self._sources
        )
        candidates = Candidates(claimed, [*near, *self._asked])
        found = min(candidates.agreeing, key=lambda own: own.is_loose, default=None)
        step = self.step_for(figure)
        if found and not (found.is_loose and step):
            place = found.evidence.span() if found.evidence.document.place == "source" else span
            return _at_the_scale_of(found.evidence, figure), (place,)
        if step:
            if not step.is_sound:
                self.accounts.add("unconfirmed", "claim_source", span, key="rests_on_a_step")
            return None, (step.span, *step.backing)
        same_digits = (
            p.evidence
            for p in candidates.differing
            if p.comparison.reason in ("scale", "sign", "unit")
        )
        if (other := next(same_digits, None)) and not (
            other.cell
            and other.cell.scale
            and other.cell.is_sure_of_scale
            and not is_unscaled(figure)
        ):
            return None, (other.span(),)
        if other:
            self.accounts.add("wrong_unit", "claim_source", span, other.span(), key="differs")
        elif is_a_constant(figure):
            return figure.amount, ()
        elif self._is_stated_before(figure):
            self.accounts.add("unconfirmed", "claim_source", span, key="rests_on_a_step")
        else:
            self.accounts.add("missing_fact", "claim_source", span, key="missing_operand")
        return None, (span,)

    def _is_stated_before(self, figure: Quantity) -> bool:
        """The claim that first gave it answers for it."""
        earlier = ledger(self._answer).between(0, figure.start)
        return any(
            isinstance(m.fact, Quantity)
            and abs(m.fact.figure) == abs(figure.figure)
            and not self.covers(m)
            for m in earlier
        )

    def _are_equal(
        self, one: Expression, other: Expression, amounts: dict[Quantity, Decimal | None]
    ) -> bool:
        known = {figure.figure for figure in one.figures}
        rounded = [
            f
            for f in other.figures
            if other.is_a_figure or (f.figure not in known and not is_a_constant(f))
        ]
        for mine, theirs in ways_to_read(one, other, amounts):
            for negate in (False, True):
                left, right = one.value(mine, negate), other.value(theirs, negate)
                if left is None or right is None:
                    continue
                # A writer may cut a figure short instead of rounding it.
                slack = sum(
                    (
                        abs((other.value(nudged(theirs, f), negate) or right) - right)
                        for f in rounded
                    ),
                    abs(right) / 10**9,
                )
                factors = (
                    (1, 100)
                    if any(f.kind == "percent" or f.amount == 100 for f in other.figures)
                    else (1,)
                )
                is_a_fall = (
                    other.is_a_figure
                    and right > 0
                    and Mention(self._answer, other.figures).is_beside("falling", 16, 3)
                )
                if any(
                    abs((abs(left) if is_a_fall else left) * factor - right) < slack
                    or left * factor == right
                    for factor in factors
                ):
                    return True
        return False

    def _report_a_slip(
        self,
        one: Expression,
        other: Expression,
        amounts: dict[Quantity, Decimal | None],
        operands: tuple[Span, ...],
    ) -> None:
        span, said = self._answer.span(*other.stretch), other.figures[0]
        claimed = other.value(as_written) or Decimal(0)
        values = [
            value
            * factor
            * (said.amount / theirs(said) if other.is_a_figure and theirs(said) else 1)
            for mine, theirs in ways_to_read(one, other, amounts)
            if (value := one.value(mine)) is not None
            for factor in ((1, 100) if said.kind == "percent" else (1,))
        ]
        if not values:
            self.accounts.add("unconfirmed", "claim_source", span, key="not_computable")
            return
        claimed = said.amount if other.is_a_figure else claimed
        right = min(
            values,
            key=lambda value: abs(abs(value) - abs(claimed)) / (abs(value) + abs(claimed) or 1),
        )
        like = (
            said
            if other.is_a_figure
            else replace(said, text="0.00", amount=Decimal(1), figure=Decimal("1.00"))
        )
        reason = because(
            "slip",
            formula=one.written(),
            result=written_like(like, right, self._answer.scan.language),
        )
        # So close to a quotient, it may come from figures that were rounded along the way.
        is_close = "÷" in one.written() and abs(right - claimed) < _ROUNDING_ERROR * abs(right)
        kind: FindingKind = "unconfirmed" if is_close else "wrong_value"
        self.accounts.append(
            Account(
                status=status_of(kind), by="arithmetic", relation="claim_source", span=span,
                kind=kind, reason=reason, formula=one.written(), operands=operands,
            )
        )  # fmt: skip


@cache
def _instructions() -> re.Pattern[str]:
    return re.compile("|".join(sorted(words_of_all_languages("arithmetic", "instructions"))))
