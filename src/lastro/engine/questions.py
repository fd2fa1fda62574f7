"""The first stage: what to ask a judge about a claim."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from lastro.checks.clauses.counterparts import (
    sentences_at,
)
from lastro.checks.meaning.excerpts import excerpts
from lastro.checks.meaning.figures import respellings, with_its_periods
from lastro.checks.meaning.scoring import FEW_TERMS
from lastro.checks.meaning.selection import Selection
from lastro.checks.meaning.statements import frames_of, is_a_bare_reply, statements
from lastro.checks.meaning.types import (
    Excerpt,
    ExchangedWord,
    JudgedSentence,
    JudgeQuestion,
    Pending,
)
from lastro.documents.document import Document
from lastro.documents.passages import surroundings
from lastro.documents.sentence import Sentence
from lastro.engine.claim_check import ClaimCheck
from lastro.facts.references.types import Provision, Reference
from lastro.law.decisions.voices import doubt_other_voices, is_another_voice
from lastro.reading.inheritance import MEASURE
from lastro.reading.ledger import ledger
from lastro.reading.names import names_of, owner
from lastro.reading.tokens import LEGAL_FACETS
from lastro.reading.turns import retraction
from lastro.results.accounts import Account, Accounts
from lastro.results.types import Relation, Result, Span
from lastro.text.folding import fold
from lastro.text.language import detect_language
from lastro.text.terms import terms

# With fewer content words, a brief's sentence only brings in its citation.
_FEWEST_TERMS_OF_A_THESIS = 4
# In content words: a heading that only names a topic.
_LONGEST_TOPIC = 3
# In characters: a source of which the evidence holds all that bears on a statement.
_SHORT_SOURCE = 2000
# A statement says something new if the source lacks one of its words in so many.
_NEW_WORDS = 3


def pending(check: ClaimCheck, result: Result, max_chars: int) -> Pending:
    """`max_chars` is how much evidence the judge takes. A sure fault is never put to it."""
    is_settled = any(own.is_a_sure_fault for own in check.accounts)
    if is_settled or result.verdict == "abstained" or check.quote_unsearched:
        return Pending(result)
    in_a_brief = check.claim.is_of_a_brief
    if in_a_brief and check.sources and not check.cites_a_wording:  # The rules did those.
        check.accounts += check.check_thesis()
    aside = [*check.stance.declines, *check.aside] if not check.repeated else []
    # A statute that is only named is part of the thesis: "nos delitos da Lei Maria da Penha".
    statutes = (own for own in check.text.facts if isinstance(own, Provision) and not own.article)
    named = {(own.start, own.end) for own in statutes}
    edits = [(start, end, " ") for start, end in aside if (start, end) not in named]
    edits += respellings(check.text, result)
    edits += (
        (a.span.start, a.span.end, a.backing[0].text)
        for a in check.accounts
        if a.by == "words" and a.backing
    )
    points = [
        _point(check, span, statement, max_chars)
        for span, statement in statements(check.text, edits, check.sentence_for_the_judge)
        if not in_a_brief or len(terms(statement)) >= _FEWEST_TERMS_OF_A_THESIS
        if not _is_a_reference(check.text, span)
    ]
    if not points or not all(point.cited or point.sourced for point in points):
        return Pending(result)
    asked = (question for p in points for question in (p.cited, p.sourced) if question)
    spans = [excerpt.span for question in asked for excerpt in question.evidence if excerpt.is_core]
    spans += (p.doubt.evidence for p in points if p.doubt and p.doubt.evidence)
    circumstances = check.circumstances._replace(beyond_a_judge=_is_beyond_a_judge(check))
    passages, accounts = surroundings(spans, check.sources), tuple(check.accounts)
    return Pending(result, tuple(points), passages, accounts, circumstances, check.policy)


def _is_a_reference(claim: Document, span: Span) -> bool:
    """Whether a sentence only names a provision or a case: "Art. 18."."""
    named = (f for f in claim.facts_touching(span.start, span.end) if isinstance(f, Reference))
    return any(terms(fact.text) == terms(span.text) for fact in named)


def _is_beyond_a_judge(check: ClaimCheck) -> bool:
    """The rules beat a small model at sums, tables, bare figures and corrected ones."""
    bound = [span for own in check.accounts if own.bound for span in own.backing]
    is_computed = any(own.by == "arithmetic" for own in check.accounts)
    is_of_cells = bool(bound) and all(span.row is not None for span in bound)
    is_an_entry = (
        bool(bound)
        and check.answer.block_at(check.start).kind == "item"
        and not check.claim.text.endswith(".")
    )
    is_corrected = any(
        own.previous and retraction(own.previous) is own
        for own in sentences_at(bound, check.sources)
    )
    return is_computed or is_of_cells or is_an_entry or is_corrected or check.needs_its_frame


def _point(check: ClaimCheck, span: Span, statement: str, max_chars: int) -> JudgedSentence:
    # With no source, the quotes are all there is to read.
    texts = check.sources or ([] if check.claim.inline else check.quotes)
    if not texts:
        return JudgedSentence(None, None)
    own = [a for a in check.accounts if a.span.in_ != "claim" or span.overlaps(a.span)]
    asked = _unfilled(check, span, statement, own, texts)
    selection = Selection(asked.hypothesis, texts, max_chars, partial(is_another_voice, check.text))
    asked = replace(asked, unseen=selection.unseen.difference(terms(asked.asked)))
    found = [place for a in own for place in (*a.backing, *a.operands)]
    found += (a.evidence for a in own if a.evidence and a.status != "backed")
    quoted = (
        span for quote in check.checked_quotes if quote.location for span in quote.location.spans()
    )
    anchors = sentences_at([*found, *(() if check.claim.inline else quoted)], texts)
    cells = [place for place in found if place.row is not None]
    keeps_its_periods = any(a.kind == "wrong_period" for a in own)

    def ask(relation: Relation, among: list[Sentence]) -> JudgeQuestion | None:
        core = selection.best(among, anchors)
        shown = selection.in_context(core, among)
        evidence = tuple(excerpts(shown, core, cells, selection.fit))
        premise = " ".join(excerpt.text for excerpt in evidence if excerpt.is_core)
        if not premise:
            return None
        return replace(
            asked,
            relation=relation,
            statement=statement
            if keeps_its_periods
            else with_its_periods(statement, premise, texts),
            evidence=(*_subject(check, asked, evidence[0]), *evidence),
            sees_all=selection.is_all(shown, among) and not any(own.unread_pages for own in texts),
        )

    if not check.sources:
        return JudgedSentence(ask("claim_citation", selection.everywhere()), None)
    sourced = ask("claim_source", selection.everywhere())
    may_apply_it = check.policy.brief and not check.restatement
    lenient = may_apply_it or not (sourced and _silence_tells(sourced, texts))
    return JudgedSentence(
        ask("claim_citation", _cited(check)), sourced, _other_voice(check, selection), lenient
    )


def _unfilled(
    check: ClaimCheck, span: Span, statement: str, own: Sequence[Account], texts: Sequence[Document]
) -> JudgeQuestion:
    """The question, with no evidence yet. `own` are the statement's accounts."""
    headings = frames_of(check.answer, check.start + span.start)
    is_terse = check.needs_its_frame or is_a_bare_reply(statement)
    # The rules have bound a figure to its headings already.
    names = (h for h in headings[::-1] if len(terms(h)) <= _LONGEST_TOPIC)
    is_bound = any(account.bound for account in own)
    topic = next(names, "") if is_terse or not is_bound else ""
    languages = {detect_language(fold(statement)), detect_language(texts[0].folded.text)} - {None}
    tokens = ledger(check.text)[check.text.sentence_index(span.start)].tokens
    measures = any(
        t.slot in MEASURE or (t.fact and (t.fact.kind != "number" or t.fact.unit)) for t in tokens
    )
    is_legal = any(text.outline or text.part for text in texts) or any(
        token.slot in LEGAL_FACETS or isinstance(token.fact, Reference) for token in tokens
    )
    return JudgeQuestion(
        "claim_source",
        span,
        statement,
        (),
        asked=check.answer.title,
        headings=headings,
        is_terse=is_terse,
        topic=topic,
        language=languages.pop() if len(languages) == 1 else None,
        is_plain=len(set(terms(statement))) <= FEW_TERMS and not measures,
        is_legal=is_legal,
        is_bound=is_bound,
        restates=check.restatement is not None,
        exchange=next(filter(None, (_alteration(a, texts) for a in own)), None),
    )


def _alteration(account: Account, sources: Sequence[Document]) -> ExchangedWord | None:
    if account.lift != "synonym" or not (found := account.evidence):
        return None
    whole = sentences_at([found], sources)[0].span()
    before, after = whole.text[: found.start - whole.start], whole.text[found.end - whole.start :]
    words = account.span.text, found.text
    return ExchangedWord(*words, *(" ".join(f"{before}{own}{after}".split()) for own in words))


def _subject(check: ClaimCheck, asked: JudgeQuestion, first: Excerpt) -> Iterator[Excerpt]:
    """The company that was asked about, for sources that name none."""
    names = names_of(asked.asked, check.answer.scan.language)
    if names and not any(owner(own) or names & ledger(own).stems for own in check.sources):
        said = (word for word in asked.statement.split() if names.intersection(terms(word)))
        if name := " ".join(dict.fromkeys(word.removesuffix("'s").strip(".,") for word in said)):
            yield Excerpt(replace(first.span, end=first.span.start, text=""), f"{name}:", False)


def _silence_tells(question: JudgeQuestion, sources: Sequence[Document]) -> bool:
    """Whether a statement that the evidence does not back is surely backed nowhere else.

    Evidence is chosen by words, so it may miss a paraphrase in a long or translated source.
    And no sentence states what an answer to a question concludes from a table or a long text.
    """
    if any(source.unread_pages for source in sources):
        return False
    if question.sees_all:
        return True
    if question.language is None or any(b.table for own in sources for b in own.blocks):
        return False
    length = sum(len(source.text) for source in sources)
    is_new = _NEW_WORDS * len(question.unseen) >= len(set(terms(question.statement)))
    if question.asked:
        return is_new and length <= 2 * _SHORT_SOURCE
    return is_new or length <= _SHORT_SOURCE


def _cited(check: ClaimCheck) -> list[Sentence]:
    """A quotation inside prose vouches for its own words only; in a brief, for the thesis."""
    quotes = () if check.claim.inline and not check.claim.is_of_a_brief else check.checked_quotes
    spans = [span for quote in quotes if quote.location for span in quote.location.spans()]
    return sentences_at([*spans, *(own.span() for own in check.passages)], check.sources)


def _other_voice(check: ClaimCheck, selection: Selection) -> Account | None:
    accounts = Accounts("record")
    if barred := selection.barred_best():
        doubt_other_voices(check.text, check.sources, [], [barred], accounts)
    return accounts[0] if accounts else None
