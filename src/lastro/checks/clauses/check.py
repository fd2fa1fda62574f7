"""What the words of a claim leave in doubt, once its facts have been checked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from msgspec.structs import replace

from lastro.answers.talk import is_a_signpost
from lastro.checks.clauses.additions import without_a_counterpart
from lastro.checks.clauses.counterparts import Sentence, nearest_in_words, sentences_at
from lastro.checks.clauses.exchanges import find_exchange
from lastro.checks.clauses.labels import place_values
from lastro.checks.clauses.parties import other_party, other_side, swapped_parties
from lastro.checks.clauses.pronouns import retargeted
from lastro.checks.statements.assertion import assertion_mismatch
from lastro.checks.statements.entities import entity_mismatch
from lastro.checks.statements.mismatches import Mismatch
from lastro.documents.decisions.outline import OTHER_VOICES
from lastro.documents.document import Document
from lastro.languages import words_of_all_languages
from lastro.reading.cues import cues_of, words_of
from lastro.reading.factuality import Place, leads
from lastro.reading.turns import is_disputed
from lastro.results.accounts import Account, Accounts, Lift
from lastro.text.terms import terms

# A sentence with this share of the claim's terms is the one that the claim follows. With less, a
# difference between the two only keeps a judge from backing it lightly.
_FOLLOWS, _FOLLOWS_LOOSELY = 0.6, 0.35
_MOST_EVIDENCE = 12


def check_clauses(
    said: Sentence, earlier: Sequence[Account], sources: Sequence[Document], is_repeated: bool
) -> list[Account]:
    """The accounts of one sentence of an answer. `earlier` are those that it has so far."""
    doubted = [own.span for own in earlier if own.kind == "unconfirmed" and own.span.in_ == "claim"]
    # How an appeal ended has been held to the ruling, whatever the words.
    outcomes = [
        own.span
        for own in earlier
        if (own.by, own.span.in_) == ("record", "claim")
        and any(span.part != "record" for span in own.backing)
    ]
    # A second doubt of the same words is told only if a judge may have lifted the first.
    return [
        replace(own, only_if_read=True)
        if own.kind == "unconfirmed" and any(map(own.span.overlaps, doubted))
        else own
        for own in _accounts(said, earlier, sources, is_repeated)
        if not any(map(own.span.overlaps, outcomes))
    ]


def _accounts(
    said: Sentence, earlier: Sequence[Account], sources: Sequence[Document], is_repeated: bool
) -> Accounts:
    backing = (span for own in earlier for span in own.backing)
    evidence = sentences_at(backing, sources)[: None if is_repeated else _MOST_EVIDENCE]
    is_bound = any(own.bound for own in earlier)
    nearest = evidence if is_bound or is_repeated else _nearest(said, sources)
    share, best = _best(said, nearest)
    followed, loosely = best * (share >= _FOLLOWS), best * (share >= _FOLLOWS_LOOSELY)
    accounts = Accounts("words")
    # One sentence that agrees is enough.
    each = [_mismatch(said, own, sources, is_bound, is_repeated) for own in loosely]
    _add(accounts, each[:1] if all(each) else (), only_if_read=not followed)
    if is_repeated:
        return accounts
    placing = place_values(said, list(dict.fromkeys([*followed, *evidence])) or nearest[:1])
    for span, place in placing.backed:
        accounts.back("claim_source", span, [place])
    _add(accounts, placing.mismatches)
    # A decision's court and parties are held to its record.
    if all(own.by != "record" for own in earlier):
        _add(accounts, [other_party(said, evidence or loosely, sources)])
    if sources[0].scan.language != said.document.scan.language:
        return accounts
    is_computed = any(own.by == "arithmetic" for own in earlier)
    exchanges = [] if is_computed else [find_exchange(said, own) for own in loosely]
    if exchanges and all(exchanges) and (pair := exchanges[0]):
        exchanged = Mismatch("unconfirmed", "exchanged", pair.said, pair.found, firm=pair.are_names)
        _add(accounts, [exchanged], None if pair.misleads else "synonym", not pair.is_telling)
    if evidence and not (exchanges and all(own and own.is_telling for own in exchanges)):
        for span in without_a_counterpart(said, evidence, sources):
            accounts.add("unconfirmed", "claim_source", span, key="no_counterpart", lift="sure")
    return accounts


def _add(
    accounts: Accounts,
    mismatches: Iterable[Mismatch | None],
    lift: Lift | None = "sure",
    only_if_read: bool = False,
) -> None:
    for kind, key, said, found, _, _, firm in filter(None, mismatches):
        accounts.add(kind, "claim_source", said, found, key=key, lift=lift, firm=firm)
        if only_if_read and kind == "unconfirmed":
            accounts[-1] = replace(accounts[-1], only_if_read=True)


def _nearest(said: Sentence, sources: Sequence[Document]) -> list[Sentence]:
    """Whose words a decision's are has a check of its own."""
    found = nearest_in_words(said.text, sources)
    return [own for own in found if own.span().section not in OTHER_VOICES]


def _best(said: Sentence, candidates: Sequence[Sentence]) -> tuple[float, list[Sentence]]:
    """The largest share of the claim's terms that a sentence holds, and the ones that do."""
    aside = (terms(said.document.text[start:end]) for start, end in said.attributions())
    wanted = set(Counter(terms(said.text)) - Counter(chain.from_iterable(aside)))
    shares = {
        own: len(wanted & own.terms) / len(wanted)
        for own in candidates
        if wanted and not own.document.block_at(own.document.sentences[own.number][0]).table
    }
    best = max(shares.values(), default=0)
    return best, [own for own, share in shares.items() if share == best][:_MOST_EVIDENCE]


def _mismatch(
    said: Sentence, found: Sentence, sources: Sequence[Document], is_bound: bool, is_repeated: bool
) -> Mismatch | None:
    return (
        retargeted(said, found)
        or (None if is_repeated else swapped_parties(said, found) or other_side(said, found))
        or _other_frame(said, found, sources, is_bound)
    )


def _other_frame(
    said: Sentence, found: Sentence, sources: Sequence[Document], is_bound: bool
) -> Mismatch | None:
    """They are compared at their last shared word, and at each that follows a modal or a denial.

    A bound figure has been compared already, and stands for the last word.
    """
    mine, theirs = (
        {term: at for at in words_of(*own) for term in terms(own.document.wording.words[at])}
        for own in (said, found)
    )
    shared = sorted(mine.keys() & theirs.keys(), key=lambda term: (term[0].isdigit(), mine[term]))
    places_of_terms = sorted(theirs.values())
    governed = {
        next((at for at in places_of_terms if at >= cue.last), None)
        for cue in cues_of(*found)
        if cue.governs and cue.kind in ("possibility", "denial")
    }
    last = [] if is_bound else shared[-1:]
    for term in dict.fromkeys([*last, *(term for term in shared if theirs[term] in governed)]):
        places = Place(said.document, mine[term]), Place(found.document, theirs[term])
        entity = entity_mismatch(*places, sources) if term in last else None
        if mismatch := entity or assertion_mismatch(*places, sources):
            return mismatch
    return None


def stands_alone(said: Sentence, found: Sentence) -> bool:
    """Whether nothing disputes a sentence, and what brings it in only announces it, or is in the
    answer too."""
    source = found.document
    if is_disputed(*found):
        return False
    kept = frozenset().union(*(own.terms for own in said.with_what_it_leans_on()))
    for lead in (Sentence(source, at) for at in leads(*found)):
        kind = source.block_at(source.sentences[lead.number][0]).kind
        is_a_heading = kind == "heading" or lead.text.isupper()
        is_unfinished = source.wording.words[words_of(*lead).stop - 1] in words_of_all_languages(
            "words", "function_words"
        )
        if (is_unfinished or not is_a_heading) and not is_a_signpost(lead.text, kept):
            return False
    return True
