"""What the words of a claim leave in doubt, once its facts have been checked."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from lastro.answers.talk import is_a_signpost
from lastro.checks.clauses.additions import without_a_counterpart
from lastro.checks.clauses.counterparts import Sentence, nearest_in_words, sentences_at
from lastro.checks.clauses.exchanges import find_exchange
from lastro.checks.clauses.labels import place_values
from lastro.checks.clauses.parties import other_party, swapped_parties
from lastro.checks.clauses.pronouns import retargeted
from lastro.checks.statements.assertion import assertion_mismatch
from lastro.checks.statements.entities import entity_mismatch
from lastro.checks.statements.mismatches import Mismatch
from lastro.documents.document import Document
from lastro.languages import words_of_all_languages
from lastro.reading.factuality import Place, is_disputed, leads, words_of
from lastro.results.accounts import Account, Accounts, Lift
from lastro.text.terms import terms

# A sentence with this share of the claim's terms is the one that the claim follows.
_FOLLOWS = 0.6
_MOST_EVIDENCE = 12


def check_clauses(
    said: Sentence, earlier: Sequence[Account], sources: Sequence[Document], is_repeated: bool
) -> Accounts:
    """The accounts of one sentence of an answer. `earlier` are those that it has so far."""
    backing = (span for own in earlier for span in own.backing)
    evidence = sentences_at(backing, sources)[:_MOST_EVIDENCE]
    is_bound = any(own.bound for own in earlier)
    nearest = evidence if is_bound or is_repeated else nearest_in_words(said.text, sources)
    followed = _followed(said, nearest)
    found = list(_mismatches(said, followed, sources, is_bound))
    accounts = Accounts("words")
    if not is_repeated:
        placing = place_values(said, list(dict.fromkeys([*followed, *evidence])) or nearest[:1])
        for span, place in placing.backed:
            accounts.back("claim_source", span, [place])
        found += placing.mismatches
        found += filter(None, [other_party(said, evidence or followed, sources)])
    for own in found:
        accounts.add(own.kind, "claim_source", own.said, own.found, key=own.key, lift="sure", firm=own.firm)
    if is_repeated or sources[0].scan.language != said.document.scan.language:
        return accounts
    is_computed = any(own.by == "arithmetic" for own in earlier)
    exchanges = [] if is_computed else [find_exchange(said, own) for own in followed]
    if exchanges and all(exchanges) and (pair := exchanges[0]):
        lift: Lift | None = None if pair.look_alike else "synonym"
        accounts.add("unconfirmed", "claim_source", pair.said, pair.found, key="exchanged", lift=lift, firm=pair.are_apart)
        accounts[-1] = replace(accounts[-1], only_if_read=not pair.is_telling)
    elif evidence:
        for span in without_a_counterpart(said, evidence, sources):
            accounts.add("unconfirmed", "claim_source", span, key="no_counterpart", lift="sure")
    return accounts


def _followed(said: Sentence, candidates: Sequence[Sentence]) -> list[Sentence]:
    """The sentences in prose that hold most of the claim's terms, if any holds enough."""
    wanted = set(terms(said.text))
    shares = {
        own: len(wanted & own.terms) / len(wanted)
        for own in candidates
        if wanted and not own.document.block_at(own.document.sentences[own.number][0]).table
    }
    best = max([_FOLLOWS, *shares.values()])
    return [own for own, share in shares.items() if share == best]


def _mismatches(
    said: Sentence, followed: Sequence[Sentence], sources: Sequence[Document], is_bound: bool
) -> Iterator[Mismatch]:
    """One sentence that agrees is enough. Bound figures have had their frames compared."""
    each = [
        retargeted(said, own) or swapped_parties(said, own) or (None if is_bound else _other_frame(said, own, sources))
        for own in followed
    ]
    if each and all(each) and each[0]:
        yield each[0]


def _other_frame(said: Sentence, found: Sentence, sources: Sequence[Document]) -> Mismatch | None:
    """The two are compared at the last word that they share, which an operator is likeliest to reach."""
    mine, theirs = (
        {term: at for at in words_of(*own) for term in terms(own.document.wording.words[at])}
        for own in (said, found)
    )
    shared = mine.keys() & theirs.keys()
    last = max(shared, key=lambda term: (term[0].isdigit(), mine[term]), default=None)
    if last is None:
        return None
    places = Place(said.document, mine[last]), Place(found.document, theirs[last])
    return entity_mismatch(*places, sources) or assertion_mismatch(*places, sources)


def stands_alone(said: Sentence, found: Sentence) -> bool:
    """Whether nothing disputes a sentence, and what brings it in only announces it, or is in the
    answer too."""
    source = found.document
    if is_disputed(*found):
        return False
    kept = frozenset().union(*(own.terms for own in said.with_what_it_leans_on()))
    for lead in (Sentence(source, at) for at in leads(*found)):
        is_a_heading = source.block_at(source.sentences[lead.number][0]).kind == "heading"
        is_unfinished = source.wording.words[words_of(*lead).stop - 1] in words_of_all_languages("words", "function_words")
        if (is_unfinished or not is_a_heading) and not is_a_signpost(lead.text, kept):
            return False
    return True
