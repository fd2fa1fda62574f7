"""Is it said of the same company, and by the same person?"""

from collections.abc import Sequence

from lastro._cached import once
from lastro.checks.statements.mismatches import Mismatch
from lastro.documents.document import Document
from lastro.documents.sentence import Word
from lastro.reading.ledger import ledger, reading_of
from lastro.reading.names import names_in, names_of, owner, whole_name
from lastro.reading.tokens import Token
from lastro.reading.turns import speaker
from lastro.results.types import Span
from lastro.text.terms import terms


def entity_mismatch(said: Word, found: Word, sources: Sequence[Document]) -> Mismatch | None:
    """The claim names one passage's company or one speaker, and its evidence is another's."""
    has_others = len(sources) > 1 or found.document.title
    return (_other_passage(said, found, sources) if has_others else None) or _other_speaker(
        said, found
    )


def _nearest_names(said: Word, sources: Sequence[Document]) -> list[Token]:
    """The names of its own clause, or else of all its sentence."""
    tokens = reading_of(said.sentence).tokens
    breaks = [
        t.first for t in tokens if t.slot == "link" and t.value in ("and", "clause", "compare")
    ]
    start = max((at for at in breaks if at <= said.number), default=0)
    end = min((at for at in breaks if at > said.number), default=len(said.document.wording))
    names = names_in(said.sentence)
    # A sentence's first word is a name if a passage's title has it as one.
    titled = frozenset().union(*(owner(own) for own in sources if own.title))
    names = [
        t for t in tokens[:1] if t.slot == "word" and t.value in titled and t not in names
    ] + names
    is_a_list = any(token.value == "respectively" for token in tokens)
    return [name for name in names if start <= name.first < end and not is_a_list] or names


def _other_passage(said: Word, found: Word, sources: Sequence[Document]) -> Mismatch | None:
    claim, source = said.document, found.document
    theirs = owner(source)
    if not theirs:
        return None
    stated, language = _nearest_names(said, sources), claim.scan.language
    frames = [claim.text[own.start : own.end] for own in claim.block_at(said.position).governors]
    lent = (names_of(text, language) for text in (*(f"of {f}" for f in frames[::-1]), claim.title))
    for mine in ({token.value for token in stated}, *lent):
        absent = mine - ledger(source).stems
        others = {owner(other) for other in sources if not absent.isdisjoint(owner(other))}
        # Two banks share the word "Banco", which tells neither.
        telling = theirs.difference(*others)
        if not telling.isdisjoint(mine):
            return None
        is_apart = all(telling.isdisjoint(ledger(o).stems) for o in sources if owner(o) in others)
        if others and telling and is_apart:
            name = next((token for token in stated if token.value in absent), None)
            span = claim.span_of_words(*whole_name(claim, name)) if name else said.sentence.span()
            key = "other_passage" if name else "other_passage_than_asked"
            return Mismatch("wrong_subject", key, span, _caption(found), firm=True)
    return None


def _caption(found: Word) -> Span:
    source = found.document
    return found.sentence.span() if source.title else source.span(*source.sentences[0])


@once
def _speakers(document: Document) -> dict[str, str]:
    """Each term of a label that opens a block, and one label that has it."""
    labels = (block.governors[-1] for block in document.blocks if block.governors)
    texts = {document.text[own.start : own.end] for own in labels if own.kind == "label"}
    return {term: text for text in sorted(texts) for term in terms(text)}


def _other_speaker(said: Word, found: Word) -> Mismatch | None:
    label = speaker(found.document, found.sentence.block)
    if not label:
        return None
    claim, source = said.document, found.document
    own, here = set(terms(label.text)), reading_of(found.sentence).terms
    words = [t for t in reading_of(said.sentence).tokens if t.slot in ("word", "weak")]
    if any(token.value in own for token in words):
        return None
    for name in names_in(said.sentence):
        if name.value in _speakers(source) and name.value not in here:
            span = claim.span_of_words(*whole_name(claim, name))
            return Mismatch("unconfirmed", "other_speaker", span, label, firm=True)
    return None
