"""Questions on the authority that a decision gives for a proposition."""

import re
from collections.abc import Iterator
from itertools import islice

from lastro.documents.decisions.outline import OTHER_VOICES
from lastro.experiments.questions.decisions.authorities import GLUED_LETTER, without_appeals
from lastro.experiments.questions.decisions.reading import (
    AskedDecision,
    DecisionFact,
    decision_words,
    one_line,
)
from lastro.experiments.questions.evidence import gives, restates
from lastro.experiments.questions.types import Candidate
from lastro.facts.references.spelling import spell_provision
from lastro.facts.references.types import Case, CourtStatement, Path, Provision
from lastro.facts.types import Fact
from lastro.text.folding import fold

_REFERENCES = ("case", "sumula", "tema", "provision")
_SHORTEST, _LONGEST = 8, 50  # words of a proposition
_MOST_PROPOSITIONS = 20
_LONGEST_SENTENCE = 900  # characters


def grounds(decision: AskedDecision) -> Iterator[Candidate]:
    """Yield a question on each sentence of the court's that ties a proposition to one authority."""
    references = [cited for cited in decision.mentions if cited.fact.kind in _REFERENCES]
    found = ((cited, _proposition(cited)) for cited in references if _gold(cited))
    for cited, proposition in islice(((c, p) for c, p in found if p), _MOST_PROPOSITIONS):
        fact = cited.fact
        if isinstance(fact, Case) and decision.is_its_own(fact):
            continue
        rivals = (o for o in references if o.fact.kind == fact.kind and not gives(o.fact, fact))
        yield decision.ask(
            decision_words()["grounds"][fact.kind],
            _gold(cited),
            cited,
            ambiguous=any(
                restates(sentence, proposition) for sentence in {o.sentence for o in rivals}
            ),
            proposition=proposition,
        )._replace(citations=(cited.sentence,), rank=0)


def _gold(cited: DecisionFact) -> str:
    """Empty for a reference that is not whole."""
    fact = cited.fact
    if isinstance(fact, Provision):
        is_misread = GLUED_LETTER.search(cited.document.text, fact.start, fact.end + 1)
        is_whole = fact.statute and fact.article and not is_misread
        return spell_provision(fact.statute, fact.article, Path()) if is_whole else ""
    if isinstance(fact, Case):
        return without_appeals(fact) if fact.scheme == "class" else ""
    return fact.value if isinstance(fact, CourtStatement) and fact.court and not fact.item else ""


def _proposition(cited: DecisionFact) -> str:
    """What the sentence says besides, if the authority stands apart from it."""
    fact, text = cited
    start, end = cited.span
    if end - start > _LONGEST_SENTENCE or (
        text.outline and text.outline.section(start, end) in OTHER_VOICES
    ):
        return ""
    if any(_is_another(other, fact) for other in text.facts_touching(start, end)):
        return ""
    marked = " ".join(f"{text.text[start : fact.start]}§§{text.text[fact.end : end]}".split())
    patterns = decision_words()["tying"]["case" if isinstance(fact, Case) else "rule"]
    found = next(filter(None, (re.fullmatch(pattern, marked) for pattern in patterns)), None)
    said = one_line(found["said"]) if found else ""
    refers_back = re.search(decision_words()["anaphoric"], fold(said))
    return said if _SHORTEST <= len(said.split()) <= _LONGEST and not refers_back else ""


def _is_another(other: Fact, authority: Fact) -> bool:
    return other.kind == authority.kind and other is not authority
