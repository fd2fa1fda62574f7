"""The claim–citation and claim–source relations: align each fact of a claim, or else derive it."""

from collections.abc import Iterable, Sequence
from itertools import chain

from lastro._cached import cached
from lastro.checks.arithmetic.derivation import Deriver
from lastro.checks.arithmetic.shown import ShownWorking
from lastro.checks.statements import dates
from lastro.checks.statements.alignment import Alignment, align, align_one
from lastro.checks.statements.directions import SIGNED
from lastro.checks.statements.mismatches import Mismatch
from lastro.checks.statements.pairing import SAME_PLACE, SLIPS, Candidates, Pairing, pair
from lastro.checks.statements.periods import timing
from lastro.checks.statements.rivals import Rivals
from lastro.checks.statements.unwritten import unwritten
from lastro.documents.document import Document
from lastro.facts.references.types import Reference
from lastro.facts.types import Fact, Moment, Quantity
from lastro.reading.ledger import statement_of
from lastro.reading.mentions import Mention
from lastro.reading.pools import Pool, pool_of
from lastro.reading.series import earlier_than
from lastro.reading.statements import Statement
from lastro.reading.tokens import BASE_PERIOD, PERIOD, as_a_period
from lastro.results.accounts import Accounts
from lastro.results.decide import Policy
from lastro.results.messages import excerpt
from lastro.results.types import FindingKind, Relation

# Among more figures of a kind than this, a rounded one with nothing else in common may be chance.
_FEW_FIGURES = 12
_MOST_COUNTERPARTS = 12
# Against a figure that the source states, it takes so many digits to show that one was computed.
_TELLING_DIGITS = 3


class FactCheck:
    """Checks facts against `cited`, the facts of a claim's citations, and then its `sources`.

    With `cited` None there is no citation. `asked` are the question's facts.
    """

    def __init__(
        self,
        sources: Sequence[Document],
        cited: Sequence[Mention] | None,
        policy: Policy,
        asked: Sequence[Mention] = (),
        working: ShownWorking | None = None,
    ) -> None:
        self._sources, self._policy, self._asked, self._working = sources, policy, asked, working
        self._cited = None if cited is None else Pool(cited)
        self._relation: Relation = "claim_source" if cited is None else "claim_citation"
        self._rivals: dict[Mention, Rivals | None] = {}
        self.accounts = Accounts("fact")
        # Each claimed fact whose value was found, with every place that has it, the best first.
        self.found: dict[Mention, list[Pairing]] = {}
        # The periods and dates that were compared as the slots of a figure.
        self._settled: set[Fact | None] = set()

    def run(self, claimed: Sequence[Mention]) -> Accounts:
        """An account of each fact. Figures come first, as they settle the periods that date them."""
        claimed = [m for m in claimed if not as_a_period(m.document, m.fact)]
        periods = [m for m in claimed if m.fact.kind == "period"]
        others = sorted(
            (m for m in claimed if m.fact.kind != "period"), key=lambda m: m.fact.kind == "date"
        )
        found = {mention: Candidates(mention, self._shortlist(mention)) for mention in others}
        # For each fact of the evidence, the claimed facts that it backs best.
        takers: dict[Mention, list[Pairing]] = {}
        for best in filter(None, (candidates.best for candidates in found.values())):
            takers.setdefault(best.evidence, []).append(best)
        for mention in others:
            if mention.fact not in self._settled:
                self._check(mention, found[mention], takers)
        if not self._policy.brief:
            self._check_periods([m for m in periods if not m.is_about_the_answer()])
        return self.accounts

    def _shortlist(self, claimed: Mention) -> Iterable[Mention]:
        return self._cited.shortlist(claimed) if self._cited else self._in_the_sources(claimed)

    def _in_the_sources(self, claimed: Mention) -> Iterable[Mention]:
        return chain.from_iterable(pool_of(source).shortlist(claimed) for source in self._sources)

    def _rivals_of(self, claimed: Mention) -> Rivals | None:
        if claimed not in self._rivals:
            statement = statement_of(claimed)
            self._rivals[claimed] = (
                Rivals(statement, self._sources or self._quotes) if statement else None
            )
        return self._rivals[claimed]

    @cached
    def _quotes(self) -> list[Document]:
        return list(dict.fromkeys(m.document for m in self._cited.facts)) if self._cited else []

    def _check(
        self, claimed: Mention, candidates: Candidates, takers: dict[Mention, list[Pairing]]
    ) -> None:
        best, rival = candidates.best, None
        is_shared = best and any(
            o.likeness > best.likeness for o in takers[best.evidence] if o is not best
        )
        if not best or best.is_loose or is_shared:
            rival = self._counterpart(claimed, candidates.misstated(takers))
        if best and best.is_loose and self._cited:
            # The figure itself, in its own words, further on: the cited one agrees by chance.
            exact = self._beyond_the_citation(claimed)
            best = None if exact and not exact.is_loose and exact.fits_far_better(best) else best
        if best and not (rival and rival.fits_far_better(best)):
            if not claimed.doubtful:
                self._align(claimed, candidates)
        elif not self._compute(claimed):
            self._account_for_its_absence(claimed, rival, candidates)

    def _counterpart(self, claimed: Mention, misstated: list[Pairing]) -> Pairing | None:
        """The fact likeliest to have been misstated. Of a table's row, it is the claim's column."""
        rivals = self._rivals_of(claimed) if any(own.evidence.cell for own in misstated) else None
        if not rivals:
            return next(iter(misstated), None)
        listed = {own.evidence for own in misstated}
        cells = (
            s.mention for s in rivals.ranked[: 4 * _MOST_COUNTERPARTS] if s.mention not in listed
        )
        allowed = (m for m in cells if not self._cited or m in self._cited.members)
        pairings = [*misstated[:_MOST_COUNTERPARTS], *Candidates(claimed, allowed).differing]

        def merit(own: Pairing) -> float:
            other = statement_of(own.evidence)
            if not other or own.comparison.reason == "scale":
                return own.likeness + (own.comparison.reason == "scale")
            agreement = timing(rivals.claimed, other).agreement
            lateness = {
                "same": 0.2,
                "silent": -0.1 * bool(earlier_than(other)),
                "ambiguous": 0,
            }.get(agreement, -SAME_PLACE)
            return own.likeness + lateness - 2 * SAME_PLACE * (not rivals.could_replace(other))

        return max(pairings, key=merit)

    def _align(self, claimed: Mention, candidates: Candidates) -> None:
        aligned = align(candidates.agreeing, self._rivals_of(claimed))
        pairing, evidence = aligned.pairing, aligned.pairing.evidence
        by_chance = (
            pairing.is_loose and pairing.likeness <= 0 and len(candidates.differing) > _FEW_FIGURES
        )
        is_elsewhere = any(
            own.key not in ("differs", "denied", "bound") for own in aligned.mismatches
        )
        if (is_elsewhere or (pairing.is_loose and pairing.likeness < SAME_PLACE)) and self._compute(
            claimed, aligned
        ):
            return
        if by_chance and not aligned.mismatches:
            self._note("unconfirmed", claimed, evidence, "near_figure")
            return
        self.found[claimed] = [pairing, *(own for own in candidates.agreeing if own is not pairing)]
        self._settle(claimed, statement_of(evidence), bool(aligned.mismatches))
        if aligned.mismatches:
            self._report(claimed, aligned)
            return
        self.accounts.back(
            self._relation,
            claimed.span(),
            [evidence.span()],
            bound=isinstance(claimed.fact, Quantity),
        )
        if claimed.fact.kind == "date" and not evidence.cell:
            places = [
                own.evidence for own in Candidates(claimed, self._in_the_sources(claimed)).agreeing
            ]
            if other := dates.in_anothers_place(claimed, places):
                self._note("unconfirmed", claimed, other, "in_anothers_place")
        reason = pairing.comparison.reason
        if reason in ("rounded", "within_bound"):
            self._note("rounded", claimed, evidence, reason)
        elif pairing.comparison.agreement != "identical":
            key = (
                "less_specific"
                if reason == "detail_unstated"
                else None
                if evidence.cell
                else reason
            )
            self._note("other_form", claimed, evidence, key)

    def _settle(self, claimed: Mention, evidence: Statement | None, is_at_fault: bool) -> None:
        """A cell's header has had its say on the claim's dates, however the two spell them."""
        statement = statement_of(claimed)
        if statement and evidence and evidence.mention.cell and evidence.has(("year", "part")):
            is_judged = is_at_fault or timing(statement, evidence).agreement == "same"
            self._settled.update(token.fact for token in statement.tokens(PERIOD) if is_judged)
            if not evidence["month"]:
                self._settled.update(
                    t.fact
                    for t in statement.near
                    if t.slot == "year" and t.value in evidence["year"]
                )

    def _note(self, kind: FindingKind, claimed: Mention, found: Mention, key: str | None) -> None:
        self.accounts.add(kind, self._relation, claimed.span(), found.span(), key=key)

    def _report(self, claimed: Mention, aligned: Alignment) -> None:
        best = aligned.pairing
        other = self._beyond_the_citation(claimed) if aligned.is_a_fault and self._cited else None
        if (
            other
            and other.likeness > best.likeness
            and not align_one(other, self._rivals_of(claimed)).mismatches
        ):
            self._note("uncited", claimed, other.evidence, None)
            return
        self.accounts.back(self._relation, claimed.span(), [best.evidence.span()], bound=True)
        # A brief's sentence may speak of the case at hand, in words that the precedent lacks.
        is_sure = not self._policy.brief or best.likeness >= SAME_PLACE
        for mismatch in aligned.mismatches:
            self._add(claimed, best.evidence, mismatch if is_sure else mismatch.as_a_doubt())

    def _add(self, claimed: Mention, holder: Mention, mismatch: Mismatch) -> None:
        kind, key, said, found, instead, lent = mismatch
        # The figures of one group share their subject, and so its fault.
        if any((own.kind, own.span) == (kind, said) for own in self.accounts[-16:]):
            return
        values: dict[str, object] = {
            "figure": claimed.span(),
            "instead": instead.span() if instead else "",
        }
        if (
            instead
            and instead.mention.cell
            and holder.cell
            and key in ("other_cell", "period_of_another", "other_period")
        ):
            found, own = instead.span(), holder.span()
            key = "other_row" if own.row != found.row else "other_column"
            values |= {
                name: excerpt(text or "")
                for name, text in (
                    ("row", own.row),
                    ("column", own.column),
                    ("right_row", found.row),
                    ("right_column", found.column),
                )
            }
        elif key == "period_of_another" and instead:
            found = instead.span()
        if lent:
            values["said"] = excerpt(lent)
        self.accounts.add(
            kind,
            self._relation,
            said,
            found,
            key=key,
            verbal=kind == "unconfirmed"
            and not claimed.document.facts_touching(said.start, said.end),
            **values,
        )

    def _deriver(self, claimed: Mention) -> Deriver | None:
        rivals, cited = self._rivals_of(claimed), self._cited
        if claimed not in self._derivers and rivals:
            self._derivers[claimed] = Deriver(
                rivals, lambda own: not cited or own.mention in cited.members, self._relation
            )
        return self._derivers.get(claimed)

    @cached
    def _derivers(self) -> dict[Mention, Deriver]:
        return {}

    def _compute(self, claimed: Mention, aligned: Alignment | None = None) -> bool:
        """Whether the answer's own working gives the figure, or it follows from the evidence."""
        step = (
            self._working.step_for(claimed.fact)
            if self._working and isinstance(claimed.fact, Quantity)
            else None
        )
        if step and step.is_sound:
            self.accounts.back(
                self._relation, claimed.span(), step.backing or [step.span], bound=True
            )
        elif step:
            self.accounts.add("unconfirmed", self._relation, claimed.span(), key="rests_on_a_step")
        deriver = None if step else self._deriver(claimed)
        accounts = deriver.derive() if deriver else []
        # A figure that the source writes gives way only to a formula that plainly yields it.
        if (
            aligned
            and deriver
            and accounts
            and not (aligned.mismatches and deriver.is_plain)
            and (aligned.is_a_fault or accounts[-1].status != "backed")
        ):
            return False
        if (
            accounts
            and (statement := statement_of(claimed))
            and accounts[0].operands[0].row is not None
        ):
            self._settled.update(token.fact for token in statement.tokens(PERIOD | BASE_PERIOD))
        self.accounts += accounts
        return bool(step or accounts)

    def _beyond_the_citation(self, claimed: Mention) -> Pairing | None:
        assert self._cited
        return Candidates(
            claimed, [m for m in self._in_the_sources(claimed) if m not in self._cited.members]
        ).best

    def _account_for_its_absence(
        self, claimed: Mention, rival: Pairing | None, candidates: Candidates
    ) -> None:
        """The evidence lacks the fact. It may be uncited, misstated, computed or given in words."""
        if self._cited:
            elsewhere = self._beyond_the_citation(claimed)
            counts = (
                elsewhere
                and (elsewhere.likeness > 0 or not elsewhere.is_loose)
                and not (claimed.doubtful or claimed.is_about_the_answer())
            )
            if elsewhere and counts and (not rival or elsewhere.likeness >= rival.likeness):
                self._note("uncited", claimed, elsewhere.evidence, None)
                return
            rival = (
                rival if rival and (rival.likeness > 0 or len(candidates.differing) == 1) else None
            )
        elif rival:
            # The more figures there are, the likelier that one shares a word or two by chance.
            needed = SAME_PLACE * min(1.5, len(candidates.differing) / 6)
            needed = min(needed, SAME_PLACE / 2) if rival.evidence.cell else needed
            if self._policy.brief:
                needed = max(needed, SAME_PLACE if claimed.fact.unit else 2 * SAME_PLACE)
            rival = rival if rival.likeness >= needed else None
        if outflow := _without_its_sign(claimed, candidates):
            self._note("unconfirmed", claimed, outflow.evidence, "sign_unsaid")
            return
        is_stated_otherwise = rival is not None and self._states_otherwise(claimed, rival)
        if not (is_stated_otherwise or self._policy.brief) and (
            same := self._of_its_very_subject(claimed)
        ):
            is_a_slip = rival and rival.comparison.reason in SLIPS
            rival, is_stated_otherwise = rival if is_a_slip else same, True
        if (
            not is_stated_otherwise
            and Candidates(claimed, self._asked).best
            or self._is_the_premise(claimed)
        ):
            return
        deriver = self._deriver(claimed)
        is_a_slip = (
            rival is not None
            and rival.comparison.reason in SLIPS - {"precision", "bound"}
            and rival.likeness >= SAME_PLACE
        )
        computed = None if is_a_slip or not deriver else deriver.refute()
        if is_stated_otherwise and computed and not (rival and rival.evidence.cell):
            computed = None
        if deriver and not (computed or is_a_slip):
            computed = (
                deriver.from_its_neighbours(_TELLING_DIGITS)
                if is_stated_otherwise
                else deriver.doubt()
            )
        if computed:
            self.accounts.append(computed)
        else:
            self._accuse(claimed, rival)

    def _of_its_very_subject(self, claimed: Mention) -> Pairing | None:
        """Another figure that the prose gives for just the claim's subject, role and period."""
        rivals = self._rivals_of(claimed)
        mine = rivals.claimed if rivals else None
        for other in (
            rivals.ranked[: 4 * _MOST_COUNTERPARTS] if rivals and mine and mine.terms else ()
        ):
            assert rivals and mine
            is_allowed = not other.mention.cell and (
                not self._cited or other.mention in self._cited.members
            )
            is_alike = (
                other.terms.keys() == mine.terms.keys()
                and other.fact.unit == mine.fact.unit
                and (other.role == "base") == (mine.role == "base")
            )
            if (
                is_allowed
                and is_alike
                and rivals.could_replace(other)
                and timing(mine, other).is_possible
            ):
                return pair(claimed, other.mention)
        return None

    def _is_the_premise(self, claimed: Mention) -> bool:
        """Whether the claim repeats the question's figure only to deny it or to measure against it."""
        statement = statement_of(claimed)
        is_no_assertion = statement and (
            "not" in statement["mark"] or statement.fact.bound or statement.role == "base"
        )
        return bool(is_no_assertion and Candidates(claimed, self._asked).best)

    def _states_otherwise(self, claimed: Mention, rival: Pairing) -> bool:
        """Whether a differing fact is said of the claim's very subject, period and role."""
        rivals, other = self._rivals_of(claimed), statement_of(rival.evidence)
        if not rivals or not other:
            return rival.likeness >= SAME_PLACE
        mine = rivals.claimed
        if mine.fact.kind != other.fact.kind and (
            not other.mention.cell or "percent" in (mine.fact.kind, other.fact.kind)
        ):
            return False
        if other.mention.cell:
            deriver = self._deriver(claimed)
            return (
                bool(deriver)
                and rivals.fit(other).is_whole
                and deriver.may_be_read_from(other)
                and timing(mine, other).is_possible
            )
        is_alike = rival.likeness >= SAME_PLACE or (
            mine.terms and mine.terms.keys() <= other.loose_terms
        )
        return bool(is_alike) and rivals.could_replace(other) and timing(mine, other).is_possible

    def _accuse(self, claimed: Mention, rival: Pairing | None) -> None:
        is_harmless = not rival and (self._policy.brief or claimed.is_about_the_answer())
        cited = self._cited.facts if self._cited else None
        if not is_harmless and (doubt := unwritten(claimed, rival, cited, self._sources)):
            self.accounts.add(
                "unconfirmed", self._relation, claimed.span(), doubt.found, key=doubt.key
            )
            return
        # "Cut by half" is the size of a change, and misstates neither of its ends.
        end = statement_of(rival.evidence) if rival and claimed.doubtful else None
        if end and end.role in ("base", "end"):
            return
        if getattr(claimed.fact, "check_fails", None):
            self.accounts.add("invalid_identifier", "claim_source", claimed.span())
        if rival:
            reason, found = rival.comparison.reason, rival.evidence.span()
            kind: FindingKind = (
                "wrong_unit" if reason in ("scale", "currency", "unit") else "wrong_value"
            )
            kind = "wrong_reference" if isinstance(claimed.fact, Reference) else kind
            key = (
                reason
                if reason in ("precision", "bound")
                else "differs"
                if found.row is None
                else "cell_differs"
            )
            self.accounts.add(
                kind,
                self._relation,
                claimed.span(),
                found,
                key=key,
                row=excerpt(found.row or ""),
                column=excerpt(found.column or ""),
            )
        elif claimed.doubtful or is_harmless:
            if claimed.fact.unit:
                self.accounts.add("unconfirmed", "claim_source", claimed.span(), key="missing_fact")
        elif self._sources:
            self.accounts.add("missing_fact", "claim_source", claimed.span())
        else:
            self.accounts.add("unconfirmed", "claim_source", claimed.span(), key="not_in_citation")

    def _check_periods(self, periods: Sequence[Mention]) -> None:
        """A period that the evidence has backs the claim, and another in its place is a fault."""
        judged = {own.span for own in self.accounts if own.kind} if periods else set()
        claimed = dates.distinct(periods)
        cited = dates.distinct(self._cited.facts) if self._cited and periods else None
        looks_back = (
            any(
                earlier_than(s) or s["shift"]
                for own in self.found.values()
                if (s := statement_of(own[0].evidence))
            )
            if periods
            else False
        )
        for period in periods:
            if period.fact in self._settled or period.span() in judged:
                continue
            settings = [self._cited.facts] if self._cited else self._settings(period)
            named = chain.from_iterable(settings) if cited is None else cited
            agreeing = [m for m in named if dates.agrees(period, m)]
            others = (
                [] if agreeing else [dates.in_its_place(period, claimed, own) for own in settings]
            )
            if (
                agreeing
                and isinstance(period.fact, Moment)
                and period.fact.year
                and self._may_rest_on_a_year(period)
            ):
                self.accounts.back(self._relation, period.span(), [agreeing[0].span()])
            if others and all(others) and others[0]:
                self._note("wrong_period", period, others[0], "differs")
            elif not dates.gives_the_year(period, agreeing):
                self._doubt_if_foreign(period, bool(looks_back))
        for date, places in self.found.items():
            if date.fact.kind == "date" and not dates.gives_the_year(
                date, (own.evidence for own in places)
            ):
                self._doubt_if_foreign(date, False)

    def _may_rest_on_a_year(self, period: Mention) -> bool:
        """A claim whose figures were set aside, as the question's, is not borne out by its year."""
        return not any(
            isinstance(m.fact, Quantity) and not m.doubtful for m in self._rivals
        ) or any(own.backing for own in self.accounts)

    def _settings(self, period: Mention) -> list[list[Mention]]:
        """The facts of each sentence that the claim may stand on."""
        if not self.found:
            return [] if self.accounts else dates.sentences_like(period, self._sources)
        nearest = min(self.found, key=lambda claimed: abs(claimed.fact.start - period.fact.start))
        return dates.sentences_of(own.evidence for own in self.found[nearest])

    def _doubt_if_foreign(self, period: Mention, looks_back: bool) -> None:
        if dates.is_foreign(period, self._sources, looks_back):
            self.accounts.add("unconfirmed", "claim_source", period.span(), key="period_unnamed")


def _without_its_sign(claimed: Mention, candidates: Candidates) -> Pairing | None:
    """A writer puts a minus on money that goes out, which a speaker leaves unsaid."""
    for own in candidates.differing if claimed.fact.kind == "money" and claimed.fact.value[0] == "-" else ():
        other = statement_of(own.evidence) if own.comparison.reason == "sign" else None
        if other and own.likeness >= SAME_PLACE and not other.has(("direction", "sign")) and SIGNED.isdisjoint(other["metric"]):
            return own
    return None
