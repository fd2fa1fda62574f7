"""A graded answer as an example on a page."""

from lastro.grading.graded import OUTCOMES, GradeResult, as_shown
from lastro.languages import table
from lastro.report.cards import Card, Piece, Text, carried_fields, highlighted
from lastro.report.examples import Facet, Tags
from lastro.report.tables import Label
from lastro.report.tones import tone_of
from lastro.report.words import Words

_WORST_FIRST = (None, "wrong", "partial", "undecided", "abstained", "variant", "exact")


def grade_tags(result: GradeResult) -> Tags:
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
    return _WORST_FIRST.index(result.outcome), result.field or ""


def grade_facets(words: Words) -> dict[str, Facet]:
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
    say = words.say
    outcome = say(f"grade.{result.outcome}" if result.outcome else "error")
    badges = [Label(outcome, tone=tone_of(result.outcome))]
    if result.error:
        return Card(result.key, badges, remarks=[Label("", result.error)])
    remarks = [Label("", " · ".join(say(f"reasons.{reason}") for reason in result.reasons))]
    for name, members in (("missing", result.missing), ("extra", result.extra)):
        if members:
            remarks.append(Label(say(f"grade.{name}"), as_shown(members), "bad"))
    asked = (
        [Text(say("question"), highlighted(result.question), "quiet")] if result.question else []
    )
    absent = say("grade.null") if result.gold_is_null else "–"
    return Card(
        result.key,
        badges,
        result.source or "",
        remarks,
        [*asked, _or_else(say("grade.answer"), _marked(result), say("grade.blank"))],
        [_or_else(say("grade.gold"), highlighted(as_shown(result.gold)), absent)],
        footer=carried_fields(result.meta),
    )


def _or_else(heading: str, pieces: list[Piece], absent: str) -> Text:
    return Text(heading, pieces) if pieces else Text(heading, [Piece(absent)], "quiet")


def _marked(result: GradeResult) -> list[Piece]:
    """The answer, with the part that decided its outcome highlighted."""
    text, span = as_shown(result.answer), result.span
    style = "backing" if result.correct else "fault" if result.outcome == "wrong" else "quoted"
    part = span is not None and len(span.text) + 2 < len(text)
    return highlighted(text, [(span.start, span.end, style)] if span and part else [])
