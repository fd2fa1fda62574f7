"""Rapporteurs and other judges."""

import re
from functools import cache

from lastro.facts.references.judges import compare_judges, is_placeholder
from lastro.facts.references.wording import words
from lastro.grading.fields.marks import FieldType, GradedField, Mark, Member, mark, mark_of
from lastro.grading.fields.texts import TEXT
from lastro.grading.fields.wording import items_of, pieces_of, types_named
from lastro.text.listed import listed, words_in
from lastro.text.scripts import script_of

_ASIDE = re.compile(r"\([^()]*\)")
_LONGEST_NAME = 8
# A full name may have this many words more than the name that a judge goes by.
_MOST_ADDED = 3


@cache
def _titles() -> frozenset[str]:
    known = words("attribution")
    return frozenset(words_in(title)[0] for title in known["titles"])


@cache
def _no_part_of_a_name() -> frozenset[str]:
    known = words("attribution")
    lists = ("rapporteur", "writer", "for_the_decision", "titles", "courtesies", "particles")
    return frozenset(words_in(" ".join(w for name in lists for w in known[name]))) | listed(
        "fillers"
    )


def _name(text: str) -> list[str]:
    return [word for word in words_in(_ASIDE.sub(" ", text)) if word not in _no_part_of_a_name()]


def _is_a_judge(gold: str, field: GradedField) -> bool:
    named = field.type == "judge" or "judge" in types_named(field.name)
    opening = words_in(gold)[:2]
    # "Ministro da Fazenda" names nobody.
    titled = opening[1:] and opening[0] in _titles() and gold.split()[-1][0].isupper()
    if not named and not (titled and len(_name(gold)) > 1 and opening[1] in _name(gold)):
        return False
    names = [_name(member.text) for member in _members(gold, field)]
    return not is_placeholder(gold) and all(
        0 < len(name) <= _LONGEST_NAME and "".join(name).isalpha() for name in names
    )


def _members(text: str, _: GradedField) -> list[Member]:
    """ "Costa e Silva" is one name and "SILVA, Ana" another: each of two people has two words."""
    members: list[Member] = []
    for item in items_of(text):
        pieces = [piece for piece in pieces_of(_ASIDE.sub(" ", item)) if _name(piece)]
        guesses = not listed("alternatives").isdisjoint(words_in(item))
        if len(pieces) > 1 and (guesses or all(len(_name(piece)) > 1 for piece in pieces)):
            members += map(Member, pieces)
        else:
            members.append(Member(item))
    return members


def _in_order(name: str) -> str:
    surname, comma, given = name.partition(",")
    return f"{given} {surname}" if comma and _name(given) and _name(surname) else name


def _compare(answer: Member, gold: Member, field: GradedField) -> Mark:
    if script_of(answer.text) != script_of(gold.text):
        return TEXT.compare(answer, gold, field)
    comparison = compare_judges(answer.text, gold.text)
    given, wanted = _name(answer.text), _name(gold.text)
    if not comparison.agrees:
        # Again with the words around the name left out, and then with the surname put last.
        for one, other in (
            (given, wanted),
            (_name(_in_order(answer.text)), _name(_in_order(gold.text))),
        ):
            if (again := compare_judges(" ".join(one), " ".join(other))).agrees and one:
                comparison, given, wanted = again, one, other
                break
    if not comparison.agrees:
        first_name = len(given) == 1 and given == wanted[:1]
        return mark("partial", "less_specific") if first_name else mark_of(comparison)
    generations = words("attribution")["generations"]
    if comparison.reason == "detail_unstated":
        junior = given[-1] in generations and wanted[-1] not in generations
        if (
            junior
            or listed("given_names").issuperset(wanted)
            or len(given) > len(wanted) + _MOST_ADDED
        ):
            return mark("undecided", "extra_words")
    if comparison.reason == "less_specific" and listed("given_names").issuperset(given):
        return mark("partial", "less_specific")
    if comparison.reason is None and given != wanted:
        return mark("variant", "spelling")
    return mark("variant", "surname" if len(given) == 1 < len(wanted) else "name_form")


JUDGE = FieldType(_is_a_judge, _members, _compare)
