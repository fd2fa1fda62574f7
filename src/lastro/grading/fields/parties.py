"""Whether two ways to tell a party tell the same one: by side, by role or by name."""

from collections.abc import Iterable
from typing import NamedTuple

from lastro.facts.parties import OPPONENT, PartyMention, may_be_the_treasury
from lastro.grading.fields.marks import GradedField, Mark, Member, mark
from lastro.grading.fields.texts import TEXT
from lastro.text.listed import listed


class Party(NamedTuple):
    """All that a text says of who a party is."""

    # Keys of `OPPONENT`: its side, and its role in the suit or in the appeal.
    labels: frozenset[str]
    name: str = ""
    is_a_company: bool = False
    may_be_the_treasury: bool = True


def party_of(mentions: Iterable[PartyMention]) -> Party:
    """Return the party that these mentions describe together. Beside a side, only capitals make a
    name.
    """
    mentions = list(mentions)
    labels = frozenset(label for own in mentions for label in own.labels if label in OPPONENT)
    names = [own for own in mentions if own.is_a_name or (own.others and not labels)]
    return Party(
        labels,
        " ".join(own.others for own in names),
        any(own.kind == "company" for own in names),
        not names or any(map(may_be_the_treasury, names)),
    )


def compare_parties(given: Party, wanted: Party, field: GradedField) -> Mark:
    """Return the mark of one party against another. A name is never taken for a side."""
    opponents = {OPPONENT[label] for label in wanted.labels}
    if given.labels & opponents:
        return mark("wrong", "different")
    if given.name and wanted.name:
        found = _compare_names(given.name, wanted.name, field)
        # Beside the right side, the other words may be no name at all.
        doubtful = found.outcome == "wrong" and given.labels & wanted.labels
        if found.outcome != "undecided":
            return mark("undecided", "extra_words") if doubtful else found
    if given.labels & wanted.labels:
        return mark("variant", "wording")
    if "treasury" in wanted.labels and not given.may_be_the_treasury:
        return mark("wrong", "different")
    # "Fazenda" is said of any public body, but of no company.
    if "treasury" in given.labels and wanted.is_a_company:
        return mark("wrong", "different")
    return mark("undecided", "party_unknown")


def _compare_names(given: str, wanted: str, field: GradedField) -> Mark:
    mine, theirs = (
        [word for word in name.split() if word not in listed("company_forms")]
        for name in (given, wanted)
    )
    if mine == theirs:
        return mark("variant", "name_form")
    found = TEXT.compare(Member(" ".join(mine)), Member(" ".join(theirs)), field)
    # One word may be an acronym or a trade name, and names that share a word may be one.
    unsure = min(len(mine), len(theirs)) < 2 or not set(mine).isdisjoint(theirs)
    if found.outcome != "wrong" and "possible_translation" not in found.reasons:
        return found
    return mark("undecided", "party_unknown") if unsure else mark("wrong", "other_name")
