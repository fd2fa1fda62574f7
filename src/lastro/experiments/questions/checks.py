"""What every question must pass, whoever worded it."""

import re

from lastro.experiments.questions.evidence import sentences_giving
from lastro.experiments.questions.sources import Source
from lastro.experiments.questions.types import Candidate, Fault
from lastro.grounding.document import Document
from lastro.text.folding import fold


def gives_away(question: str, gold: str, language: str) -> bool:
    return bool(sentences_giving(Document(question, language=language), gold))


def citations_or_fault(candidate: Candidate, source: Source) -> tuple[str, ...] | Fault:
    if candidate.ambiguous:
        return "ambiguous"
    if gives_away(candidate.question, candidate.gold, source.texts[0].scan.language):
        return "gives_away"
    citations = dict.fromkeys(
        document.text[start:end]
        for document in source.texts
        for start, end in sentences_giving(document, candidate.gold)
    )
    # Out of its sentence, the gold reads as something else.
    if candidate.sentences[0] not in citations:
        return "unreadable"
    # The same figure said of something else would be a wrong citation, and a lucky guess.
    others = citations.keys() - {*candidate.sentences}
    if not all(re.search(candidate.cue, fold(other)) for other in others):
        return "coincides"
    return tuple(citations)
