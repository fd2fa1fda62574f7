"""Derive a figure that the source does not write, refute it, or say that neither can be done."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import combinations, permutations
from typing import Literal

from msgspec.structs import replace

from lastro.checks.arithmetic import formulas
from lastro.checks.arithmetic.formulas import Derivation, amount_of
from lastro.checks.arithmetic.operands import Operands
from lastro.checks.arithmetic.results import written_like
from lastro.checks.statements.directions import stated_ways
from lastro.checks.statements.rivals import Rivals
from lastro.facts.compare import compare
from lastro.facts.types import Quantity
from lastro.languages import words_of_all_languages
from lastro.reading.ledger import ledger
from lastro.reading.series import series_of
from lastro.reading.statements import Statement
from lastro.reading.values import is_unscaled, with_amount
from lastro.results.accounts import Account, because, status_of
from lastro.results.types import FindingKind, Relation, Span
from lastro.text.legal_cues import cue
from lastro.text.terms import words

# "More than 6%" may stand for a worked-out figure up to this much beyond it.
_BOUND_SLACK = Decimal("0.2")
# Unnamed formulas, times the share of all figures that round to the claimed one, stay under this.
_CHANCE = Decimal("0.15")
# So many amounts are paired in every way before a figure is refuted.
_WIDE = 14
# Months in a quarter, quarters in a year, and months in a year.
_PERIODS = (3, 4, 12)
_SENTENCES_BACK, _NEIGHBOURS, _FAR_REACH = 2, 8, 2
# A figure with so many digits that count is no sum of two others by chance.
_TELLING_DIGITS = 4
_SCALES = [Decimal(1000) ** power for power in (-3, -2, -1, 1, 2, 3)]

Match = Literal["agrees", "other_scale", "differs"]


class Deriver:
    """The arithmetic that may lie behind one claimed figure."""

    def __init__(
        self, rivals: Rivals, is_allowed: Callable[[Statement], bool], relation: Relation
    ) -> None:
        self._claimed, self._sources, self._relation = rivals.claimed, rivals.sources, relation
        self._operands = Operands(rivals, is_allowed)
        # Whether the formula that `derive` chose is one that the claim's words name.
        self.is_plain = False
        self._derivations = [own for own in self._operands.derivations() if self._has_its_unit(own)]

    def derive(self) -> list[Account]:
        """The account of a formula that gives the figure, with a fault if it moves the other way."""
        claimed = self._claimed
        giving = [own for own in self._derivations if self._match(own) == "agrees"]
        if not giving:
            return []
        best = min(giving, key=lambda own: (self._other_way(own) is not None, not own.is_named))
        self.is_plain = best.is_named or best.formula.is_a_change
        distinct = len({own.result() for own in self._derivations})
        if (
            not best.is_named
            and distinct > 2
            and distinct * claimed.fact.step > _CHANCE * 3 * abs(claimed.fact.amount)
        ):
            return [self._account("unconfirmed", "worked_out", best)]
        accounts = [self._account("derived", "derived", best)]
        if said := self._other_way(best):
            is_over_time = (
                best.operands[0].terms.keys() == best.operands[1].terms.keys()
                or best.operands[1].role == "base"
            )
            is_sure = (bool(stated_ways(claimed)) or not claimed.is_terse) and (
                is_over_time or self._operands.explains(best.operands)
            )
            accounts.append(
                replace(
                    self._account(
                        "wrong_direction" if is_sure else "unconfirmed", "moves_the_other_way", best
                    ),
                    span=said,
                    backing=(),
                )
            )
        return accounts

    def refute(self) -> Account | None:
        """A fault, if the claim names its formula and no other over the same figures gives it."""
        claimed = self._claimed
        for own in self._derivations:
            if self._match(own) == "other_scale" and (
                own.is_named or len(self._derivations) < _WIDE
            ):
                cells = [operand.mention.cell for operand in own.operands]
                is_sure = own.is_named and all(
                    not cell or (cell.scale and cell.is_sure_of_scale) for cell in cells
                )
                return self._account(
                    "wrong_unit" if is_sure else "unconfirmed",
                    "computes_to" if is_sure else "scale_of_operands",
                    own,
                )
        named = [own for own in self._derivations if own.is_named and own.result() is not None]
        if not named or claimed.fact.bound not in (None, "about"):
            return None
        size = abs(claimed.fact.amount)
        for own in named:  # Its operands were rounded, and a writer may cut a figure short.
            excess = abs(own.result() or Decimal(0)) - size
            if -claimed.fact.step / 2 - own.slack() <= excess <= claimed.fact.step + own.slack():
                return self._account("unconfirmed", "computes_to", own)
        others = (
            self._any_formula() if named[0].operands[0].document is not claimed.document else ()
        )
        if other := next(
            (own for own in others if self._match(own) != "differs" and self._is_telling()),
            None,
        ):
            return self._account("unconfirmed", "worked_out", other)
        return self._account("wrong_value", "computes_to", named[0])

    def doubt(self) -> Account | None:
        """If the figure looks computed from what the source has, why it cannot be told."""
        claimed, operands = self._claimed, self._operands
        if unnamed := self.from_its_neighbours() or self._in_a_decision():
            return unnamed
        has_a_table = any(own.mention.cell for own in operands.amounts)
        is_a_rate = (
            claimed.fact.kind == "percent"
            or claimed.fact.unit in ("x", "day")
            or (is_unscaled(claimed.fact) and claimed.fact.step < 1 and not claimed.fact.unit)
        )
        cues = operands.cues - {"share", "ratio"} if not is_a_rate else operands.cues
        if not has_a_table and claimed.fact.kind != "percent":
            cues -= {"sum", "worked_out"}
        is_in_reach = any(operands.explains(own.operands) for own in self._derivations)
        if (
            self._infers("conclusions") or (is_in_reach and (cues or operands.moves))
            or (operands.moves and operands.has_amounts)
            or (has_a_table and (operands.moves or cues or is_a_rate))
        ):
            return Account(
                status="unsure",
                by="arithmetic",
                relation=self._relation,
                span=claimed.span(),
                kind="unconfirmed",
                reason=because("not_derived"),
            )
        return None

    def may_be_read_from(self, cell: Statement) -> bool:
        """Whether the claim's words name no calculation that the cell's labels do not."""
        claimed = self._claimed
        if self._operands.moves and cell.role != "change" and not cell.is_a_rate:
            return False
        return not self._operands.cues_beyond(cell) - {"share"} and len(claimed["year"]) < 2

    def _has_its_unit(self, derivation: Derivation) -> bool:
        claimed, unit = self._claimed, derivation.unit
        if derivation.formula is formulas.CHANGE_OF_SHARES or (unit == "pp" and claimed.is_terse):
            return claimed.fact.kind == "percent" or not claimed.fact.unit
        if "percent" in (claimed.fact.kind, derivation.operands[0].fact.kind) or unit == "%":
            return unit == claimed.fact.unit
        return unit == claimed.fact.unit or not unit or not claimed.fact.unit

    def _match(self, derivation: Derivation) -> Match:
        amounts = [amount_of(own) for own in derivation.operands]
        results = {
            derivation.result(),
            derivation.result([abs(amount) for amount in amounts])
            if max(amounts) <= 0
            or derivation.operands[0].mention.cell
            and not derivation.formula.is_a_change
            else None,
        }
        if (
            not derivation.formula.is_a_change
            and min(amounts) > 0
            and self._claimed.fact.amount > 0
            and "loss" not in self._claimed["sign"]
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
        readings = [own for own in self._claimed.mention.readings if isinstance(own, Quantity)]
        for match, factors in (
            ("agrees", {Decimal(1), *scales}),
            ("other_scale", _SCALES if is_an_amount else []),
        ):
            if any(
                _rounds_to(own, result * factor)
                for own in readings
                for result in results
                if result
                for factor in factors
            ):
                return match  # type: ignore[return-value]
        return "differs"

    def _other_way(self, derivation: Derivation) -> Span | None:
        """The words or the sign by which the claim moves against the result."""
        claimed, result = self._claimed, derivation.result() or 0
        if not derivation.formula.is_a_change:
            return None
        said = stated_ways(claimed) or ({"down": claimed.span()} if claimed.fact.amount < 0 else {})
        amounts = [amount_of(own) for own in derivation.operands]
        if max(amounts) <= 0 or (amounts[-1] < 0 and claimed["sign"].keys() == {"loss"}):
            # A loss that shrinks is an income that grows, and a cost in brackets may be told either way.
            if (
                "loss" not in claimed["sign"]
                and "profit" not in claimed["sign"]
                or claimed.is_terse
            ):
                return None
            result = -result if "loss" in claimed["sign"] else result
        return (
            None
            if not said or ("up" if result > 0 else "down") in said
            else next(iter(said.values()))
        )

    def _is_telling(self) -> bool:
        """Whether it has digits enough that some formula does not give it by chance."""
        return self._claimed.fact.step * 100 <= abs(self._claimed.fact.amount)

    def _any_formula(self) -> Iterator[Derivation]:
        operands = self._operands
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
        return filter(self._has_its_unit, found)

    def from_its_neighbours(self, digits: int = 2) -> Account | None:
        """A doubt, if two figures just before or beside it in the answer give it, with no formula named."""
        claimed = self._claimed
        answer = ledger(claimed.document)
        here = answer[claimed.sentence]
        # A writer who says "therefore" may draw on anything said before.
        infers = self._infers("inferences")
        reach = _FAR_REACH if infers or self._operands.cues else 1
        sentences = [here, *answer.before(claimed.sentence, reach**3 * _SENTENCES_BACK)]
        near = [
            own
            for sentence in sentences
            for own in sentence.statements.values()
            if own is not claimed
        ][: reach * _NEIGHBOURS]
        digits -= infers and digits > 2
        simple = formulas.CHANGE, formulas.total(2), formulas.SHARE, formulas.RATIO, formulas.GROWTH
        pairs = (
            (a, b)
            for a, b in permutations(near, 2)
            if a.fact.unit == b.fact.unit
            and abs(a.fact.amount) != abs(claimed.fact.amount) != abs(b.fact.amount)
        )
        found = [
            Derivation(formula, pair)
            for pair in pairs
            for formula in simple
            if formula is not formulas.RATIO or claimed.fact.unit == "x"
        ]
        found += (
            Derivation(formulas.times(count), (own,))
            for own in here.near(claimed)
            if own.fact.per or claimed["length"]
            for count in _PERIODS
        )
        ranges = dict.fromkeys(own.ends for own in near if own.ends)
        found[:0] = [Derivation(formulas.average(2), ends) for ends in ranges]
        found[:0] = [
            Derivation(formulas.REST, (own,)) for own in here.near(claimed) if own.fact.unit == "%"
        ]
        found += (
            Derivation(formulas.GROWTH_TO_A_MIDPOINT, (*ends, own))
            for ends in ranges
            for own in near
            if not own.ends and own.fact.unit == ends[0].fact.unit
        )
        may_be_chance = (
            claimed.fact.step * 10 ** (digits - 1) > abs(claimed.fact.amount) or not self._sources
        )
        own = next(
            (
                own
                for own in found
                if (not may_be_chance or (self._is_its_own(own) and digits > 2 and claimed.fact.step * 10 <= abs(claimed.fact.amount))) and self._has_its_unit(own) and self._match(own) == "agrees"
            ),
            None,
        )
        return self._account("unconfirmed", "worked_out", own) if own else None

    def _is_its_own(self, derivation: Derivation) -> bool:
        return self._operands.moves and all(own.sentence == self._claimed.sentence for own in derivation.operands)

    def _infers(self, key: str) -> bool:
        """Whether a word of a list in `arithmetic.toml` leads up to the figure in its sentence."""
        document, start = self._claimed.document, self._claimed.fact.start
        before = words(document.text[document.sentence_at(start)[0] : start])
        return not words_of_all_languages("arithmetic", key).isdisjoint(before)

    def _in_a_decision(self) -> Account | None:
        """A decision gives its sums with no labels to go by, so two that add up only spare the claim."""
        fact, text = self._claimed.fact, self._claimed.document.folded.text
        is_telling = len(fact.amount.normalize().as_tuple().digits) >= _TELLING_DIGITS
        for source in (own for own in self._sources if own.outline and fact.kind != "number"):
            read = ledger(source)
            alike = list(
                filter(None, (read.statement(m) for m in read.mentions if m.fact.unit == fact.unit))
            )
            if fact.kind == "percent":
                found = [
                    Derivation(formulas.REST, (own,))
                    for own in alike
                    if cue("THE_REST").search(text)
                ]
            else:
                pairs = (
                    (a, b)
                    for at, a in enumerate(alike)
                    for b in alike[at + 1 : at + 4]
                    if a.fact.amount != b.fact.amount
                )
                ordered = (tuple(sorted(pair, key=lambda own: -own.fact.amount)) for pair in pairs)
                may_be = is_telling or cue("ADDS_UP|THE_REST").search(text)
                found = [
                    Derivation(f, pair)
                    for pair in ordered
                    if may_be
                    for f in (formulas.total(2), formulas.LESS)
                ]
            if own := next((own for own in found if own.result() == fact.amount), None):
                return self._account("unconfirmed", "worked_out", own)
        return None

    def _account(self, kind: FindingKind, key: str, derivation: Derivation) -> Account:
        claimed, spans = self._claimed, tuple(own.span() for own in derivation.operands)
        first, *rest = derivation.operands
        result = written_like(
            claimed.fact, derivation.result() or Decimal(0), claimed.document.scan.language
        )
        in_the_source = first.document.place == "source"
        return Account(
            status=status_of(kind),
            by="arithmetic",
            relation=self._relation,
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


def _rounds_to(claimed: Quantity, result: Decimal) -> bool:
    said = replace(with_amount(claimed, abs(claimed.amount)), per=None)
    exact = replace(
        with_amount(said, abs(result)), figure=abs(result), bound=None, shade=None, text=""
    )
    is_near = abs(exact.amount - said.amount) <= max(said.amount * _BOUND_SLACK, said.step / 2)
    return is_near and compare(said, exact).agrees
