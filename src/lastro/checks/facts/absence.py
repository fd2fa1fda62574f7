"""A fact that the evidence lacks may be uncited, misstated, computed or given in words."""

from lastro.checks.arithmetic.doubts import (
    from_a_change_in_the_source,
    from_its_neighbours,
    looks_computed,
)
from lastro.checks.facts.evidence import FactCheck
from lastro.checks.statements.directions import SIGNED
from lastro.checks.statements.pairing import SAME_PLACE, SLIPS, Candidates, Pairing, pair
from lastro.checks.statements.timing import timing
from lastro.checks.statements.unwritten import unwritten
from lastro.facts.references.types import Reference
from lastro.reading.factuality import governing
from lastro.reading.ledger import statement_of
from lastro.reading.mentions import Mention
from lastro.reading.series import earlier_than
from lastro.results.accounts import Account
from lastro.results.messages import excerpt
from lastro.results.types import FindingKind
from lastro.text.terms import terms

_MOST_COUNTERPARTS = 12
# Against a figure that the source states, it takes so many digits to show that one was computed.
_TELLING_DIGITS = 3


def _without_its_sign(claimed: Mention, candidates: Candidates) -> Pairing | None:
    """The same sum with no minus, which a speaker leaves off money that goes out."""
    if claimed.fact.kind != "money" or not claimed.fact.value.startswith("-"):
        return None
    for own in candidates.differing:
        other = statement_of(own.evidence) if own.comparison.reason == "sign" else None
        if (
            other
            and own.likeness >= SAME_PLACE
            and not other.has(("direction", "sign"))
            and SIGNED.isdisjoint(other["metric"])
        ):
            return own
    return None


def counterpart(check: FactCheck, claimed: Mention, misstated: list[Pairing]) -> Pairing | None:
    """The fact likeliest to have been misstated. Of a table's row, it is the claim's column."""
    rivals = check.rivals_of(claimed) if any(own.evidence.cell for own in misstated) else None
    if not rivals:
        return next(iter(misstated), None)
    listed = {own.evidence for own in misstated}
    cells = (s.mention for s in rivals.ranked[: 4 * _MOST_COUNTERPARTS] if s.mention not in listed)
    allowed = (m for m in cells if not check.cited or m in check.cited.members)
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


def account_for_its_absence(
    check: FactCheck, claimed: Mention, rival: Pairing | None, candidates: Candidates
) -> None:
    """The evidence lacks the fact. It may be uncited, misstated, computed or given in words."""
    if check.cited:
        elsewhere = check.beyond_the_citation(claimed)
        counts = (
            elsewhere
            and (elsewhere.likeness > 0 or not elsewhere.is_loose)
            and not (claimed.doubtful or claimed.is_about_the_answer())
        )
        if elsewhere and counts and (not rival or elsewhere.likeness >= rival.likeness):
            check.note("uncited", claimed, elsewhere.evidence, None)
            return
        rival = rival if rival and (rival.likeness > 0 or len(candidates.differing) == 1) else None
    elif rival:
        # The more figures there are, the likelier that one shares a word or two by chance.
        needed = SAME_PLACE * min(1.5, len(candidates.differing) / 6)
        needed = min(needed, SAME_PLACE / 2) if rival.evidence.cell else needed
        if check.policy.brief:
            needed = max(needed, SAME_PLACE if claimed.fact.unit else 2 * SAME_PLACE)
        rival = rival if rival.likeness >= needed else None
    if outflow := _without_its_sign(claimed, candidates):
        check.note("unconfirmed", claimed, outflow.evidence, "sign_unsaid")
        return
    is_stated_otherwise = rival is not None and _states_otherwise(check, claimed, rival)
    if not (is_stated_otherwise or check.policy.brief) and (
        same := _of_its_very_subject(check, claimed)
    ):
        is_a_slip = rival and rival.comparison.reason in SLIPS
        rival, is_stated_otherwise = rival if is_a_slip else same, True
    if (not is_stated_otherwise and Candidates(claimed, check.asked).best) or _is_the_premise(
        check, claimed
    ):
        return
    if computed := _as_computed(check, claimed, rival, is_stated_otherwise):
        check.accounts.append(computed)
    else:
        _accuse(check, claimed, rival)


def _as_computed(
    check: FactCheck, claimed: Mention, rival: Pairing | None, is_stated_otherwise: bool
) -> Account | None:
    """A fault or a doubt of arithmetic, unless the figure is plainly its rival miscopied."""
    is_miscopied = (
        rival is not None
        and rival.comparison.reason in SLIPS - {"precision", "bound"}
        and rival.likeness >= SAME_PLACE
    )
    if is_miscopied or not (deriver := check.deriver(claimed)):
        return None
    if not is_stated_otherwise:
        computed = deriver.refute() or looks_computed(deriver)
    else:
        refuted = deriver.refute() if rival and rival.evidence.cell else None
        computed = refuted or from_its_neighbours(deriver, _TELLING_DIGITS)
    return computed or from_a_change_in_the_source(deriver)


def _of_its_very_subject(check: FactCheck, claimed: Mention) -> Pairing | None:
    """Another figure that the prose gives for just the claim's subject, role and period."""
    rivals = check.rivals_of(claimed)
    if not rivals or not (mine := rivals.claimed).terms:
        return None
    for other in rivals.ranked[: 4 * _MOST_COUNTERPARTS]:
        is_cited = not check.cited or other.mention in check.cited.members
        if (
            is_cited
            and not other.mention.cell
            and other.terms.keys() == mine.terms.keys()
            and other.fact.unit == mine.fact.unit
            and (other.role == "base") == (mine.role == "base")
            and rivals.could_replace(other)
            and timing(mine, other).is_possible
        ):
            return pair(claimed, other.mention)
    return None


def _is_the_premise(check: FactCheck, claimed: Mention) -> bool:
    """Whether the claim repeats the question's figure only to deny it or to measure against it."""
    statement = statement_of(claimed)
    is_no_assertion = statement and (
        "not" in statement["mark"] or statement.fact.bound or statement.role == "base"
    )
    return bool(is_no_assertion and Candidates(claimed, check.asked).best)


def _states_otherwise(check: FactCheck, claimed: Mention, rival: Pairing) -> bool:
    """Whether a differing fact is said of the claim's very subject, period and role."""
    rivals, other = check.rivals_of(claimed), statement_of(rival.evidence)
    if not rivals or not other:
        return rival.likeness >= SAME_PLACE
    mine = rivals.claimed
    if mine.fact.kind != other.fact.kind and (
        not other.mention.cell or "percent" in (mine.fact.kind, other.fact.kind)
    ):
        return False
    if other.mention.cell:
        deriver = check.deriver(claimed)
        return (
            deriver is not None
            and rivals.fit(other).is_whole
            and deriver.may_be_read_from(other)
            and timing(mine, other).is_possible
        )
    is_alike = rival.likeness >= SAME_PLACE or (
        mine.terms and mine.terms.keys() <= other.loose_terms
    )
    return bool(is_alike) and rivals.could_replace(other) and timing(mine, other).is_possible


def _is_denied(claimed: Mention) -> bool:
    """Whether a "not" stands just before a figure, with no content word between."""
    statement = statement_of(claimed)
    if not statement or statement.fact.bound or claimed.cell:
        return False
    negation, word = statement["mark"].get("not"), statement.word
    if not negation or "denial" not in governing(word):
        return False
    between = claimed.document.wording.words[negation.last : word.number]
    return negation.last <= word.number and not terms(" ".join(between))


def _accuse(check: FactCheck, claimed: Mention, rival: Pairing | None) -> None:
    if _is_denied(claimed):  # "Not $5 billion" holds if the source gives another figure.
        if not rival:
            check.accounts.add("unconfirmed", "claim_source", claimed.span(), key="missing_fact")
        return
    is_harmless = not rival and (check.policy.brief or claimed.is_about_the_answer())
    cited = check.cited.facts if check.cited else None
    if not is_harmless and (doubt := unwritten(claimed, rival, cited, check.sources)):
        check.accounts.add(
            "unconfirmed", check.relation, claimed.span(), doubt.found, key=doubt.key
        )
        return
    # "Cut by half" is the size of a change, and misstates neither of its ends.
    end = statement_of(rival.evidence) if rival and claimed.doubtful else None
    if end and end.role in ("base", "end"):
        return
    if getattr(claimed.fact, "check_fails", None):
        check.accounts.add("invalid_identifier", "claim_source", claimed.span())
    if rival:
        reason, found = rival.comparison.reason, rival.evidence.span()
        kind: FindingKind = (
            "wrong_unit" if reason in ("scale", "currency", "unit") else "wrong_value"
        )
        kind = "wrong_reference" if isinstance(claimed.fact, Reference) else kind
        key = "differs" if found.row is None else "cell_differs"
        key = reason if reason in ("precision", "bound") else key
        key = "other_rate" if found.text == claimed.fact.text and key == "differs" else key
        check.accounts.add(
            kind,
            check.relation,
            claimed.span(),
            found,
            key=key,
            row=excerpt(found.row or ""),
            column=excerpt(found.column or ""),
        )
    elif claimed.doubtful or is_harmless:
        if claimed.fact.unit:
            check.accounts.add("unconfirmed", "claim_source", claimed.span(), key="missing_fact")
    elif check.sources:
        check.accounts.add("missing_fact", "claim_source", claimed.span())
    else:
        check.accounts.add("unconfirmed", "claim_source", claimed.span(), key="not_in_citation")
