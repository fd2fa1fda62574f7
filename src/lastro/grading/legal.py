"""A short answer that is a ruling, a state, a tax or a class is compared as such a field is."""

from collections.abc import Sequence

from lastro.facts.references.panels import parse_state
from lastro.facts.rulings import rulings_on_the_merits
from lastro.grading.fields.courts import CLASS
from lastro.grading.fields.marks import GradedField, Member
from lastro.grading.fields.rulings import OUTCOME
from lastro.grading.fields.wording import common_name
from lastro.grading.results import Verdict
from lastro.grading.search import Search
from lastro.text.folding import fold
from lastro.text.legal_cues import cue

# A longer reply may tell of the rulings below as well.
_LONGEST_RULING = 12
_UNNAMED, _A_CLASS = GradedField(""), GradedField("", type="class")


def as_a_legal_term(search: Search, aliases: Sequence[str]) -> Verdict | None:
    """Return the verdict on a ruling, a state, a tax or a class, or None for anything else."""
    if not search.tokens or not aliases:
        return None
    if len(search.tokens) > _LONGEST_RULING:
        return _as_a_ruling(search, aliases) if _tells_one_ruling(search.answer.text) else None
    readings = (_as_a_ruling, _as_a_state, _as_a_tax, _as_a_class)
    return next(filter(None, (read(search, aliases) for read in readings)), None)


def _tells_one_ruling(text: str) -> bool:
    """Whether a longer reply has one ruling, and that of no court below."""
    is_below = cue("(?:pel|n)[oa] BELOW|BY_THE_COURT_BELOW|na origem").search(fold(text))
    return rulings_on_the_merits(text) <= 1 and not is_below


def _as_a_ruling(search: Search, aliases: Sequence[str]) -> Verdict | None:
    """ "Negado provimento" is "desprovido", and "provido em parte" is not "provido"."""
    if not all(len(a.split()) <= _LONGEST_RULING and OUTCOME.fits(a, _UNNAMED) for a in aliases):
        return None
    answer, span = Member(search.answer.text), search.answer.span(0, len(search.tokens) - 1)
    marks = {alias: OUTCOME.compare(answer, Member(alias), _UNNAMED) for alias in aliases}
    if alias := next((alias for alias, found in marks.items() if found.correct), None):
        return Verdict("variant", ("wording",), alias, span)
    if all(found.outcome == "wrong" for found in marks.values()):
        guesses = marks[aliases[0]].reasons == ("several_guesses",)
        return Verdict("wrong", ("several_guesses" if guesses else "different",), aliases[0], span)
    return None


def _as_a_state(search: Search, aliases: Sequence[str]) -> Verdict | None:
    """PR for Paraná, but not SP for the city of São Paulo."""
    text = search.answer.text.strip(" .")
    if len(search.tokens) > 4 or search.asks("asks_for_a_place") or not (code := parse_state(text)):
        return None
    for alias in aliases:
        if code in (text, alias) and parse_state(alias) == code:
            return Verdict("variant", ("abbreviation",), alias, (0, len(search.answer.text)))
    return None


def _as_a_tax(search: Search, aliases: Sequence[str]) -> Verdict | None:
    name = common_name(search.answer.text)
    alias = next((alias for alias in aliases if name and common_name(alias) == name), None)
    return Verdict("variant", ("alias",), alias, (0, len(search.answer.text))) if alias else None


def _as_a_class(search: Search, aliases: Sequence[str]) -> Verdict | None:
    """REsp is "recurso especial", and "agravo em recurso especial" is not."""
    text = search.answer.text
    if not all(CLASS.fits(name, _A_CLASS) for name in (text, *aliases)):
        return None
    marks = {alias: CLASS.compare(Member(text), Member(alias), _A_CLASS) for alias in aliases}
    if alias := next((alias for alias, found in marks.items() if found.correct), None):
        return Verdict("variant", ("abbreviation",), alias, (0, len(text)))
    if all(found.outcome == "wrong" for found in marks.values()):
        return Verdict("wrong", ("different",), aliases[0], (0, len(text)))
    return None
