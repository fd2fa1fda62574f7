"""Grade who won: "desfavorável ao contribuinte" is the Fazenda, and so is a no under
"Favorável ao contribuinte?"."""

from typing import NamedTuple

from lastro.facts.appeals import LOST
from lastro.facts.outcomes import read_outcomes
from lastro.facts.parties import (
    OPPONENT,
    SIDES,
    PartyMention,
    mentions_in,
    pieces_about_parties,
    read_mention,
)
from lastro.grading.fields.headers import without_hints
from lastro.grading.fields.marks import FieldType, GradedField, Mark, Member, mark
from lastro.grading.fields.parties import Party, compare_parties, party_of
from lastro.grading.fields.wording import as_a_whole, yes_or_no
from lastro.text.folding import fold
from lastro.text.listed import listed, words_in

_VERDICTS = {"won", "lost"}


class _Win(NamedTuple):
    party: Party
    partly: bool


def _as_a_win(mention: PartyMention, header: frozenset[str]) -> PartyMention:
    """The same mention, of the winner. The header fills in the party or the verb left out."""
    labels = mention.labels
    parties = labels & OPPONENT.keys()
    if not parties and labels & _VERDICTS:
        parties = header & OPPONENT.keys()
    lost = ("lost" in (labels if labels & _VERDICTS else header)) != ("denial" in labels)
    if not lost:
        return mention._replace(labels=frozenset(parties))
    return PartyMention(frozenset(OPPONENT[party] for party in parties))


def _ruled(piece: str) -> PartyMention | None:
    """What a ruling says of its appellant: in "recurso da Fazenda negado", that it lost."""
    outcomes = read_outcomes(fold(piece))
    result = outcomes[-1].result if outcomes else None
    if result not in (*LOST, "granted", "partly"):
        return None
    party = outcomes[-1].appeal.party
    verdict = "lost" if result in LOST else "partly" if result == "partly" else "won"
    return PartyMention(frozenset({party if party in OPPONENT else "appellant", verdict}))


def _read(text: str, header: frozenset[str] = frozenset()) -> _Win | None:
    """None if it names no winner, or may mean two."""
    mentions = [_ruled(piece) or read_mention(piece) for piece in pieces_about_parties(text)]
    labels = {label for own in mentions for label in own.labels}
    # Other words beside a party may be any verb: "o contribuinte levou a pior".
    if any(own.others and not own.is_a_name and own.labels & OPPONENT.keys() for own in mentions):
        return None
    if not any(own.labels & _VERDICTS and own.labels & OPPONENT.keys() for own in mentions):
        # The verb may stand apart: "contribuinte (vencido)", "Fazenda: não".
        apart = labels & {*_VERDICTS, "denial"}
        clear = [own for own in mentions if not own.others or own.is_a_name]
        apart &= {label for own in clear for label in own.labels}
        mentions = [own._replace(labels=own.labels | apart) for own in mentions]
    if labels & OPPONENT.keys() or any(own.others for own in mentions):
        header = header.difference(OPPONENT)
    party = party_of(_as_a_win(own, header) for own in mentions if own.labels or own.others)
    partly = bool(labels & {"partly", "both"})
    if any(OPPONENT[label] in party.labels for label in party.labels):
        return _Win(Party(frozenset()), True) if partly else None
    return _Win(party, partly) if party.labels or party.name or partly else None


def names_a_winner(text: str) -> bool:
    """Whether a text tells an outcome by who won it, in words that are all known."""
    mentions = mentions_in(text)
    return bool(mentions) and not any(own.others for own in mentions) and _read(text) is not None


def _is_a_winner(gold: str, field: GradedField) -> bool:
    return field.type == "winner" and _read(gold) is not None


def _compare(answer: Member, gold: Member, field: GradedField) -> Mark:
    asked = mentions_in(without_hints(field.name))
    header = frozenset(label for own in asked for label in own.labels)
    truth, rest = yes_or_no(answer.text)
    given = _read(answer.text, header) if truth is None else _replied(truth, rest, header)
    wanted = _read(gold.text, header)
    if given is None or wanted is None:
        labels = {label for own in mentions_in(answer.text) for label in own.labels}
        guesses = labels >= SIDES and not listed("alternatives").isdisjoint(words_in(answer.text))
        return mark("wrong", "several_guesses") if guesses else mark("undecided", "extra_words")
    if given.partly:
        return mark("variant", "wording") if wanted.partly else mark("wrong", "different")
    found = compare_parties(given.party, wanted.party, field)
    # Whoever won a part is part of the answer, and a yes or a no has no room for the rest.
    less = found.correct or (given.party.labels and (truth is not None or found.outcome != "wrong"))
    return mark("partial", "less_specific") if wanted.partly and less else found


def _replied(truth: bool, rest: str, header: frozenset[str]) -> _Win | None:
    """A yes or a no under a header that names a party."""
    if len(header & OPPONENT.keys()) != 1 or "denial" in header:
        return None
    said = (header & OPPONENT.keys()) | {"lost" if ("lost" in header) == truth else "won"}
    partly = any("partly" in own.labels for own in mentions_in(rest))
    return _Win(party_of([_as_a_win(PartyMention(frozenset(said)), header)]), partly)


WINNER = FieldType(_is_a_winner, as_a_whole, _compare)
