"""Write what binding found as findings."""

from lastro.grounding.binding.arithmetic import Derivation
from lastro.grounding.binding.conflicts import Conflict
from lastro.grounding.mentions import Mention
from lastro.results.accounts import Findings, excerpt
from lastro.results.types import Relation

# The figures of one statement share its subject, and so its fault: look this far back for a twin.
_STATEMENT = 8


def write_conflict(
    findings: Findings, relation: Relation, claimed: Mention, conflict: Conflict
) -> None:
    if all((f.kind, f.span) != (conflict.kind, conflict.said) for f in findings[-_STATEMENT:]):
        findings.add(
            conflict.kind,
            relation,
            conflict.said,
            conflict.found,
            key=conflict.key,
            figure=excerpt(claimed.fact.text),
            instead=excerpt(conflict.instead.fact.text) if conflict.instead else "",
        )


def write_derivation(
    findings: Findings, relation: Relation, claimed: Mention, derivation: Derivation
) -> None:
    first, second, *_ = derivation.operands
    working = derivation.working(findings.say("decimal_mark"))
    findings.add("derived", relation, claimed.span(), first.span_to(second), arithmetic=working)
