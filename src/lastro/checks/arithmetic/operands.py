"""Choose the operands that a claim or its question names, and the formulas that its words allow."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import combinations, pairwise, permutations

from lastro._cached import cached
from lastro.checks.arithmetic import formulas
from lastro.checks.arithmetic.formulas import Derivation
from lastro.checks.statements.directions import ways
from lastro.checks.statements.fit import GO_WITHOUT_SAYING
from lastro.checks.statements.mismatches import clash
from lastro.checks.statements.periods import as_its_base, timing, without_its_base
from lastro.checks.statements.rivals import Rivals
from lastro.checks.statements.subjects import measure_mismatch
from lastro.languages import words_of_all_languages
from lastro.reading.ledger import ledger
from lastro.reading.lexicon import exclusions
from lastro.reading.series import earlier_than, end_of, series_of, steps_back
from lastro.reading.statements import Statement
from lastro.reading.tokens import FACETS, PERIOD
from lastro.text.terms import stem, words

# So many subjects are tried for a formula over one, and so many for a formula over two.
_MOST_SERIES, _MOST_SUBJECTS, _MOST_READ, _MOST_PARTS = 3, 6, 120, 5
# A subject that fits within this much of the best may be the one meant.
_AS_GOOD = 0.2
# A label is named if the claim has this share of its words.
_NAMED = 0.6
_CUES = ("average", "sum", "difference", "share", "ratio", "midpoint", "compound", "worked_out")


@cache
def _stems(key: str) -> frozenset[str]:
    return frozenset(map(stem, words_of_all_languages("arithmetic", key)))


class Operands:
    """For one claimed figure. `is_allowed` keeps the operands within its citation."""

    def __init__(self, rivals: Rivals, is_allowed: Callable[[Statement], bool]) -> None:
        self.claimed, self._rivals, self._is_allowed = rivals.claimed, rivals, is_allowed
        self.cues = {key for key in _CUES if not _stems(key).isdisjoint(self.claimed.stems)}
        self.cues |= {"sum"} if self.claimed.summed else set()
        self.moves = self.claimed.role in ("change", "unclear") or "difference" in self.cues

    def derivations(self) -> list[Derivation]:
        """All that the claim may mean, the likeliest first."""
        ways_to_it = (
            self._from_its_own,
            self._over_time,
            self._from_a_change,
            self._midpoints,
            self._of_two,
            self._sums,
            self._remainders,
        )
        own = [derivation for derivation in self._from_its_own() if derivation.is_named]
        return own or [derivation for way in ways_to_it for derivation in way()]

    def cues_beyond(self, statement: Statement) -> set[str]:
        """The calculations that the claim names, and not by a word of a statement's own label."""
        own = self.claimed.stems.keys() - statement.stems.keys()
        return {key for key in self.cues if not _stems(key).isdisjoint(own)}

    @cached
    def amounts(self) -> list[Statement]:
        """The source's amounts that share words with the claim, the best fit first."""
        ranked = self._rivals.ranked[:_MOST_READ]
        return [s for s in ranked if self._is_an_amount(s) and self._rivals.fit(s).support > 0]

    @cached
    def has_amounts(self) -> bool:
        """Whether the source has two amounts of the claim's subject, from which a change may come."""
        claimed = self.claimed
        names = {token.value for token in claimed["word"].values() if claimed.qualifier([token])}
        own = (s for s in self.amounts if self._is_its_subject(s) and names <= s.loose_terms)
        names_two_times = len({t.value for t in claimed.tokens(("year", "base_year"))}) > 1
        return names_two_times or len({s.fact.amount for s in own if s.fact.kind != "percent"}) > 1

    def _is_an_amount(self, statement: Statement) -> bool:
        is_a_measure = (
            statement.fact.kind == "number"
            and statement.fact.unit
            and statement.fact.unit != self.claimed.fact.unit
        )
        return (
            not is_a_measure
            and statement.role != "change"
            and statement.fact.bound in (None, "about")
            and self._is_allowed(statement)
        )

    def _is_its_subject(self, statement: Statement) -> bool:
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
        return not (
            name and statement["word"] and not statement.mention.cell
        ) and not claimed.terms.keys().isdisjoint(statement.loose_terms | statement.stems.keys())

    def explains(self, operands: Iterable[Statement]) -> bool:
        """Whether the claim has their labels, and names nothing besides."""
        operands = list(operands)
        known = {word for own in operands for word in (*own.strengths, *own.stems)}
        cues = {word for key in _CUES[:-1] for word in _stems(key)} - {"margin"}
        strays = [term for term in self.claimed.terms if term not in known and term not in cues]
        is_whole = all(
            self._rivals.fit(own).coverage >= _NAMED
            or not own.mention.cell
            and own.terms.keys() <= self.claimed.loose_terms
            for own in operands
        )
        return (
            is_whole
            and len(strays) <= 1
            and not any(self.claimed.terms[term].slot != "word" for term in strays)
        )

    def _from_its_own(self) -> Iterator[Derivation]:
        """ "Rose 50% to $24, from $16"."""
        claimed = self.claimed
        if "midpoint" in self.cues:
            ranges = {
                own.ends
                for own in ledger(claimed.document)[claimed.sentence].near(claimed)
                if own.ends
            }
            yield from (Derivation(formulas.average(2), ends) for ends in ranges)
        for base in claimed.with_role("base") if claimed.role == "change" else ():
            now = base.current()
            if (
                now
                and now.role != "change"
                and now.fact.unit == base.fact.unit
                and not (now.ends or base.ends)
            ):
                is_alone = (
                    len(claimed.group) == 3
                    and not base.fact.bound
                    and not (claimed["base_shift"] and base.has(("part", "month")))
                )
                yield from (
                    Derivation(f, (now, base), is_alone) for f in (formulas.CHANGE, formulas.GROWTH)
                )

    @cached
    def series(self) -> list[list[Statement]]:
        """The subjects that fit best, each at all its times, the latest first."""
        own = [s for s in self.amounts if self._is_its_subject(s)]
        found: dict[object, list[Statement]] = {}
        for statement in own:
            is_plain = (
                not statement.mention.cell
                and statement.terms.keys() <= self.claimed.loose_terms | GO_WITHOUT_SAYING
            )
            if (
                found
                and not is_plain
                and self._rivals.fit(statement).score < self._rivals.fit(own[0]).score - _AS_GOOD
            ):
                continue
            times = self._times_of(statement)
            if len(times) > 1 and len(found) < 2 * _MOST_SERIES:
                found.setdefault(tuple(s.fact.amount for s in times), times)
        return list(found.values())

    def _times_of(self, statement: Statement) -> list[Statement]:
        if statement.mention.cell:
            return [own for own in series_of(statement) if self._is_allowed(own)]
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
                other.has(("year", "part", "month"))
                and now.has(("year", "part", "month"))
                or bool(other["shift"]) != bool(now["shift"])
            )
        ]
        times = [
            own
            for own in (now, *bases, *others)
            if self._is_an_amount(own) and own.fact.unit == now.fact.unit and not own.ends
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

    def _named_times(self, times: list[Statement]) -> tuple[list[Statement], list[Statement]]:
        """Those of the claim's period, and those of the period that it compares with."""
        claimed, base = self.claimed, as_its_base(self.claimed)
        return tuple(
            [own for own in times if timing(side, own).agreement == "same"]
            for side in (claimed, base)
        )  # type: ignore[return-value]

    def _pairs(self, times: list[Statement]) -> Iterator[tuple[Statement, Statement]]:
        """The later and the earlier amount of each change that the claim may mean."""
        claimed = self.claimed
        nows, bases = self._named_times(times)
        named = [own for own in times if own in nows or own in bases]
        if len(named) > 1:
            yield from ((named[0], named[-1]), *(pairwise(named) if len(named) > 2 else ()))
            return
        now = nows[0] if nows else times[0]
        is_dated = len(claimed["year"]) + len(claimed["base_year"]) > 1 and all(map(end_of, times))
        if is_dated or not timing(without_its_base(claimed), now).is_possible:
            return
        wanted = claimed["base_shift"].keys() - {"earlier"}
        earlier = times[times.index(now) + 1 :]
        for base in bases or earlier:
            step = steps_back(base, now)
            is_wanted = (
                step in wanted or step is None
                if wanted
                else base is earlier[0] or step == "last_year"
                if earlier
                else False
            )
            if (
                base is not now
                and (bases or is_wanted)
                and timing(as_its_base(claimed), base).is_possible
            ):
                yield now, base

    def _over_time(self) -> Iterator[Derivation]:
        claimed, cues = self.claimed, self.cues
        for times in self.series:
            own_cues = self.cues_beyond(times[0])
            is_named = (
                len(self.series) <= _MOST_SERIES
                and self.explains(times[:1])
                and own_cues.isdisjoint(("ratio", "worked_out"))
            )
            nows, bases = self._named_times(times)
            named = [own for own in times if own in nows or own in bases]
            for now, base in self._pairs(times) if self.moves or "compound" in cues else ():
                years, before = (
                    ((end_of(now) or 0) - (end_of(base) or 0)) // 12,
                    times[times.index(base) + 1 :],
                )
                if "compound" in cues and years:
                    yield Derivation(formulas.compound_growth(years), (now, base), is_named)
                elif "average" in own_cues and before:
                    yield Derivation(formulas.CHANGE_OF_AVERAGES, (now, base, before[0]), is_named)
                is_plain = (
                    is_named and own_cues.isdisjoint(("average", "compound")) and len(named) <= 2
                )
                yield from (
                    Derivation(f, (now, base), is_plain) for f in (formulas.CHANGE, formulas.GROWTH)
                )
            spanned = times[times.index(named[0]) : times.index(named[-1]) + 1] if named else times
            if len(named) == 1 and "average" in own_cues:
                spanned = times[times.index(named[0]) :][:2]
            for parts in dict.fromkeys(map(tuple, (named, spanned))) if not self.moves else ():
                if len(parts) > 1 and "average" in own_cues:
                    yield Derivation(formulas.average(len(parts)), parts, is_named)
                elif (
                    len(parts) > 1
                    and claimed.fact.kind != "percent"
                    and (len(named) > 1 or "sum" in own_cues)
                ):
                    yield Derivation(
                        formulas.total(len(parts)),
                        parts,
                        is_named and "sum" in cues and len(named) > 1,
                    )
            if len(named) == 2 and "ratio" in own_cues:
                yield from (Derivation(formulas.RATIO, pair) for pair in permutations(named))

    def _from_a_change(self) -> Iterator[Derivation]:
        """ "Up 10% to $440" says that it was $400, and so that it rose by $40."""
        claimed = self.claimed
        looks_back = claimed.role == "base" or bool(claimed["shift"])
        since = (claimed["shift"].keys() | claimed["base_shift"].keys()) - {"earlier"}
        amounts = (
            s
            for s in self.amounts[:_MOST_SUBJECTS]
            if s.role in ("level", "end") and self._is_its_subject(s)
        )
        for now in amounts if looks_back or claimed.role == "change" else ():
            for change in now.with_role("change"):
                step, way = steps_back(as_its_base(change), change), list(ways(change))
                if len(way) != 1 or (since and step and step not in since):
                    continue
                rose, operands = way == ["up"], (now, change)
                if looks_back and change.fact.unit == (
                    "pp" if now.fact.unit == "%" else now.fact.unit
                ):
                    yield Derivation(formulas.LESS if rose else formulas.total(2), operands)
                elif change.fact.unit == "%" != now.fact.unit and looks_back:
                    yield Derivation(
                        formulas.BASE_OF_A_RISE if rose else formulas.BASE_OF_A_FALL, operands
                    )
                elif change.fact.unit == "%" != now.fact.unit and timing(claimed, now).is_possible:
                    is_named = now.terms.keys() == claimed.terms.keys()
                    yield Derivation(
                        formulas.SIZE_OF_A_RISE if rose else formulas.SIZE_OF_A_FALL,
                        operands,
                        is_named,
                    )

    def _midpoints(self) -> Iterator[Derivation]:
        ranges = (
            dict.fromkeys(s.ends for s in self.amounts if s.ends)
            if self.cues & {"midpoint", "average"}
            else {}
        )
        fitting = [
            ends
            for ends in ranges
            if self._is_its_subject(ends[0]) and timing(self.claimed, ends[0]).is_possible
        ]
        for ends in fitting[:_MOST_SERIES]:
            yield Derivation(
                formulas.average(2),
                ends,
                len(fitting) == 1 and "midpoint" in self.cues and not self.moves,
            )

    @cached
    def subjects(self) -> list[Statement]:
        """The amounts that the claim names, of a period that it may mean."""
        claimed, labels = self.claimed, {}
        found = []
        for own in self.amounts:
            is_named = (
                self._rivals.fit(own).coverage >= _NAMED and self._rivals.fit(own).score > 0
                if own.mention.cell
                else not claimed.loose_terms.isdisjoint(own.terms)
            )
            if (
                is_named
                and timing(without_its_base(claimed), own).is_possible
                and (claimed.has(PERIOD) or not earlier_than(own))
            ):
                label = frozenset(own.terms), own.mention.cell and own.mention.cell.row.start
                if label in labels or len(labels) < _MOST_SUBJECTS:
                    labels[label] = None
                    found.append(own)
        return found

    def _of_two(self) -> Iterator[Derivation]:
        """A gap, a share, a margin, a ratio or an amount per share."""
        claimed, cues, subjects = self.claimed, self.cues, self.subjects
        is_a_margin = "margin" in claimed["metric"]
        wholes = [w for own in subjects[:_MOST_SUBJECTS] for w in self._wholes_of(own)]
        pairs = [
            (a, b)
            for a in subjects
            for b in dict.fromkeys((*subjects, *wholes))
            if _are_of_one_time(a, b)
        ]
        for part, whole in pairs:
            is_named = (
                self.explains((part, whole))
                and self._names_each((part, whole))
                and len(claimed["year"]) < 2
                and "average" not in cues
            )
            are_alike = part.fact.kind == whole.fact.kind or None in (
                part.fact.unit,
                whole.fact.unit,
            )
            if self.moves:
                if (
                    whole in subjects
                    and are_alike
                    and self._names_each((part, whole))
                    and self._comes_first(part, whole)
                ):
                    yield Derivation(
                        formulas.CHANGE,
                        (part, whole),
                        is_named and "difference" in cues and not self.series[1:],
                    )
                    yield Derivation(formulas.GROWTH, (part, whole))
                yield from self._change_of_shares(part, whole)
            elif "percent" in (part.fact.kind, whole.fact.kind):
                continue
            elif is_a_margin:
                yield from self._margin(part, whole)
            elif claimed.fact.kind == "percent":
                yield Derivation(
                    formulas.SHARE,
                    (part, whole),
                    is_named and "share" in cues and abs(part.fact.amount) < abs(whole.fact.amount),
                )
            elif (
                "shares" in whole.terms
                if claimed["share"]
                else claimed.fact.unit in (None, "x")
                and (claimed.fact.unit or cues & {"ratio", "share"})
            ):
                yield Derivation(
                    formulas.RATIO,
                    (part, whole),
                    is_named and "ratio" in cues and self._comes_first(part, whole),
                )
        if "free" in claimed["level"] and not self.moves:
            flows = [
                s
                for s in self._with_term("cash_flow")
                if "operating" in s.loose_terms and "free" not in s.terms
            ]
            spent = [s for s in self._with_term("capex") if s.fact.amount > 0]
            yield from (
                Derivation(formulas.LESS, (a, b))
                for a in flows[:_MOST_SERIES]
                for b in spent[:_MOST_SERIES]
                if _are_of_one_time(a, b)
            )

    def _margin(self, part: Statement, whole: Statement) -> Iterator[Derivation]:
        claimed = self.claimed
        if (
            "revenue" not in whole["metric"]
            or any(clash(claimed, part, slot) for slot in FACETS)
            or part["share"]
        ):
            return
        is_its_profit = not {"earnings", "ebitda", "margin"}.isdisjoint(part["metric"]) and (
            "ebitda" in part.terms
        ) == (stem("ebitda") in claimed.stems)
        if is_its_profit and whole["word"].keys() <= part.loose_terms:
            same = all(
                claimed[slot].keys() == part[slot].keys() for slot in ("level", "basis", "word")
            )
            yield Derivation(
                formulas.SHARE,
                (part, whole),
                same
                and bool(claimed["level"])
                and len(claimed["year"]) < 2
                and "average" not in self.cues,
            )
        if "gross" in claimed["level"] and whole.mention.cell:
            costs = (
                c
                for c in self._with_term("expense")
                if _are_of_one_time(c, whole) and c.sentence - whole.sentence in (1, 2)
            )
            yield from (Derivation(formulas.MARGIN_OVER_COST, (whole, cost)) for cost in costs)

    def _change_of_shares(self, part: Statement, whole: Statement) -> Iterator[Derivation]:
        if (
            part.mention.cell
            and self.claimed.fact.kind == "percent"
            and "percent" not in (part.fact.kind, whole.fact.kind)
            and ("margin" in self.claimed["metric"] or self._names_each((part, whole)))
        ):
            for now, base in self._pairs(series_of(part)) if len(series_of(part)) > 1 else ():
                then = (
                    own for own in series_of(whole) if now is part and _are_of_one_time(base, own)
                )
                yield from (
                    Derivation(formulas.CHANGE_OF_SHARES, (part, whole, base, own)) for own in then
                )

    def _with_term(self, term: str) -> list[Statement]:
        found = (
            s
            for source in self._rivals.sources
            for s in ledger(source).with_term(term, 0, _MOST_READ)
        )
        return [
            s
            for s in found
            if term in s.terms
            and self._is_an_amount(s)
            and s.fact.kind != "percent"
            and timing(without_its_base(self.claimed), s).is_possible
        ]

    def _wholes_of(self, part: Statement) -> list[Statement]:
        """What a margin, a share or an amount per share is of, though the claim may not name it."""
        claimed, cell = self.claimed, part.mention.cell
        if claimed["share"]:
            return [own for own in self._with_term("shares") if _are_of_one_time(part, own)][
                :_MOST_SERIES
            ]
        if claimed.fact.kind != "percent":
            return []
        if "margin" in claimed["metric"]:
            revenues = [
                own
                for own in self._with_term("revenue")
                if _are_of_one_time(part, own) and own["word"].keys() <= part.loose_terms
            ]
            return sorted(revenues, key=lambda own: -own.fact.amount)[:1]
        if not cell or "share" not in self.cues and not claimed.summed:
            return []
        source = ledger(part.document)
        cells = filter(
            None, map(source.statement, source.between(part.fact.end, cell.table.end)[:_MOST_READ])
        )
        return [
            own
            for own in cells
            if own.summed
            and own.mention.cell
            and own.mention.cell.column == cell.column
            and self._is_an_amount(own)
        ][:2]

    def _names_each(self, chosen: tuple[Statement, ...]) -> bool:
        """Whether the claim has, for each, a word or a period that sets it apart from the others."""
        claimed = self.claimed
        words = [
            {*own.terms, *own["weak"], *(own.stems if own.mention.cell else ())} for own in chosen
        ]
        common = set.intersection(*words)
        named = [
            frozenset((own - common) & (claimed.loose_terms | claimed.stems.keys()))
            for own in words
        ]
        return sum(map(bool, named)) >= len(chosen) - (
            len(chosen) == 2
            and any(own <= common for own in words)
            and chosen[0].mention.cell is not None
        ) and len(set(named)) == len(chosen)

    def _comes_first(self, one: Statement, other: Statement) -> bool:
        order = list(
            dict.fromkeys(
                t.value
                for t in sorted(
                    (*self.claimed.near, *self.claimed.terms.values()), key=lambda t: t.first
                )
            )
        )

        def place(own: Statement, rest: Statement) -> int:
            return min(
                (
                    order.index(term)
                    for term in own.terms.keys() - rest.terms.keys()
                    if term in order
                ),
                default=len(order),
            )

        return place(one, other) <= place(other, one)

    def _sums(self) -> Iterator[Derivation]:
        """Of parts that the claim names one by one, or as the total of their measure."""
        claimed = self.claimed
        if (
            self.moves
            or (claimed.fact.kind == "percent" and not claimed.summed)
            or _leaves_out(claimed)
        ):
            return
        parts = [
            s
            for s in self.subjects
            if s.role != "base"
            and (s.fact.kind == "percent") == (claimed.fact.kind == "percent")
            and (s.mention.cell or not measure_mismatch(claimed, s))
        ][: 2 * _MOST_SUBJECTS]
        formula = formulas.average if "average" in self.cues else formulas.total
        for size in range(2, min(len(parts), _MOST_PARTS) + 1):
            for chosen in combinations(parts, size):
                if not all(_can_be_added(*pair) for pair in combinations(chosen, 2)):
                    continue
                own_words = any(
                    claimed.terms.keys()
                    & own.terms.keys() - set.intersection(*(set(s.terms) for s in chosen))
                    for own in chosen
                )
                is_all = (
                    size == len(parts)
                    and claimed.summed
                    and not own_words
                    and len({frozenset(s["metric"]) for s in chosen}) == 1
                )
                if is_all or self._names_each(chosen):
                    are_whole = all(
                        self._rivals.fit(own).is_whole for own in chosen
                    ) and self.explains(chosen)
                    yield Derivation(
                        formula(size),
                        chosen,
                        are_whole and size == len(parts) and bool(self.cues & {"sum", "average"}),
                    )

    def _remainders(self) -> Iterator[Derivation]:
        """ "Excluding $5 of aid, EBITDA was $124", from "EBITDA was $129, which included $5 of aid"."""
        claimed = self.claimed
        if claimed.role != "level" or claimed.fact.kind == "percent" or not _leaves_out(claimed):
            return
        named = ledger(claimed.document)[claimed.sentence].terms | claimed.frame_terms.keys()
        for whole in self.subjects:
            beside = (
                self.subjects
                if whole.mention.cell
                else ledger(whole.document)[whole.sentence].near(whole)
            )
            for part in (
                beside
                if not _leaves_out(whole)
                and not claimed["metric"].keys().isdisjoint(whole["metric"])
                else ()
            ):
                if (
                    _are_of_one_time(whole, part)
                    and part.fact.unit == whole.fact.unit
                    and whole["share"].keys() == part["share"].keys()
                    and not named.isdisjoint(part.terms.keys() - whole.terms.keys())
                    and self._is_allowed(part)
                ):
                    # A charge had lowered the earnings, so to leave it out raises them.
                    is_a_cost = ("expense" in part["metric"]) and "expense" not in whole["metric"]
                    yield Derivation(
                        formulas.total(2) if is_a_cost else formulas.LESS, (whole, part)
                    )


def _are_of_one_time(one: Statement, other: Statement) -> bool:
    if one is other or one.slots is other.slots or one.is_a_forecast != other.is_a_forecast:
        return False
    if one.mention.cell and other.mention.cell:
        return end_of(one) == end_of(other) and not clash(one, other, "length")
    is_earlier = (
        one.role == "base" or bool(one["shift"]),
        other.role == "base" or bool(other["shift"]),
    )
    return is_earlier[0] == is_earlier[1] and not any(clash(one, other, slot) for slot in PERIOD)


def _can_be_added(one: Statement, other: Statement) -> bool:
    """Not a loss and a profit, a total and an amount per share, or two ways to count one thing."""
    alike = all(
        ("loss" in s["sign"], bool(s["share"])) == ("loss" in one["sign"], bool(one["share"]))
        for s in (other,)
    )
    is_a_row = bool(one.mention.cell and other.mention.cell)
    return _are_of_one_time(one, other) and (
        is_a_row
        or (
            alike
            and one.fact.unit == other.fact.unit
            and not any(clash(one, other, slot) for slot in ("basis", "level"))
        )
    )


def _leaves_out(statement: Statement) -> bool:
    document = statement.document
    start, end = map(document.wording.word_at, document.sentences[statement.sentence])
    asked = words(document.title) if document.place == "claim" else []
    return not exclusions().isdisjoint([*document.wording.words[start:end], *asked])
