"""Grade a vote: "v.u." is "por unanimidade", and a casting vote is more than a majority."""

import re
from functools import cache

from lastro.grading.fields.headers import without_hints
from lastro.grading.fields.marks import FieldType, GradedField, Mark, Member, mark
from lastro.grading.fields.wording import as_a_whole, yes_or_no
from lastro.text.listed import grouped, listed, plain, words_in
from lastro.text.patterns import any_of

_TALLY = re.compile(r"\b(\d\d?) ?(?:(?:votos? )?(?:x|a|to|contra) ?| )(\d\d?)\b")
# The votes that each one is a looser way to tell.
_COVERS = {
    "divided": {"majority", "casting", "tie"},
    "majority": {"casting", "tie"},
    "tie": {"casting"},
}


@cache
def _votes() -> dict[str, str]:
    lists = (*grouped("votes").items(), *grouped("cell_votes").items())
    return {phrase: vote for vote, phrases in lists for phrase in phrases}


@cache
def _phrases() -> re.Pattern[str]:
    denial = rf"(?:{any_of(listed('denials'))}|sem|without)(?: (?:foi|houve|was|a|por|pelo|by))*"
    return re.compile(rf"\b(?:({denial}) )??({any_of(_votes())})\b")


def _read(text: str) -> set[str]:
    """Only the most exact word for one vote is kept: "maioria, pelo voto de qualidade"."""
    votes = set()
    for denied, phrase in _phrases().findall(plain(text)):
        if not denied:
            votes.add(_votes()[phrase])
        elif _votes()[phrase] == "unanimous":
            votes.add("divided")
    return votes if ";" in text else {v for v in votes if votes.isdisjoint(_COVERS.get(v, ()))}


def _tallied(text: str) -> set[str]:
    return {
        "unanimous" if "0" in (ayes, noes) else "tie" if ayes == noes else "majority"
        for ayes, noes in _TALLY.findall(plain(text))
    }


def _is_a_vote(gold: str, field: GradedField) -> bool:
    return field.type == "vote" and bool(_read(gold))


def _compare(answer: Member, gold: Member, field: GradedField) -> Mark:
    wanted, asked = _read(gold.text), _read(without_hints(field.name))
    truth, rest = yes_or_no(answer.text)
    if truth is not None and len(asked) == 1 and not _read(rest):
        return _compare_replies(truth, asked, wanted)
    if given := _read(rest):
        if not listed("alternatives").isdisjoint(words_in(answer.text)) and len(given) > 1:
            return mark("wrong", "several_guesses")
        return _compare_votes(given, wanted)
    # A count can be of the wrong kind, but no record here says that it is the right count.
    if (tallied := _tallied(answer.text)) and _compare_votes(tallied, wanted).outcome == "wrong":
        return mark("wrong", "different")
    return mark("undecided", "possible_paraphrase")


def _compare_replies(truth: bool, asked: set[str], wanted: set[str]) -> Mark:
    """A yes or a no under a header such as "Unânime?"."""
    found = _compare_votes(asked, wanted)
    if not found.correct and found.outcome != "wrong":
        return found._replace(outcome="undecided")
    return mark("variant", "wording") if found.correct == truth else mark("wrong", "different")


def _compare_votes(given: set[str], wanted: set[str]) -> Mark:
    looser = {vote for vote in given if not wanted.isdisjoint(_COVERS.get(vote, ()))}
    if wanted in (given, given - looser) or (given, wanted) == ({"divided"}, {"majority"}):
        return mark("variant", "wording")
    # The record says only that some were outvoted, or that there was a tie.
    closer = given & {vote for own in wanted for vote in _COVERS.get(own, ()) if own != "majority"}
    if given - wanted - looser - closer:
        return mark("wrong", "extra_members" if given & wanted else "different")
    if len(wanted) > 1:
        return mark("undecided", "several_votes")
    return mark("undecided", "extra_words") if closer else mark("partial", "less_specific")


VOTE = FieldType(_is_a_vote, as_a_whole, _compare)
