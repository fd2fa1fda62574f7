"""Fields of free text, of yes or no, and of labels from a closed list."""

from lastro.grading.answers import grade_answer
from lastro.grading.fields.marks import Field, FieldType, Mark, Member, mark
from lastro.grading.fields.wording import as_items, listed, plain, telling_words, words_in

# A gold of more words than this is prose, which the same thought may put in other words.
_LONGEST_NAME = 7


def _compare_texts(answer: Member, gold: Member, field: Field) -> Mark:
    grade = grade_answer(answer.text, [gold.text], language=field.language, judge=field.judge)
    wanted = telling_words(gold.text, field)
    if grade.correct and grade.span:
        # A reply may say more than was asked, but in a field more words may name another thing.
        around = f"{answer.text[: grade.span.start]} {answer.text[grade.span.end :]}"
        added = set(telling_words(around, field)) - {*wanted, *listed("company_forms")}
        if added and "judge" not in grade.reasons:
            return mark("undecided", "extra_words")
        given = telling_words(answer.text, field)
        if "surname" in grade.reasons and set(given) < set(wanted) and not _is_a_person(field):
            return mark("partial", "less_specific")
    elif grade.reasons == ("different",) and len(wanted) > _LONGEST_NAME:
        return mark("undecided", "possible_paraphrase")
    return Mark(grade.outcome, grade.reasons)


def _is_a_person(field: Field) -> bool:
    return not listed("people").isdisjoint(words_in(field.name))


def _truth(text: str) -> bool | None:
    said = plain(text)
    return True if said in listed("yes") else False if said in listed("no") else None


def _is_a_truth(gold: str, field: Field) -> bool:
    # "1" and "S" are yes only where the user says that the field is one of yes or no.
    return _truth(gold) is not None and (field.type == "boolean" or len(gold.strip()) > 1)


def _compare_truths(answer: Member, gold: Member, _: Field) -> Mark:
    given = _truth(answer.text.partition(",")[0])
    if given is None:
        return mark("undecided", "possible_paraphrase")
    return mark("variant", "wording") if given == _truth(gold.text) else mark("wrong", "different")


TEXT = FieldType(lambda *_: True, as_items, _compare_texts)
BOOLEAN = FieldType(_is_a_truth, as_items, _compare_truths)
# Only its own spelling and the user's synonyms are right, and those are tried for every type.
LABEL = FieldType(lambda *_: True, as_items, lambda *_: mark("wrong", "different"))
