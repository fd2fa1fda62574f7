"""The court's own record as the gold of an extraction."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from lastro.corpus.index import Index
from lastro.corpus.readings import RecordedGold, appellant_of, vote_of, winner_of
from lastro.facts.parties import SIDES, mentions_in
from lastro.facts.references.judges import is_placeholder
from lastro.facts.references.types import Case
from lastro.facts.references.wording import LANGUAGE
from lastro.facts.rulings import operative_part, read_rulings, rulings_on_the_merits
from lastro.files.fields import field_called
from lastro.grading.fields.headers import part_named
from lastro.grading.fields.marks import GradedField
from lastro.grading.fields.schema import IGNORED, Schema
from lastro.grading.fields.sets import BEST_FIRST
from lastro.grading.fields.values import grade_value, is_absent
from lastro.grading.fields.winners import names_a_winner
from lastro.grading.fields.wording import common_names_in, name_words
from lastro.grading.graded import as_shown
from lastro.grading.grader import NoGold, Recorded
from lastro.law.decisions.carf import subject_taxes, with_its_panel
from lastro.law.decisions.precedents import resolve
from lastro.law.decisions.records import Decision, citable

_TYPES = {
    "case": "case",
    "process_number": "case",
    "class": "class",
    "court": "court",
    "rapporteur": "judge",
    "panel": "panel",
    "judged": "date",
    "published": "date",
    "state": "state",
    "outcome": "outcome",
    "vote": "vote",
    "appellant": "appellant",
    "winner": "winner",
    "tax": "tax",
    "ementa": "text",
}
_READINGS = {"vote": vote_of, "appellant": appellant_of, "winner": winner_of}


class CourtRecords:
    """Finds the gold of an answer's fields in an index.

    `labels` name the columns that describe a row, unless they are parts of a record.
    """

    def __init__(self, index: Index, labels: Collection[str] = ()) -> None:
        self._index, self.digest = index, index.digest
        self._labels = set(map(name_words, labels))

    def golds(self, source: str, answer: Mapping[str, Any], schema: Schema) -> dict[str, Recorded]:
        """The gold for each field of an answer about the decision that `source` cites."""
        matches = resolve(self._index, source).matches
        golds = {}
        for name, given in answer.items():
            words = name_words(name)
            part = schema.record.get(words) or part_named(name)
            if part == "outcome" and _tells_only_who_won(as_shown(given)):
                part = "winner"
            if part is None and (words in self._labels or field_called(name) == "note"):
                golds[name] = Recorded(None, IGNORED)
            elif len(matches) != 1:
                golds[name] = Recorded(NoGold("ambiguous_source" if matches else "not_in_index"))
            elif part is None:
                golds[name] = Recorded(NoGold("not_in_record"))
            else:
                field = GradedField(name, LANGUAGE, _TYPES[part], schema.synonyms.get(words, {}))
                golds[name] = Recorded(_gold(matches[0], part, given, field), field.type)
        return golds


def _tells_only_who_won(outcome: str) -> bool:
    """Whether a cell in a column of results is only such as "favorável ao contribuinte"."""
    return not read_rulings(outcome) and names_a_winner(outcome)


# Two records that give these otherwise confirm neither value.
_OF_ONE_VALUE = ("judged", "published", "rapporteur", "panel", "state")


def _gold(
    versions: Sequence[Decision], part: str, given: object, field: GradedField
) -> str | NoGold:
    each = [_recorded_gold(record, part, given) for record in versions]
    values = [value for recorded in each for value in recorded.values]
    if not values:
        return NoGold(each[0].reason)
    if part == "outcome" and any(rulings_on_the_merits(ruling) > 1 for ruling in values):
        return NoGold("several_rulings")
    if part not in _READINGS and not values[1:]:
        return values[0]
    # A decision has several numbers, and files may spell a part their own ways: any is right.
    marks = {value: grade_value(given, value, field)[0] for value in values}
    gold = min(marks, key=lambda value: BEST_FIRST.index(marks[value].outcome))
    is_disputed = any(
        recorded.values and all(marks[value].outcome == "wrong" for value in recorded.values)
        for recorded in each
    )
    if part in _OF_ONE_VALUE and is_disputed and marks[gold].outcome != "wrong":
        return NoGold("records_disagree")
    recorded = next(recorded for recorded in each if gold in recorded.values)
    if marks[gold].outcome == "wrong":
        if any(grade_value(given, value, field)[0].correct for value in recorded.doubtful):
            return NoGold(recorded.reason)
        if recorded.loosely_named and marks[gold].reasons == ("other_name",):
            return NoGold("party_unknown")
    # "N/A" under "Favorável ao contribuinte?" is no omission in a case with no taxpayer in sight.
    if marks[gold].outcome == "abstained" and _has_a_side(field.name) and not _has_a_side(gold):
        return NoGold("party_unknown")
    return gold


def _has_a_side(text: str) -> bool:
    return any(mention.labels & SIDES for mention in mentions_in(text))


def _recorded_gold(record: Decision, part: str, given: object) -> RecordedGold:
    return (
        _READINGS[part](record) if part in _READINGS else RecordedGold(_values(record, part, given))
    )


def _taxes(record: Decision, given: object) -> list[str | None]:
    """A decision may be on more taxes than its subject names, so only a stranger to it is wrong."""
    subjects, said = subject_taxes(record), set(common_names_in(as_shown(given)))
    named = common_names_in(f"{record.ementa} {record.ruling} {record.text}")
    settled = said <= set(subjects) or said.isdisjoint(named)
    if not settled or (not said and not is_absent(given)):
        return []
    return ["; ".join(tax.upper() for tax in subjects)]


def _values(record: Decision, part: str, given: object) -> list[str]:
    cases = [reference for reference in record.references if isinstance(reference, Case)]
    values: list[str | None]
    if part in ("case", "process_number"):
        # The record cannot fault a number of a kind that it does not hold.
        schemes = {case.scheme for case in citable(as_shown(given)) if isinstance(case, Case)}
        values = [case.value for case in cases if not schemes or case.scheme in schemes]
    elif part == "class":
        values = [case.value.partition(f" {case.number}")[0] for case in cases if case.base_class]
    elif part == "court":
        values = [reference.court for reference in record.references]
    elif part == "state":
        values = [record.state, *(case.state for case in cases)]
    elif part == "rapporteur":
        values = [] if is_placeholder(record.rapporteur) else [record.rapporteur]
    elif part == "panel":
        values = [with_its_panel(record).panel]
    elif part == "tax":
        values = _taxes(record, given)
    elif part == "outcome":
        values = [operative_part(record.ruling)]
    else:
        values = [getattr(record, part)]
    return [value for value in values if value]
