"""What every question must pass, whoever worded it."""

from lastro.documents.document import Document
from lastro.experiments.questions.evidence import (
    answer_facts,
    mentions_giving,
    read_gold,
    sentences_giving,
)
from lastro.experiments.questions.types import Bearing, Candidate, Fault, Source
from lastro.reading.ledger import ledger


def gives_away(question: str, gold: str, language: str) -> bool:
    return bool(sentences_giving(Document(question, language=language), gold))


def citations_or_fault(candidate: Candidate, source: Source) -> tuple[str, ...] | Fault:
    if candidate.ambiguous:
        return "ambiguous"
    if gives_away(candidate.question, candidate.gold, source.texts[0].scan.language):
        return "gives_away"
    if candidate.citations:
        return candidate.citations
    bearings: dict[str, Bearing] = {}
    for document in source.texts:
        wanted = answer_facts(read_gold(candidate.gold, document))
        for start, end in sentences_giving(document, candidate.gold):
            held = mentions_giving(ledger(document).between(start, end), wanted)
            if bearings.get(sentence := document.text[start:end]) != "same":
                bearings[sentence] = candidate.bearing(held)
    # Out of its sentence, the gold reads as something else.
    if candidate.sentence not in bearings:
        return "unreadable"
    # The same figure said of something else would be a wrong citation, and a lucky guess.
    if "unclear" in bearings.values():
        return "coincides"
    return tuple(sentence for sentence, bearing in bearings.items() if bearing == "same")
