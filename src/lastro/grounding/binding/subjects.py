"""Is the figure said of the same thing? Two measures, or a forecast and a result, are not."""

from lastro.grounding.binding.conflicts import Conflict, akin, clash
from lastro.grounding.binding.owners import owner_conflict
from lastro.grounding.binding.segments import segment_conflict
from lastro.reading.figures import Figure
from lastro.reading.tokens import FACETS, Token

# No amount per share is this large.
_BEYOND_A_SHARE = 100_000


def subject_conflict(claimed: Figure, evidence: Figure) -> Conflict | None:
    return (
        measure_conflict(claimed, evidence)
        or _other_status(claimed, evidence)
        or owner_conflict(claimed, evidence)
        or segment_conflict(claimed, evidence)
    )


def _wrong(claimed: Figure, evidence: Figure, said: Token, found: Token) -> Conflict:
    spans = claimed.name(said), evidence.name(found)
    return Conflict("wrong_subject", "other_subject", *spans)


def measure_conflict(claimed: Figure, evidence: Figure) -> Conflict | None:
    guessed = claimed.guessed | evidence.guessed
    for slot in claimed.slots:
        if slot in FACETS and slot not in guessed and (pair := clash(claimed, evidence, slot)):
            return _wrong(claimed, evidence, *pair)
    counts = claimed.fact.counts or evidence.fact.counts or not claimed.fact.unit
    if counts and "counted" not in guessed and (pair := clash(claimed, evidence, "counted")):
        return _wrong(claimed, evidence, *pair)
    pair = clash(claimed, evidence, "metric")
    if pair and claimed.fact.unit and "metric" not in guessed and not akin(claimed, evidence):
        return _wrong(claimed, evidence, *pair)
    gross, a_share = claimed["level"].get("gross"), evidence["share"].get("per_share")
    if gross and a_share and "share" not in guessed and "gross" not in evidence.loose_terms:
        return _wrong(claimed, evidence, gross, a_share)
    per_share = claimed["share"].get("per_share")
    a_total = not evidence["share"] and abs(evidence.fact.amount) >= _BEYOND_A_SHARE
    if per_share and a_total and "share" not in guessed and claimed.fact.kind == "money":
        return Conflict("wrong_subject", "not_per_share", claimed.span(per_share), evidence.span())
    return None


def _other_status(claimed: Figure, evidence: Figure) -> Conflict | None:
    """Guidance against what happened."""
    if not (claimed["metric"] and evidence["metric"] and claimed["status"] and evidence["status"]):
        return _only_planned(claimed, evidence)
    mine, theirs = claimed["status"], evidence["status"]
    if ("forecast" in mine) == ("forecast" in theirs) or "beaten" in mine or "beaten" in theirs:
        return None
    said, found = (status.get("forecast") or status["actual"] for status in (mine, theirs))
    key = "not_a_forecast" if "forecast" in mine else "a_forecast"
    return Conflict("wrong_subject", key, claimed.span(said), evidence.span(found))


def _only_planned(claimed: Figure, evidence: Figure) -> Conflict | None:
    """ "Closed 25% of its stores", from "we plan to close 25%"."""
    plan = evidence["status"].get("forecast")
    if not plan or "forecast" in claimed["status"]:
        return None
    # The verb stands right after the plan, and the claim has it in the past.
    verbs = (t.value for t in evidence["word"].values() if 0 <= t.first - plan.last <= 1)
    done = next((claimed["weak"][verb] for verb in verbs if verb in claimed["weak"]), None)
    if not done:
        return None
    return Conflict("unconfirmed", "a_forecast", claimed.span(done), evidence.span(plan))
