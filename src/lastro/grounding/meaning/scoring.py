"""Turn an entailment model's chances into a ruling."""

from lastro.grounding.meaning.types import Question, Ruling


def weigh(question: Question, entailment: float, contradiction: float) -> Ruling:
    evidence = tuple(excerpt.span for excerpt in question.evidence)
    score = round(entailment, 3)
    if score >= 0.6:
        return Ruling("backed", score, evidence)
    if score > 0.4:
        return Ruling("unsure", score, evidence)
    return Ruling("contradicted" if contradiction > 0.7 else "not_entailed", score, evidence)
