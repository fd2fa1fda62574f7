from lastro.report.cards import highlighted
from lastro.report.claim_cards import claim_card
from lastro.report.words import Words
from lastro.results.types import Finding, Result, Span

SOURCE = "The tax is due. The appellant says it is not. So ordered."


def span(text, **more):
    start = SOURCE.index(text)
    return Span("source", start, start + len(text), text, "REsp 1", part="text", **more)


def test_a_judges_evidence_and_score_and_the_part_of_the_decision_are_shown():
    sentences = span("The tax is due.", section="opinion"), span("So ordered.", section="ruling")
    claim = Span("claim", 0, 14, "No tax is due.")
    finding = Finding("contradicted", "claim_source", "…", claim, sentences[0], sentences=sentences)
    result = Result(
        id=1,
        key="1#1",
        claim=claim.text,
        verdict="unsupported",
        findings=(finding,),
        passages=(span(SOURCE),),
        meaning="contradicted",
        score=0.031,
    )
    card = claim_card(Words("en"), result)
    (passage,) = card.right
    assert passage.heading == "REsp 1 · the court's reasoning · ruling"
    marks = [piece for piece in passage.pieces if piece.mark]
    assert marks == [("The tax is due.", "fault"), ("So ordered.", "quoted")]
    assert card.remarks[-1].note.startswith("contradicted (support 0.03")


def test_a_very_long_text_keeps_what_stands_beside_its_highlight():
    text = "a" * 50_000 + " before $7 after " + "z" * 50_000
    before, marked, after = highlighted(text, [(50_008, 50_010, "fault")])
    assert (before.text[-7:], marked.text, after.text[:6]) == ("before ", "$7", " after")
    assert len(before.text + after.text) < 7000
