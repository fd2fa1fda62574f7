"""Derive a figure that the source does not write, refute it, or say that neither can be done."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import combinations, permutations
from typing import Literal

from msgspec.structs import replace

from lastro.checks.arithmetic import formulas
from lastro.checks.arithmetic.between_subjects import of_two, remainders, sums
from lastro.checks.arithmetic.formulas import Derivation, amount_of
from lastro.checks.arithmetic.operands import Operands
from lastro.checks.arithmetic.over_time import from_a_change, from_its_own, midpoints, over_time
from lastro.checks.arithmetic.results import written_like
from lastro.checks.statements.rivals import Rivals
from lastro.checks.statements.ways import stated_ways
from lastro.facts.compare import compare
from lastro.facts.types import Quantity
from lastro.reading.series import series_of
from lastro.reading.statements import Statement
from lastro.reading.values import is_unscaled, with_amount
from lastro.results.accounts import Account, because, status_of
from lastro.results.types import FindingKind, Relation, Span

# "More than 6%" may stand for a worked-out figure up to this much beyond it.
_BOUND_SLACK = Decimal("0.2")
# Unnamed formulas, times the share of all figures that round to the claimed one, stay under this.
_CHANCE = Decimal("0.12")
# So many amounts are paired in every way before a figure is refuted.
_WIDE = 14
_SCALES = [Decimal(1000) ** power for power in (-3, -2, -1, 1, 2, 3)]

Match = Literal["agrees", "other_scale", "differs"]


class Deriver:
    """The arithmetic that may lie behind one claimed figure."""

    def __init__(
        self, rivals: Rivals, is_allowed: Callable[[Statement], bool], relation: Relation
    ) -> None:
        self.claimed, self.sources, self.relation = rivals.claimed, rivals.sources, relation
        self.operands = Operands(rivals, is_allowed)
        # Whether the formula that `derive` chose is one that the claim's words name.
        self.is_plain = False
        self.derivations = [own for own in _derivations(self.operands) if self.has_its_unit(own)]

    def derive(self) -> list[Account]:
        """The account of a formula that gives the figure, and a fault if it moves against it."""
        claimed = self.claimed
        giving = [own for own in self.derivations if self.match(own) == "agrees"]
        if not giving:
            return []
        best = min(giving, key=lambda own: (self._other_way(own) is not None, not own.is_named))
        self.is_plain = best.is_named or best.formula.is_a_change
        has_a_named_one = any(own.is_named for own in self.derivations)
        distinct = len({own.result() for own in self.derivations})
        if (
            not best.is_named
            and (distinct > 2 or has_a_named_one)
            and distinct * claimed.fact.step > _CHANCE * abs(claimed.fact.amount)
        ):
            return [self.account("unconfirmed", "worked_out", best)]
        accounts = [self.account("derived", "derived", best)]
        if said := self._other_way(best):
            is_over_time = (
                best.operands[0].terms.keys() == best.operands[1].terms.keys()
                or best.operands[1].role == "base"
                or (best.formula is formulas.CHANGE_OF_SHARES and "margin" in claimed["metric"])
            )
            is_sure = (bool(stated_ways(claimed)) or not claimed.is_terse) and (
                is_over_time or self.operands.explains(best.operands)
            )
            accounts.append(
                replace(
                    self.account(
                        "wrong_direction" if is_sure else "unconfirmed", "moves_the_other_way", best
                    ),
                    span=said,
                    backing=(),
                )
            )
        return accounts

    def refute(self, is_shown: bool = False) -> Account | None:
        """A fault, if the claim names its formula and no other over the same figures gives it."""
        claimed = self.claimed
        for own in self.derivations:
            if self.match(own) == "other_scale" and (own.is_named or len(self.derivations) < _WIDE):
                cells = [operand.mention.cell for operand in own.operands]
                is_sure = own.is_named and all(
                    not cell or (cell.scale and cell.is_sure_of_scale) for cell in cells
                )
                return self.account(
                    "wrong_unit" if is_sure else "unconfirmed",
                    "computes_to" if is_sure else "scale_of_operands",
                    own,
                )
        named = [own for own in self.derivations if own.is_named and own.result() is not None]
        if not named or claimed.fact.bound not in (None, "about"):
            return None
        size = abs(claimed.fact.amount)
        for own in named:  # Its operands were rounded, and a writer may cut a figure short.
            excess = abs(own.result() or Decimal(0)) - size
            if -claimed.fact.step / 2 - own.slack() <= excess <= claimed.fact.step + own.slack():
                return self.account("unconfirmed", "computes_to", own)
        others = (
            self._any_formula()
            if not is_shown and named[0].operands[0].document is not claimed.document
            else ()
        )
        if other := next(
            (own for own in others if self.match(own) != "differs" and self._is_telling()),
            None,
        ):
            return self.account("unconfirmed", "worked_out", other)
        return self.account("wrong_value", "computes_to", named[0])

    def takes_an_operand(self, evidence: Statement) -> Account | None:
        """If the claim gives one of its formula's operands as the result."""
        cues = self.operands.cues_beyond(evidence)

        if any(self.match(own) == "agrees" for own in self.derivations):
            return None
        # "The total" and "the change" may be a line's own name.
        is_sure = not cues.isdisjoint(("average", "midpoint"))
        for own in self.derivations:
            if own.is_named and evidence in own.operands and own.result() is not None:
                return self.account("wrong_value" if is_sure else "unconfirmed", "computes_to", own)
        return self.not_derived() if is_sure and self.claimed.is_terse else None

    def not_derived(self) -> Account:
        """The doubt of a figure that looks computed."""
        return Account(
            status="unsure",
            by="arithmetic",
            relation=self.relation,
            span=self.claimed.span(),
            kind="unconfirmed",
            reason=because("not_derived"),
        )

    def may_be_read_from(self, cell: Statement) -> bool:
        """Whether the claim's words name no calculation that the cell's labels do not."""
        claimed = self.claimed
        if self.operands.moves and cell.role != "change" and not cell.is_a_rate:
            return False
        return not self.operands.cues_beyond(cell) - {"share"} and len(claimed["year"]) < 2

    def has_its_unit(self, derivation: Derivation) -> bool:
        """Whether a derivation's result can have the claimed figure's unit."""
        claimed, unit = self.claimed, derivation.unit
        if derivation.formula is formulas.CHANGE_OF_SHARES or (unit == "pp" and claimed.is_terse):
            return claimed.fact.kind == "percent" or not claimed.fact.unit
        if "percent" in (claimed.fact.kind, derivation.operands[0].fact.kind) or unit == "%":
            return unit == claimed.fact.unit
        return unit == claimed.fact.unit or not unit or not claimed.fact.unit

    def match(self, derivation: Derivation) -> Match:
        """Whether its result rounds to the claimed figure, in that scale or in another."""
        amounts = [amount_of(own) for own in derivation.operands]
        results = {
            derivation.result(),
            derivation.result([abs(amount) for amount in amounts])
            if max(amounts) <= 0
            or (derivation.operands[0].mention.cell and not derivation.formula.is_a_change)
            else None,
        }
        if (
            not derivation.formula.is_a_change
            and min(amounts) > 0
            and self.claimed.fact.amount > 0
            and "loss" not in self.claimed["sign"]
        ):
            results = {result for result in results if result and result > 0}
        first = derivation.operands[0]
        is_an_amount = (
            derivation.formula.outcome in ("amount", "difference") and first.fact.kind != "percent"
        )
        scales = (
            {
                own.amount / first.fact.amount
                for own in first.mention.readings
                if isinstance(own, Quantity) and first.fact.amount
            }
            if is_an_amount
            else set()
        )
        readings = [own for own in self.claimed.mention.readings if isinstance(own, Quantity)]
        tries: dict[Match, list[Decimal]] = {
            "agrees": [Decimal(1), *scales],
            "other_scale": _SCALES * is_an_amount,
        }
        for match, factors in tries.items():
            if any(
                _rounds_to(own, result * factor)
                for own in readings
                for result in results
                if result
                for factor in factors
            ):
                return match
        return "differs"

    def _other_way(self, derivation: Derivation) -> Span | None:
        """The words or the sign by which the claim moves against the result."""
        claimed, result = self.claimed, derivation.result() or 0
        if not derivation.formula.is_a_change:
            return None
        said = stated_ways(claimed) or ({"down": claimed.span()} if claimed.fact.amount < 0 else {})
        amounts = [amount_of(own) for own in derivation.operands]
        if max(amounts) <= 0 or (amounts[-1] < 0 and claimed["sign"].keys() == {"loss"}):
            # A loss that shrinks is an income that grows. A cost may be told either way.
            if (
                "loss" not in claimed["sign"] and "profit" not in claimed["sign"]
            ) or claimed.is_terse:
                return None
            result = -result if "loss" in claimed["sign"] else result
        return (
            None
            if not said or ("up" if result > 0 else "down") in said
            else next(iter(said.values()))
        )

    def _is_telling(self) -> bool:
        """Whether it has digits enough that some formula does not give it by chance."""
        return self.claimed.fact.step * 100 <= abs(self.claimed.fact.amount)

    def _any_formula(self) -> Iterator[Derivation]:
        operands = self.operands
        series = [series_of(own) for own in operands.amounts[:_WIDE]] + operands.series
        amounts = list(dict.fromkeys(own for times in series for own in times))[:_WIDE]
        simple = (
            formulas.CHANGE,
            formulas.GROWTH,
            formulas.SHARE,
            formulas.RATIO,
            formulas.total(2),
            formulas.average(2),
        )
        found = [
            Derivation(formula, pair) for pair in permutations(amounts, 2) for formula in simple
        ]
        for three in (own for times in series[:_WIDE] for own in combinations(times[:5], 3)):
            found += (
                Derivation(f, three)
                for f in (formulas.total(3), formulas.average(3), formulas.CHANGE_OF_AVERAGES)
            )
        return filter(self.has_its_unit, found)

    def account(self, kind: FindingKind, key: str, derivation: Derivation) -> Account:
        """An account of the claimed figure, with the derivation's formula, operands and result."""
        claimed, spans = self.claimed, tuple(own.span() for own in derivation.operands)
        first, *rest = derivation.operands
        amount, cell = derivation.result() or Decimal(0), first.mention.cell
        is_an_amount = derivation.formula.outcome in ("amount", "difference")
        if (
            is_an_amount
            and cell
            and cell.scale
            and is_unscaled(claimed.fact)
            and kind != "wrong_unit"
        ):
            # A claim that copies the table's digits is answered in them.
            size = abs(claimed.fact.amount)
            amount = min(amount, amount / cell.scale, key=lambda own: abs(abs(own) - size))
        result = written_like(claimed.fact, amount, claimed.document.scan.language)
        in_the_source = first.document.place == "source"
        return Account(
            status=status_of(kind),
            by="arithmetic",
            relation=self.relation,
            span=claimed.span(),
            evidence=(first.span() if first.mention.cell or not rest else first.span_to(rest[0]))
            if in_the_source
            else None,
            kind=kind,
            reason=because(key, formula=derivation.written(), result=result),
            backing=spans if kind == "derived" else (),
            formula=derivation.written(),
            operands=spans,
            bound=True,
        )


def _derivations(operands: Operands) -> list[Derivation]:
    """All that the claim may mean, the likeliest first. Its own two amounts leave no choice."""
    if operands.is_plain:
        return []
    own = [derivation for derivation in from_its_own(operands) if derivation.is_named]
    ways = from_its_own, over_time, from_a_change, midpoints, of_two, sums, remainders
    return own or [derivation for way in ways for derivation in way(operands)]


def _rounds_to(claimed: Quantity, result: Decimal) -> bool:
    said = replace(with_amount(claimed, abs(claimed.amount)), per=None)
    exact = replace(
        with_amount(said, abs(result)), figure=abs(result), bound=None, shade=None, text=""
    )
    is_near = abs(exact.amount - said.amount) <= max(said.amount * _BOUND_SLACK, said.step / 2)
    return is_near and compare(said, exact).agrees
