"""How an answer's citations and facts stand to a question's gold."""

from collections.abc import Iterable, Iterator
from itertools import chain

from lastro._errors import InputError
from lastro.checks.quotes.location import locate
from lastro.documents.document import Document
from lastro.experiments.answers import Answer
from lastro.experiments.questions.evidence import sentences_giving
from lastro.facts.compare import compare
from lastro.facts.types import Fact, Quantity
from lastro.files.questions import QuestionRow
from lastro.results.types import Citation, Span

Place = tuple[int, int]


def listed_sentences(question: QuestionRow, document: Document) -> Iterator[Place]:
    """Yield the span of each sentence that the question cites, or raise if one is absent."""
    for quote in question.citations:
        location = locate(Document(quote, "citation"), document)
        if location is None:
            raise InputError("run.citation_not_in_source", citation=quote[:80])
        for span in location.spans():
            yield from _sentences_under(span, document)


def gold_sentences(question: QuestionRow, document: Document) -> set[str]:
    """Return the words of the sentences that the question lists, or else that give its gold."""
    places = list(listed_sentences(question, document))
    return {
        _words(document, place) for place in places or sentences_giving(document, question.gold)
    }


def sentences_cited(
    citations: Iterable[Citation], golds: set[str], question: QuestionRow, document: Document
) -> tuple[int, int]:
    """How many gold sentences are cited, and how many sentences. A false quote counts as one.

    The header of a gold row that is cited is not counted, since the row is unclear without it.
    """
    right: set[str] = set()
    cited: set[str] = set()
    headers: set[str] = set()
    for citation in citations:
        if not citation.located:
            cited.add(f"?{citation.text}")
        for span in citation.located:
            for start, end in _sentences_under(span, document):
                words = _words(document, (start, end))
                part = document.text[max(start, span.start) : min(end, span.end)]
                cited.add(words)
                fragment = Document(part, fallback=document.scan.language)
                if words in golds and (
                    2 * len(part) >= end - start or sentences_giving(fragment, question.gold)
                ):
                    right.add(words)
                    headers.update(_header_of((start, end), document))
    return len(right), len(cited - (headers - golds))


def _header_of(place: Place, document: Document) -> Iterator[str]:
    """The words of each line that heads a table's row: its columns' labels and its sections."""
    if not (table := document.block_at(place[0]).table):
        return
    for row in table.rows:
        if row.start < place[1] and place[0] < row.end:
            cells = (*row.corner, *row.sections, *chain.from_iterable(row.header))
            for cell in cells:
                yield _words(document, document.sentence_at(cell.start))
            yield ""  # The rule under a Markdown header has no words.


def claim_f1(answer: Answer) -> float:
    """F1 of the claims' facts against the gold's. A gold with none is right or wrong."""
    golds, facts = answer.gold_facts, answer.facts
    if not golds:
        return float(answer.is_correct)
    precise = sum(any(_is_the_same(fact, gold) for gold in golds) for fact in facts)
    recalled = sum(any(_is_the_same(fact, gold) for fact in facts) for gold in golds)
    if not precise:
        return 0.0
    precision, recall = precise / len(facts), recalled / len(golds)
    return 2 * precision * recall / (precision + recall)


def _is_the_same(fact: Fact, gold: Fact) -> bool:
    """As in the paper, a quantity is its type, value and unit: no rounding, and no hedge."""
    if isinstance(fact, Quantity):
        if gold.kind == "number" and not gold.unit:  # A spreadsheet's 1.74 names no currency.
            return fact.value == gold.value
        return (fact.kind, fact.value, fact.unit) == (gold.kind, gold.value, gold.unit)
    return compare(fact, gold).agreement in ("identical", "other_form")


def _sentences_under(span: Span, document: Document) -> list[Place]:
    return [
        (start, end) for start, end in document.sentences if start < span.end and span.start < end
    ]


def _words(document: Document, place: Place) -> str:
    wording = document.wording
    return " ".join(wording.words[wording.word_at(place[0]) : wording.word_at(place[1])])
