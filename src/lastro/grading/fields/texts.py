"""Fields of free text, of yes or no, and of labels from a closed list."""

import re

from lastro.grading.answers import grade_answer
from lastro.grading.fields.marks import FieldType, GradedField, Mark, Member, mark
from lastro.grading.fields.wording import (
    as_items,
    common_name,
    common_names_in,
    content_words,
    truth_of,
)
from lastro.grading.lexicon import words
from lastro.grading.results import Grade
from lastro.text.listed import listed, plain, words_in

# A gold of more words than this is prose, which the same thought may put in other words.
_LONGEST_NAME = 7
# One of more words than this is no short answer, and is slow to search for as one.
_LONGEST_GOLD = 100
# In an address every mark counts, and a sign after a short word makes another: A+, C#.
_ADDRESS = re.compile(r"\s*(?:\S[^\s@]*+@\S++|(?:https?://|www\.)\S+)\s*")
_SIGNS = re.compile(r"(?<=\w)[+#−-]+(?=\s*$)")


def _compare_texts(answer: Member, gold: Member, field: GradedField) -> Mark:
    names = common_name(answer.text), common_name(gold.text)
    if None not in names:
        return mark("variant", "alias") if names[0] == names[1] else mark("wrong", "different")
    if _ADDRESS.fullmatch(gold.text) or _differ_in_sign(answer.text, gold.text):
        return mark("wrong", "different")
    if len(words_in(gold.text)) > _LONGEST_GOLD:
        same = plain(answer.text) == plain(gold.text)
        return mark("variant", "punctuation") if same else mark("undecided", "possible_paraphrase")
    grade = grade_answer(answer.text, [gold.text], language=field.language, judge=field.judge)
    given, wanted = (set(_own_words(member.text, field)) for member in (answer, gold))
    if grade.correct:
        return _as_a_field(grade, answer.text, given, wanted, field)
    if grade.outcome == "partial" and given == wanted:
        return mark("variant", "detail_left_out")
    if given ^ wanted and given ^ wanted <= listed("denials"):
        return mark("wrong", "denied")
    adds_words = grade.outcome == "partial" and not given <= wanted
    if adds_words or (grade.reasons == ("different",) and len(wanted) > _LONGEST_NAME):
        return mark("undecided", "possible_paraphrase")
    return Mark(grade.outcome, grade.reasons)


def _differ_in_sign(answer: str, gold: str) -> bool:
    same_ending = words_in(answer)[-1:] == words_in(gold)[-1:]
    return same_ending and _SIGNS.findall(answer) != _SIGNS.findall(gold)


def _own_words(text: str, field: GradedField) -> list[str]:
    return [word for word in content_words(text, field) if word not in listed("company_forms")]


def _as_a_field(
    grade: Grade, answer: str, given: set[str], wanted: set[str], field: GradedField
) -> Mark:
    """A reply may say more than was asked, but in a field more words may name another thing."""
    if grade.span and "judge" not in grade.reasons:
        before, after = answer[: grade.span.start], answer[grade.span.end :]
        # "A recorrente é a Fazenda": what comes before the verb only names the field.
        verbs = [at for at, word in enumerate(before.lower().split()) if word in listed("copulas")]
        if verbs and listed("denials").isdisjoint(words_in(before)):
            before = " ".join(before.split()[verbs[-1] + 1 :])
        before = " ".join(w for w in words_in(before) if w not in words("honorifics"))
        if added := set(_own_words(f"{before} {after}", field)) - wanted:
            renumbered = all(any(w[0].isdigit() for w in own) for own in (added, wanted - given))
            return mark("wrong", "value") if renumbered else mark("undecided", "extra_words")
    if "surname" in grade.reasons and given < wanted and not _is_a_person(field):
        return mark("partial", "less_specific")
    return Mark(grade.outcome, grade.reasons)


def _is_a_person(field: GradedField) -> bool:
    return not listed("people").isdisjoint(words_in(field.name))


def _is_a_truth(gold: str, field: GradedField) -> bool:
    # "1" and "S" are yes only where the user says that the field is one of yes or no.
    return truth_of(gold) is not None and (field.type == "boolean" or len(gold.strip()) > 1)


def _compare_truths(answer: Member, gold: Member, _: GradedField) -> Mark:
    given = truth_of(answer.text.partition(",")[0])
    if given is None:
        return mark("undecided", "possible_paraphrase")
    return (
        mark("variant", "wording") if given == truth_of(gold.text) else mark("wrong", "different")
    )


def _taxes(text: str, _: GradedField) -> list[Member]:
    return [Member(name.upper()) for name in common_names_in(text)]


def _is_a_tax(gold: str, field: GradedField) -> bool:
    return field.type == "tax" and bool(common_names_in(gold))


TAX = FieldType(_is_a_tax, _taxes, lambda *_: mark("wrong", "different"))
TEXT = FieldType(lambda *_: True, as_items, _compare_texts)
BOOLEAN = FieldType(_is_a_truth, as_items, _compare_truths)
# Only its own spelling and the user's synonyms are right, and those are tried for every type.
LABEL = FieldType(lambda *_: True, as_items, lambda *_: mark("wrong", "different"))
