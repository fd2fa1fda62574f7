"""What the words of a claim leave in doubt, once its facts have been checked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from msgspec.structs import replace

from lastro._cached import once
from lastro.answers.talk import is_a_signpost
from lastro.checks.clauses.additions import without_a_counterpart
from lastro.checks.clauses.counterparts import (
    attributions,
    nearest_in_words,
    sentences_at,
    vocabulary,
    with_its_leads,
)
from lastro.checks.clauses.exchanges import find_exchange
from lastro.checks.clauses.labels import place_values
from lastro.checks.clauses.parties import other_party, other_side, swapped_parties
from lastro.checks.clauses.pronouns import retargeted
from lastro.checks.statements.assertion import assertion_mismatch
from lastro.checks.statements.entities import entity_mismatch
from lastro.checks.statements.mismatches import Mismatch
from lastro.documents.decisions.outline import OTHER_VOICES
from lastro.documents.document import Document
from lastro.documents.sentence import Sentence, Word
from lastro.languages import words_of_all_languages
from lastro.reading.cues import cues_of
from lastro.reading.factuality import leads
from lastro.reading.turns import is_disputed
from lastro.results.accounts import Account, Accounts, Lift
from lastro.text.terms import terms, terms_of_word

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
    found = nearest_in_words(said.terms, sources)
    return [own for own in found if own.span().section not in OTHER_VOICES]


def _best(said: Sentence, candidates: Sequence[Sentence]) -> tuple[float, list[Sentence]]:
    """The largest share of the claim's terms that a sentence holds, and the ones that do."""
    aside = (terms(said.document.text[start:end]) for start, end in attributions(said))
    pointing = list(chain.from_iterable(aside))
    wanted = set(Counter(said.terms) - Counter(pointing) if pointing else said.terms)
    shares = {
        own: len(wanted & vocabulary(own)) / len(wanted)
        for own in candidates
        if wanted and not own.block.table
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
    operators = [c for c in cues_of(found) if c.governs and c.kind in ("possibility", "denial")]
    if is_bound and not operators:
        return None
    mine, theirs = _last_places(said), _last_places(found)
    shared = sorted(mine.keys() & theirs.keys(), key=lambda term: (term[0].isdigit(), mine[term]))
    places_of_terms = sorted(theirs.values())
    governed = {next((at for at in places_of_terms if at >= cue.last), None) for cue in operators}
    last = [] if is_bound else shared[-1:]
    for term in dict.fromkeys([*last, *(term for term in shared if theirs[term] in governed)]):
        places = Word(said, mine[term]), Word(found, theirs[term])
        entity = entity_mismatch(*places, sources) if term in last else None
        if mismatch := entity or assertion_mismatch(*places, sources):
            return mismatch
    return None


@once
def _last_places(sentence: Sentence) -> dict[str, int]:
    """Each term, with the number of the last word that has it."""
    words = sentence.document.wording.words
    return {term: at for at in sentence.words for term in terms_of_word(words[at])}


def stands_alone(said: Sentence, found: Sentence) -> bool:
    """Whether nothing disputes a sentence, and what brings it in only announces it, or is in the
    answer too."""
    source = found.document
    if is_disputed(found):
        return False
    kept = frozenset().union(*(vocabulary(own) for own in with_its_leads(said)))
    for lead in leads(found):
        is_a_heading = lead.block.kind == "heading" or lead.text.isupper()
        is_unfinished = source.wording.words[lead.words.stop - 1] in words_of_all_languages(
            "words", "function_words"
        )
        if (is_unfinished or not is_a_heading) and not is_a_signpost(lead.text, kept):
            return False
    return True
