"""Panels, courts, states and classes of proceeding."""

import re

from lastro.facts.compare import compare
from lastro.facts.references.courts import read_court
from lastro.facts.references.panels import compare_panels, compare_states, parse_state, read_panel
from lastro.facts.references.types import Case
from lastro.facts.references.wording import LANGUAGE, ReferenceText
from lastro.grading.fields.marks import FieldType, GradedField, Mark, Member, mark, mark_of
from lastro.grading.fields.quantities import facts_in
from lastro.grading.fields.wording import (
    as_items,
    content_words,
    items_of,
    pieces_of,
    types_named,
)
from lastro.text.folding import Folded

_WORD_START = re.compile(r"(?<![a-z0-9])[a-z0-9]")
# The STJ puts a code before a panel's name: "CE - CORTE ESPECIAL".
_PANEL_CODE = re.compile(r"^\s*(?:[TS]\d|[A-Z]{2}) - (?=\w{3})")
# A class is read as that of a case, so it is lent a number.
_ANY_NUMBER = "nº 1.234.567"


class _Bench:
    """The panels and courts that a text names, and its other words."""

    def __init__(self, written: str, field: GradedField) -> None:
        text = ReferenceText(Folded(_PANEL_CODE.sub("", written)), foreign=False)
        self.panels: list[dict[str, int | None]] = []
        self.courts: set[str] = set()
        rest, at = [], 0
        for word in _WORD_START.finditer(text.text):
            if word.start() < at:
                continue
            if panel := read_panel(text, word.start()):
                self.panels.append(panel[0])
                end = panel[1]
            elif court := read_court(text, word.start()):
                self.courts.add(court[0])
                end = court[1]
            else:
                continue
            rest.append(text.text[at : word.start()])
            at = end
        self.others = set(content_words(" ".join([*rest, text.text[at:]]), field))


def _is_a_panel(gold: str, field: GradedField) -> bool:
    named = field.type == "panel" or "panel" in types_named(field.name)
    benches = [_Bench(item, field) for item in items_of(gold)]
    return all(bench.panels and (named or not bench.others) for bench in benches)


def _compare_panels(answer: Member, gold: Member, field: GradedField) -> Mark:
    given, wanted = _Bench(answer.text, field), _Bench(gold.text, field)
    found = mark_of(compare_panels(answer.text, gold.text))
    if found.outcome == "wrong":
        return found
    if given.courts and wanted.courts and given.courts != wanted.courts:
        return mark("wrong", "court")
    if any(panel != given.panels[0] and panel not in wanted.panels for panel in given.panels):
        return mark("wrong", "extra_members")
    # What is left tells apart the same panel of two places: "3ª Turma Recursal de Curitiba".
    if given.others - wanted.others:
        lacks = wanted.others - given.others
        return mark("wrong", "different") if lacks else mark("undecided", "extra_words")
    return mark("partial", "less_specific") if wanted.others - given.others else found


def _is_a_court(gold: str, field: GradedField) -> bool:
    benches = [_Bench(item, field) for item in items_of(gold)]
    return all(bench.courts and not bench.panels and not bench.others for bench in benches)


def _compare_courts(answer: Member, gold: Member, field: GradedField) -> Mark:
    given, wanted = _Bench(answer.text, field), _Bench(gold.text, field)
    if given.courts != wanted.courts:
        return mark("wrong", "court")
    return mark("undecided", "extra_words") if given.others else mark("variant", "abbreviation")


def _states(text: str, field: GradedField) -> list[Member]:
    if parse_state(text):
        return [Member(text)]
    city, slash, code = text.rpartition("/")
    if slash and parse_state(code) and not parse_state(city):
        return [Member(code)]
    bare = " ".join(content_words(text, field))
    return [Member(piece) for piece in ([bare] if parse_state(bare) else pieces_of(text))]


def _is_a_state(gold: str, field: GradedField) -> bool:
    named = field.type == "state" or "state" in types_named(field.name)
    names = [member.text for member in _states(gold, field)]
    # "se" and "para" are words too.
    return all(parse_state(name) and (named or not name.islower()) for name in names)


def _compare_states(answer: Member, gold: Member, _: GradedField) -> Mark:
    return mark_of(compare_states(answer.text, gold.text))


def _class_of(text: str) -> Case | None:
    numbered = f"{text.strip(' .')} {_ANY_NUMBER}"
    facts = facts_in(numbered, LANGUAGE) or facts_in(numbered.upper(), LANGUAGE)
    case = facts[0] if len(facts) == 1 else None
    return case if isinstance(case, Case) and case.start == 0 and case.base_class else None


def _is_a_class(gold: str, field: GradedField) -> bool:
    named = field.type == "class" or "class" in types_named(field.name)
    return named and all(map(_class_of, items_of(gold)))


def _compare_classes(answer: Member, gold: Member, _: GradedField) -> Mark:
    given, wanted = _class_of(answer.text), _class_of(gold.text)
    if not given or not wanted:
        return mark("wrong", "class")
    comparison = compare(given, wanted)
    return mark_of(comparison) if comparison.reason else mark("variant", "abbreviation")


PANEL = FieldType(_is_a_panel, as_items, _compare_panels)
COURT = FieldType(_is_a_court, as_items, _compare_courts)
STATE = FieldType(_is_a_state, _states, _compare_states)
CLASS = FieldType(_is_a_class, as_items, _compare_classes)
