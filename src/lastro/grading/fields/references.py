"""Cases, súmulas, temas and provisions, and numbers that only identify: a CNPJ, an invoice."""

import re
from itertools import accumulate

from msgspec.structs import replace

from lastro.facts.compare import compare
from lastro.facts.references.panels import parse_state
from lastro.facts.references.types import Case, CourtStatement, Provision, Reference
from lastro.facts.references.wording import LANGUAGE
from lastro.facts.types import Fact
from lastro.grading.fields.marks import FieldType, GradedField, Mark, Member, mark, mark_of
from lastro.grading.fields.quantities import are_all_it_says, facts_in
from lastro.grading.fields.wording import content_words, types_named
from lastro.text.folding import fold

# Letters and digits in groups, such as 12.345.678/0001-90 or NF-2041.
_CODE = re.compile(r"(?<![^\W_])(?:[A-Za-z]{1,6}-)?[^\W\d_]{0,6}\d[^\W_]*(?:[./-][^\W_]+)*")
_SIGNED_OR_DECIMAL = re.compile(r"^\s*[-+−]|\d,\d")
_GROUP = re.compile(r"[^\W_]+")
_GROUPED_OR_PADDED = re.compile(r"\s*(?:0\d+|\d[\d.]*[/-][\d./-]*\d)\s*")


def _references(text: str) -> list[Fact]:
    return [fact for fact in facts_in(text, LANGUAGE) if isinstance(fact, Reference)]


def _is_a_reference(gold: str, field: GradedField) -> bool:
    return are_all_it_says(_references(gold), gold, field)


def _is_a_case(gold: str, field: GradedField) -> bool:
    return _is_a_reference(gold, field) and all(isinstance(f, Case) for f in _references(gold))


def _is_an_identifier(gold: str, field: GradedField) -> bool:
    if (
        not _CODE.search(gold)
        or _SIGNED_OR_DECIMAL.search(gold)
        or content_words(_CODE.sub(" ", gold), field)
    ):
        return False
    named = field.type is not None or "identifier" in types_named(field.name)
    return named or _GROUPED_OR_PADDED.fullmatch(gold) is not None


def _members(text: str, field: GradedField) -> list[Member]:
    if found := _references(text):
        return [Member(fact.text if len(found) == 1 else fact.value, fact) for fact in found]
    spelled_out = (fact.value for fact in facts_in(text, field.language) if fact.kind == "number")
    return [Member(code) for code in _CODE.findall(text) or spelled_out]


def _compare(answer: Member, gold: Member, _: GradedField) -> Mark:
    given, wanted = answer.fact, gold.fact
    if not given or not wanted:
        return _compare_numbers(answer, gold)
    comparison = compare(given, wanted)
    if comparison.reason == "less_specific" and _still_identifies(given, wanted):
        return mark("variant", "detail_left_out")
    if comparison.reason == "detail_unstated" and not _says_as_much(given, wanted):
        return mark("partial", "less_specific")
    return mark_of(comparison)


def _says_as_much(given: Fact, wanted: Fact) -> bool:
    """An answer may add one detail and drop another, and the comparison names only the first."""
    if isinstance(given, Provision) and isinstance(wanted, Provision):
        deep = sum(map(bool, given.path)) >= sum(map(bool, wanted.path))
        return deep and bool(given.article or not wanted.article)
    if isinstance(given, Case) and isinstance(wanted, Case):
        return len(given.chain) >= len(wanted.chain)
    if isinstance(given, CourtStatement) and isinstance(wanted, CourtStatement):
        return given.item == wanted.item
    return True


def _still_identifies(given: Fact, wanted: Fact) -> bool:
    """A case's number does with no state, and a law's with no year. A súmula's needs its court."""
    if isinstance(given, Case) and isinstance(wanted, Case):
        return given.chain == wanted.chain
    if isinstance(given, Provision) and isinstance(wanted, Provision) and given.statute:
        same_place = given.path == wanted.path or wanted.path == ("caput", None, None, None)
        named = compare(replace(given, statute=wanted.statute, path=wanted.path), wanted)
        settled = bool(given.statute.number) or given.statute == wanted.statute
        return settled and same_place and named.reason is None
    return False


def _compare_numbers(answer: Member, gold: Member) -> Mark:
    """One side or both is a bare number."""
    (given, given_state), (wanted, wanted_state) = _number_of(answer), _number_of(gold)
    if not _same_code(given, wanted):
        return mark("wrong", "value")
    if given_state and wanted_state and given_state != wanted_state:
        return mark("wrong", "state")
    if answer.fact:
        return mark("variant", "more_specific")
    # REsp and AREsp are numbered apart, as are the courts' súmulas and the laws' articles.
    fact = gold.fact
    open_ = (
        (isinstance(fact, Case) and fact.scheme == "class")
        or (isinstance(fact, CourtStatement) and fact.court is not None)
        or isinstance(fact, Provision)
    )
    return mark("partial", "less_specific") if open_ else mark("variant", "format")


def _number_of(member: Member) -> tuple[str, str | None]:
    fact = member.fact
    if isinstance(fact, CourtStatement):
        return str(fact.number), None
    if isinstance(fact, Provision):
        return fact.article or (fact.statute and fact.statute.number) or "", None
    if isinstance(fact, Case):
        return _CODE.findall(fact.number or fact.value)[0], fact.state
    number, state = member.text[:-3], member.text[-3:]
    if state[:1] in ("/", "-") and (code := parse_state(state)):
        return number, code
    return member.text, None


def _same_code(one: str, other: str) -> bool:
    """The same characters, grouped alike where both group them: 12/345 is not 123/45."""
    groups = [_GROUP.findall(fold(code)) for code in (one, other)]
    if "".join(groups[0]).lstrip("0") != "".join(groups[1]).lstrip("0"):
        return False
    cuts = [set(accumulate(map(len, reversed(own[1:])))) for own in groups]
    return cuts[0] <= cuts[1] or cuts[1] <= cuts[0]


CASE = FieldType(_is_a_case, _members, _compare)
PROVISION = FieldType(_is_a_reference, _members, _compare)
IDENTIFIER = FieldType(_is_an_identifier, _members, _compare)
