"""A graded answer as an example on a page."""

from lastro.grading.graded import OUTCOMES, GradeResult, as_shown
from lastro.languages import table
from lastro.report.cards import Card, Piece, Text, carried_fields, highlighted, with_differences
from lastro.report.examples import Facet, Tags
from lastro.report.tables import Label
from lastro.report.tones import tone_of
from lastro.report.words import Words

_WORST_FIRST = (None, "wrong", "partial", "undecided", "abstained", "variant", "exact")


def grade_tags(result: GradeResult) -> Tags:
    """Its outcome, reasons, field and measures, for the page's menus."""
    tags: list[tuple[str, str]] = [("outcome", result.outcome or "error")]
    tags += (("reason", reason) for reason in result.reasons)
    if result.field is not None:
        tags.append(("field", result.field))
    if result.outcome == "wrong" and result.gold_is_null:
        tags.append(("measure", "invented"))
    elif result.outcome == "abstained" and result.gold_is_null is False:
        tags.append(("measure", "omitted"))
    if result.script_switched:
        tags.append(("measure", "script_switch"))
    if result.language_switched:
        tags.append(("measure", "language_switch"))
    return tuple(tags)


def grade_order(result: GradeResult) -> tuple[int, str]:
    """A rank that puts the worst outcome first, and keeps a field's results together."""
    return _WORST_FIRST.index(result.outcome), result.field or ""


def grade_facets(words: Words) -> dict[str, Facet]:
    """The menus over a list of grades."""
    say = words.say
    outcomes = {name: say(f"grade.{name}") for name in OUTCOMES} | {"error": say("error")}
    measures = ("omitted", "invented", "script_switch", "language_switch")
    return {
        "outcome": Facet(say("page.outcome"), outcomes),
        "reason": Facet(say("page.reason"), table(words.lang, "messages/reasons")),
        "field": Facet(say("page.field")),
        "measure": Facet(say("page.measure"), {name: say(f"grade.{name}") for name in measures}),
    }


def grade_card(words: Words, result: GradeResult) -> Card:
    """The answer beside its gold, with the deciding words highlighted."""
    say = words.say
    outcome = say(f"grade.{result.outcome}" if result.outcome else "error")
    badges = [Label(outcome, tone=tone_of(result.outcome))]
    if result.error:
        return Card(result.key, badges, remarks=[Label("", result.error)])
    remarks = [
        Label(say(f"grade.{name}"), as_shown(members), "bad")
        for name, members in (("missing", result.missing), ("extra", result.extra))
        if members
    ]
    reasons = [say(f"reasons.{reason}") for reason in result.reasons]
    answer, gold = _marked(result)
    absent = say("grade.null") if result.gold_is_null else "–"
    return Card(
        result.key,
        badges,
        " · ".join(filter(None, (*reasons, result.source))),
        [Label(say("question"), result.question), *remarks] if result.question else remarks,
        [_or_else(say("grade.answer"), answer, say("grade.blank"))],
        [_or_else(say("grade.gold"), gold, absent)],
        footer=carried_fields(result.meta),
    )


def _or_else(heading: str, pieces: list[Piece], absent: str) -> Text:
    return Text(heading, pieces) if pieces else Text(heading, [Piece(absent)], "quiet")


def _marked(result: GradeResult) -> tuple[list[Piece], list[Piece]]:
    """The answer and the gold, with the words that decided the outcome highlighted."""
    answer, gold, span = as_shown(result.answer), as_shown(result.gold), result.span
    if span and len(span.text) + 2 < len(answer):
        style = "backing" if result.correct else "fault" if result.outcome == "wrong" else "quoted"
        return highlighted(answer, [(span.start, span.end, style)]), highlighted(gold)
    # A field's value is short, and a near miss hides in one word of it.
    if result.outcome == "wrong" and result.type not in (None, "date", "amount"):
        return with_differences(answer, gold)
    return highlighted(answer), highlighted(gold)
