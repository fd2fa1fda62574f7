"""A rule's terms and rates. It has few, so any other of the same unit is a misstatement."""

from collections.abc import Sequence

from lastro.checks.statements.pairing import Candidates
from lastro.facts.types import Fact
from lastro.law.theses.restatement import Restatement
from lastro.reading.ledger import ledger
from lastro.reading.mentions import Mention
from lastro.results.accounts import Accounts


def is_a_term_or_rate(fact: Fact) -> bool:
    """Whether it is a percentage or a length of time, such as a rule lays down."""
    return fact.kind == "percent" or (fact.kind == "number" and fact.unit is not None)


def check_figures(
    restatement: Restatement, claimed: Sequence[Mention], accounts: Accounts
) -> list[Mention]:
    """Accuse the terms and rates that the rule gives otherwise. Returns the claim's other facts."""
    source, words = restatement.rule.document, set(restatement.rule.words)
    every = [own for own in ledger(source).mentions if is_a_term_or_rate(own.fact)]
    laid_down = [own for own in every if source.wording.word_at(own.fact.start) in words]
    repeated = {best.evidence for own in claimed if (best := Candidates(own, laid_down).best)}
    rest = []
    for own in claimed:
        candidates = Candidates(own, laid_down)
        is_open = is_a_term_or_rate(own.fact) and not own.doubtful and not candidates.best
        rivals = [
            rival
            for rival in (candidates.misstated(repeated) if is_open else ())
            if rival.evidence.fact.kind == own.fact.kind and rival.comparison.reason != "bound"
        ]
        if not rivals:
            rest.append(own)
            continue
        spans = own.span(), rivals[0].evidence.span()
        if Candidates(own, every).best:
            accounts.add("unconfirmed", "claim_source", *spans, key="law.of_another_part")
        else:
            accounts.add("wrong_value", "claim_source", *spans, key="differs")
    return rest
