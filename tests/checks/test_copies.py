import lastro
from lastro.checks.quotes.copies import citation_of
from lastro.documents.document import Document

SENTENCE = "Sales were $1.234 million in the quarter."
SOURCE = f"Good morning. {SENTENCE} Costs fell."


def test_a_source_keeps_what_is_copied_from_it_and_nothing_else():
    source = Document(SOURCE)
    assert citation_of(source, SENTENCE, None, None) is citation_of(source, SENTENCE, None, None)
    other = "Sales were flat."
    assert citation_of(source, other, None, None) is not citation_of(source, other, None, None)


def test_what_a_source_keeps_is_bounded_by_its_length():
    source = Document(SOURCE)
    parts = [SOURCE[:end] for end in range(10, len(SOURCE))]
    kept = [p for p in parts if citation_of(source, p, 0, None) is citation_of(source, p, 0, None)]
    assert 0 < len(kept) < 5


def test_a_result_does_not_depend_on_the_rows_before_it():
    rows = [
        {"claim": claim, "citation": citation, "context": context, "language": language}
        for claim in (SENTENCE, "Sales were $1,234,000.")
        for citation in (SENTENCE, [SENTENCE], ["Costs fell.", SENTENCE])
        for context in (SOURCE, f"It is not true that {SENTENCE}", ["Hello.", SOURCE])
        for language in ("en", "pt")
    ]
    together = list(lastro.check_many(rows))
    for number, (row, result) in enumerate(zip(rows, together, strict=True), 1):
        # Trailing spaces make a source that no earlier row has used.
        context, spaces = row["context"], " " * number
        fresh = context + spaces if isinstance(context, str) else [p + spaces for p in context]
        (alone,) = lastro.check_many([{**row, "context": fresh}])
        assert (alone.verdict, alone.findings) == (result.verdict, result.findings)
        assert alone.citations == result.citations
        assert alone.numeric_evidence == result.numeric_evidence
