"""The parties that a cell or a heading names: by side, by role in the appeal, or by name."""

import re
from functools import cache
from typing import NamedTuple

from lastro.text.folding import fold
from lastro.text.listed import grouped, listed, plain, words_in
from lastro.text.patterns import any_of

SIDES = frozenset({"taxpayer", "treasury"})
OPPONENT = {
    "taxpayer": "treasury",
    "treasury": "taxpayer",
    "appellant": "appellee",
    "appellee": "appellant",
    "claimant": "defendant",
    "defendant": "claimant",
}
_COMPANY = re.compile(r" s a\b")


class PartyMention(NamedTuple):
    """A few words about a party."""

    # Keys of `parties` and `mentions`, and "denial".
    labels: frozenset[str]
    # The words that no list has, folded: a name, or something said in other words.
    others: str = ""
    # Whether those are written as a name is, with capitals.
    is_a_name: bool = False
    # What the words show the party to be: "company", "public" for a public body, or None.
    kind: str | None = None


@cache
def _labels() -> dict[str, str]:
    remedies = grouped("remedies")
    lists = [
        ("filler", listed("fillers")),
        ("filler", [phrase for phrases in remedies.values() for phrase in phrases]),
        ("filler", listed("alternatives")),
        ("taxpayer", remedies["voluntary"]),
        ("ex_officio", remedies["ex_officio"]),
        ("partly", listed("partly")),
        ("denial", listed("denials")),
        *grouped("parties").items(),
        *grouped("mentions").items(),
    ]
    return {phrase: label for label, phrases in lists for phrase in phrases}


@cache
def _phrases() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{any_of(_labels())})\b")


@cache
def _breaks() -> re.Pattern[str]:
    joints = any_of(listed("ruling_joints"))
    return re.compile(rf"[;,:()|+\n–—]|(?<!\b\w)/|\s(?:-|{joints})\s", re.IGNORECASE)


def mentions_in(text: str) -> list[PartyMention]:
    """A mention for each part of the text, between punctuation, that says anything."""
    found = map(read_mention, pieces_about_parties(text))
    return [mention for mention in found if mention.labels or mention.others]


def pieces_about_parties(text: str) -> list[str]:
    """A text cut wherever it may pass from one party to another."""
    return _breaks().split(text)


def read_mention(text: str) -> PartyMention:
    """What the words say of one party. In "Fazenda Santa Rita", "Fazenda" is no treasury."""
    said = plain(text)
    phrases = _phrases().findall(said)
    others = _phrases().sub(" ", said).split()
    if others:
        in_names = listed("in_names")
        phrases = [phrase for phrase in phrases if phrase not in in_names]
        rest = _phrases().sub(lambda found: found[0] if found[0] in in_names else " ", said)
        others = rest.split()
    labels = {_labels()[phrase] for phrase in phrases} - {"filler"}
    if "ex_officio" in labels:
        labels.add("treasury")
    lowercase = {fold(word) for word in re.findall(r"\w+", text) if word.islower()}
    is_a_name = bool(others) and lowercase.isdisjoint(others)
    return PartyMention(
        frozenset(labels), " ".join(others), is_a_name, _kind(said) if others else None
    )


def _kind(said: str) -> str | None:
    words = words_in(said)
    if _COMPANY.search(said) or not listed("company_forms").isdisjoint(words):
        return "company"
    public = re.match(rf"(?:(?:o|a|the) )?(?:{any_of(listed('public_bodies'))})\b", said)
    return "public" if public else None


def may_be_the_treasury(name: PartyMention) -> bool:
    """Whether a name may be the treasury's.

    A company's is not, and neither is one of several words that are none of the treasury's.
    """
    if name.kind:
        return name.kind == "public"
    words = name.others.split()
    return not name.is_a_name or len(words) < 2 or "treasury" in map(_labels().get, words)
