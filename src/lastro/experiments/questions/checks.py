"""What every question must pass, whoever worded it."""

from lastro.documents.document import Document
from lastro.experiments.questions.evidence import (
    answer_facts,
    mentions_giving,
    read_gold,
    sentences_giving,
)
from lastro.experiments.questions.types import Candidate, Fault, Relevance, Source
from lastro.reading.ledger import ledger


def gives_away(question: str, gold: str, language: str) -> bool:
    """Whether a question holds its own answer."""
    return bool(sentences_giving(Document(question, language=language), gold))


def citations_or_fault(candidate: Candidate, source: Source) -> tuple[str, ...] | Fault:
    """Return the sentences that answer a candidate, or why it is dropped.

    It is `ambiguous` if the document has another answer, and `gives_away` if the question holds its
    own. It `coincides` if the same value stands, more exactly or of something else, in another
    sentence, and is `unreadable` if the gold reads as something else outside its sentence.
    """
    if candidate.ambiguous:
        return "ambiguous"
    if gives_away(candidate.question, candidate.gold, source.texts[0].scan.language):
        return "gives_away"
    if candidate.citations:
        return candidate.citations
    relevances: dict[str, Relevance] = {}
    for document in source.texts:
        wanted = answer_facts(read_gold(candidate.gold, document))
        for start, end in sentences_giving(document, candidate.gold):
            held = mentions_giving(ledger(document).between(start, end), wanted)
            if relevances.get(sentence := document.text[start:end]) != "same":
                relevances[sentence] = candidate.relevance(held)
    # Out of its sentence, the gold reads as something else.
    if candidate.sentence not in relevances:
        return "unreadable"
    # The same figure said of something else would be a wrong citation, and a lucky guess.
    if "unclear" in relevances.values():
        return "coincides"
    return tuple(sentence for sentence, relevance in relevances.items() if relevance == "same")
