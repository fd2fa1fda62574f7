"""The first stage: what to ask a judge about a claim that the rules have left open."""

from functools import partial

from lastro.checks.meaning.figures import respellings, with_its_periods
from lastro.checks.meaning.selection import Place, Selection
from lastro.checks.meaning.statements import statements
from lastro.checks.meaning.types import Pending, Point, Question
from lastro.documents.document import Document
from lastro.documents.passages import surroundings
from lastro.engine.claim_check import ClaimCheck
from lastro.law.decisions.voices import doubt_other_voices, is_anothers
from lastro.results.accounts import Account, Accounts
from lastro.results.types import Relation, Result, Span
from lastro.text.abstention import read_stance
from lastro.text.folding import fold
from lastro.text.language import detect_language
from lastro.text.terms import terms

# With fewer content words, a brief's sentence only brings in its citation.
_FEWEST_TERMS_OF_A_THESIS = 4


def pending(check: ClaimCheck, result: Result, room: int) -> Pending:
    """`room` is how many characters of evidence the judge takes."""
    if result.verdict not in ("matched", "unverified") or check.quote_unsearched:
        return Pending(result)
    in_a_brief = check.claim.is_of_a_brief
    aside = [*read_stance(check.claim.text).declines, *check.claim.aside]
    edits = [*((start, end, " ") for start, end in aside), *respellings(check.text, result)]
    points = [
        _point(check, span, statement, room)
        for span, statement in statements(check.text, edits)
        if not in_a_brief or len(terms(statement)) >= _FEWEST_TERMS_OF_A_THESIS
    ]
    if not points or not all(point.cited or point.sourced for point in points):
        return Pending(result)
    asked = (question for p in points for question in (p.cited, p.sourced) if question)
    spans = [excerpt.span for question in asked for excerpt in question.evidence]
    spans += (p.doubt.evidence for p in points if p.doubt and p.doubt.evidence)
    # No model here does the arithmetic that the rules have done, or reads a row's header.
    lenient = (
        in_a_brief
        or check.needs_its_frame
        or any(finding.kind == "derived" for finding in result.findings)
    )
    passages, accounts = surroundings(spans, check.sources), tuple(check.accounts)
    return Pending(result, tuple(points), passages, lenient, accounts, check.footing, check.policy)


def _point(check: ClaimCheck, span: Span, statement: str, room: int) -> Point:
    # With no source, the quotes are all there is to read.
    texts = check.sources or ([] if check.claim.inline else check.quotes)
    if not texts:
        return Point(None, None)
    selection = Selection(statement, texts, room, partial(is_anothers, check.text))
    languages = {detect_language(fold(statement)), detect_language(texts[0].folded.text)}
    languages.discard(None)
    translated = len(languages) > 1
    language = languages.pop() if len(languages) == 1 else None

    def ask(relation: Relation, places: list[Place]) -> Question | None:
        chosen = selection.among(places, whole=translated or relation == "claim_citation")
        if not chosen:
            return None
        blind = translated and not set(chosen).issuperset(places)
        evidence = selection.excerpts(chosen)
        said = with_its_periods(statement, " ".join(e.text for e in evidence), texts)
        return Question(relation, span, said, evidence, selection.unseen, language, blind)

    if not check.sources:
        return Point(ask("claim_citation", selection.everywhere()), None)
    cited = {place for stretch in _cited(check) for place in selection.touching(*stretch)}
    return Point(
        ask("claim_citation", sorted(cited)),
        ask("claim_source", selection.everywhere()),
        _other_voice(check, selection),
    )


def _cited(check: ClaimCheck) -> list[tuple[Document, int, int]]:
    """A quotation inside prose vouches for its own words only; in a brief, for the thesis."""
    quotes = () if check.claim.inline and not check.claim.is_of_a_brief else check.checked_quotes
    located = [
        (quote.location.source, span.start, span.end)
        for quote in quotes
        if quote.location
        for span in quote.location.spans()
    ]
    return located + [(p, 0, len(p.text)) for p in check.passages if p in check.sources]


def _other_voice(check: ClaimCheck, selection: Selection) -> Account | None:
    accounts = Accounts("record")
    if barred := selection.barred_best():
        doubt_other_voices(check.text, check.sources, [], [barred], accounts)
    return accounts[0] if accounts else None
