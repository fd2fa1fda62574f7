"""Cut an answer and its gold into members of one type, and compare them."""

import re
from collections.abc import Sequence
from functools import partial

from lastro.facts.compare import same_dimension
from lastro.grading.fields.marks import FieldType, GradedField, Mark, Member, mark
from lastro.grading.fields.sets import compare_sets
from lastro.grading.fields.types import TYPES
from lastro.grading.fields.wording import pieces_of
from lastro.grading.forms import plain_differences
from lastro.languages import LANGUAGES
from lastro.text.listed import listed, plain, words_in

_ASIDE = re.compile(r"(?<=\S)\s+\([^()]*\)")
_DASH = re.compile(r"\s-\s|–|^\d+-\d+%?$")
_READS_ITS_OWN_LISTS = ("vote", "appellant", "winner")
_READS_ITS_OWN_WORDS = ("outcome", "boolean", *_READS_ITS_OWN_LISTS)
_MEASURED = ("date", "amount")


def compare_as(answers: list[str], golds: list[str], kind: str, field: GradedField) -> Mark:
    """Return the mark of values read as one type. With no language stated, all must agree."""
    if field.language or kind not in _MEASURED:
        return _compare(answers, golds, kind, field)
    marks = [_compare(answers, golds, kind, field._replace(language=code)) for code in LANGUAGES]
    if len({found.outcome for found in marks}) == 1:
        return marks[0]
    return mark("undecided", "ambiguous_language")


def _compare(answers: list[str], golds: list[str], kind: str, field: GradedField) -> Mark:
    type_ = TYPES[kind]
    if kind in _READS_ITS_OWN_LISTS:
        answers, golds = ["; ".join(answers)], ["; ".join(golds)]
    compare = partial(_compare_members, type_=type_, field=field)
    given, wanted = _members(answers, type_, field), _members(golds, type_, field)
    single = len(golds) == len(wanted) == 1 and len(answers) == 1
    if single and (fact := wanted[0].fact):
        # "REsp 1.221.170 (Tema 779)" gives one case.
        given = [m for m in given if m.fact and same_dimension(m.fact, fact)] or given
    found = compare_sets(given, wanted, compare, lambda member: member.text, slow=kind == "text")
    if kind in ("text", "label"):
        settled = found.correct or found.reasons == ("denied",)
        return found if settled else _as_a_list(found, answers, golds, type_, field)
    if kind in _READS_ITS_OWN_WORDS:
        return found
    added = {w for text in answers for w in words_in(text)}.difference(*map(words_in, golds))
    if found.outcome != "wrong" and added & listed("denials"):
        return mark("wrong", "denied")
    if found.correct and len(golds) == len(answers) == 1 and len(wanted) == 2 and kind in _MEASURED:
        if _is_a_range(golds[0]) != _is_a_range(answers[0]):
            return mark("undecided", "extra_words")
        if _is_a_range(golds[0]):
            return mark("wrong", "value") if "order" in found.reasons else found
    if found.correct and added & listed("qualifiers"):
        return mark("undecided", "extra_words")
    if found.reasons == ("extra_members",):
        if added & listed("alternatives"):
            return found._replace(reasons=("several_guesses",))
        bare = [_ASIDE.sub("", text) for text in answers]
        if bare != answers and _compare(bare, golds, kind, field).correct:
            return found._replace(outcome="undecided", reasons=("extra_words",))
    return found


def _is_a_range(text: str) -> bool:
    return _DASH.search(text) is not None or not listed("ranges").isdisjoint(words_in(text))


def _members(texts: Sequence[str], type_: FieldType, field: GradedField) -> list[Member]:
    """A text in which the type finds nothing stays whole, to be wrong or someone's synonym."""
    members: list[Member] = []
    for text in texts:
        own = [] if plain(text) in field.synonyms else type_.members(text, field)
        members += own or [Member(text, unread=True)]
    return members


def _compare_members(answer: Member, gold: Member, type_: FieldType, field: GradedField) -> Mark:
    if answer.fact is None and gold.fact is None:
        if answer.text == gold.text:
            return mark("exact", "identical")
        if reasons := plain_differences(answer.text, gold.text):
            return Mark("variant", reasons)
    groups = [field.synonyms.get(plain(member.text)) for member in (answer, gold)]
    if None not in groups:
        return mark("variant", "synonym") if groups[0] == groups[1] else mark("wrong", "different")
    if groups != [None, None]:
        # The other side may be a form of the group's name that the user did not list.
        plain_field = field._replace(synonyms={})
        given, wanted = (
            _members([group], type_, field=plain_field) if group else [member]
            for group, member in zip(groups, (answer, gold), strict=True)
        )
        return _compare_members(given[0], wanted[0], type_, plain_field)
    if answer.unread or gold.unread:
        return mark("wrong", "kind")
    return type_.compare(answer, gold, field)


def _as_a_list(
    whole: Mark, answers: list[str], golds: list[str], type_: FieldType, field: GradedField
) -> Mark:
    """Words that did not match whole may be a list: "PIS e COFINS"."""
    compare = partial(_compare_members, type_=type_, field=field)
    wanted = _members(golds, type_, field)

    def cut(members: list[Member], keep: list[Member]) -> list[Member]:
        """A member that matches as it stands is a name with a comma or an "and" in it."""
        return [
            piece
            for member in members
            for piece in (
                [member]
                if not pieces_of(member.text)[1:] or any(compare(member, k).correct for k in keep)
                else map(Member, pieces_of(member.text))
            )
        ]

    members = _members(answers, type_, field)
    given = cut(members, wanted)
    if not listed("denials").isdisjoint(words_in(" ".join(answers))):
        return whole
    guesses = not listed("alternatives").isdisjoint(words_in(" ".join(answers)))
    pieces = cut(wanted, [])
    if pieces != wanted and not guesses:
        both_cut = compare_sets(cut(members, []), pieces, compare, lambda member: member.text)
        if both_cut.correct:
            return both_cut
    if given == members:
        return whole
    found = compare_sets(given, wanted, compare, lambda member: member.text)
    if guesses and (found.correct or found.reasons == ("extra_members",)):
        return found._replace(outcome="wrong", reasons=("several_guesses",))
    return whole if found.reasons == ("different",) else found
