"""A disagreement as an example on a page."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from lastro.agreement.accuracy import OPEN
from lastro.agreement.items import LabelledItem, Votes
from lastro.agreement.questions import QUESTIONS, RELATION, SYSTEMS, LabelScheme, System
from lastro.report.cards import Card, Text, highlighted
from lastro.report.claim_cards import claim_card
from lastro.report.examples import Facet, Tags
from lastro.report.grade_cards import grade_card
from lastro.report.tables import Label
from lastro.report.tones import tone_of
from lastro.report.words import Words

# The sorts of disagreement, the gravest first.
SORTS = ("missed", "accused", "other_verdict", "disputed", "relation", "lastro_undecided")
_LIKE = {
    "correct": "supported",
    "undecided": "unverified",
    "numbers_match": "matched",
    "string_match": "matched",
    "hallucination": "wrong",
    "numbers_differ": "wrong",
    "no_string_match": "wrong",
}
_MOST_NAMED = 12


class LabelNames:
    """What labels, verdicts and systems are called. `kind` is claim, answer or table."""

    def __init__(self, words: Words, kind: str) -> None:
        self._say, self._kind = words.say, kind

    def label(self, name: str) -> Label:
        """A label in words, with its tone."""
        if self._kind == "table":
            return Label(name)
        return Label(self._say(f"agree.label_{name}"), tone=tone_of(_LIKE.get(name, name)))

    def verdict(self, system: System, name: str) -> Label:
        """A system's verdict in words, with its tone."""
        if system == "paper":
            return self.label(name)
        key = name if self._kind == "claim" else f"grade.{name}"
        return Label(self._say(key), tone=tone_of(name))

    def system(self, name: System) -> str:
        """A system's name."""
        return "Lastro" if name == "lastro" else self._say(f"agree.paper_{self._kind}")


def as_title(text: str) -> str:
    """The text with a capital first letter."""
    return text[:1].upper() + text[1:]


def kind_of(item: LabelledItem) -> str:
    """What was labelled: a claim, an answer, or a row of a table."""
    return "claim" if item.checked else "answer" if item.graded else "table"


def sorts_of(item: LabelledItem) -> list[str]:
    """The ways in which reviewers differ on it, or Lastro differs from them. Empty if in none."""
    question = QUESTIONS.get(kind_of(item))
    if question is None:
        return ["disputed"] if item.disputed else []
    sorts = {
        "disputed": item.disputed,
        "relation": any(
            v.disputed or contradicts(RELATION, "lastro", v) for v in item.relations.values()
        ),
        "lastro_undecided": len(item.people) == 1
        and not question.verdicts["lastro"][str(item.lastro)],
    }
    if contradicts(question, "lastro", item):
        flagged, faulty = item.lastro in question.flags("lastro"), item.people[0] in question.faults
        sorts["other_verdict" if flagged == faulty else "missed" if faulty else "accused"] = True
    return [sort for sort in SORTS if sorts.get(sort)]


def contradicts(question: LabelScheme, system: System, votes: Votes) -> bool:
    """Whether the system and the people each took a side, and not the same one."""
    bearing_out = question.verdicts[system][getattr(votes, system)]
    return bool(bearing_out) and len(votes.people) == 1 and votes.people[0] not in bearing_out


def tags_of(item: LabelledItem, sorts: list[str]) -> Tags:
    """The values by which the list's menus find the item."""
    if item.lastro is None:
        return tuple(("label", label) for label in sorted(set(item.labels.values())))
    people = item.people[0] if len(item.people) == 1 else OPEN
    verdicts = ((system, getattr(item, system)) for system in SYSTEMS)
    return (*(("sort", sort) for sort in sorts), *verdicts, ("people", people))


def facets(words: Words, kind: str) -> dict[str, Facet]:
    """The list's menus."""
    say, names = words.say, LabelNames(words, kind)
    if kind == "table":
        return {"label": Facet(as_title(say("agree.label")))}
    question = QUESTIONS[kind]
    found = {"sort": Facet(say("agree.sort"), {sort: say(f"agree.sort_{sort}") for sort in SORTS})}
    for system in SYSTEMS:
        verdicts = {name: names.verdict(system, name).text for name in question.verdicts[system]}
        found[system] = Facet(as_title(names.system(system)), verdicts)
    labels = {name: names.label(name).text for name in (*question.labels, OPEN)}
    return found | {"people": Facet(say("agree.people"), labels)}


def card(words: Words, item: LabelledItem) -> Card:
    """The item, with everyone's labels and notes."""
    say, names = words.say, LabelNames(words, kind_of(item))
    remarks = [*_votes(names, item.labels)]
    remarks += (Label(say("agree.note_of", name=who), note) for who, note in item.notes.items())
    if item.checked:
        own = claim_card(words, item.checked)
    elif item.graded:
        own = grade_card(words, item.graded)
    else:
        texts = [_text(words, name, text) for name, text in item.texts.items()]
        return Card(item.key, [], remarks=remarks, left=texts[:-1] or texts, right=texts[1:][-1:])
    if item.settled:
        final = names.label(item.people[0] if item.people else "unsure").text
        remarks.insert(0, Label(say("agree.settled"), final))
    for relation, votes in item.relations.items():
        told = "; ".join(f"{vote.note} ({vote.text})" for vote in _votes(names, votes.labels))
        if votes.settled:
            final = names.label(votes.people[0] if votes.people else "unsure").text
            told = "; ".join(filter(None, [told, f"{say('agree.settled')}: {final}"]))
        elif votes.disputed:
            told += f"; {say('agree.not_settled')}"
        remarks.append(Label(say(relation), told))
    paper = Label(names.system("paper"), names.verdict("paper", str(item.paper)).text)
    return replace(
        own,
        caption=" · ".join(filter(None, [say(f"agree.sort_{sorts_of(item)[0]}"), own.caption])),
        remarks=[*remarks, *own.remarks],
        footer=[paper, *own.footer],
    )


def _votes(names: LabelNames, labels: Mapping[str, str]) -> Iterator[Label]:
    """Each label, with the reviewers who gave it."""
    given: dict[str, list[str]] = {}
    for reviewer in sorted(labels):
        given.setdefault(labels[reviewer], []).append(reviewer)
    for label, who in given.items():
        more = f" +{len(who) - _MOST_NAMED}" if who[_MOST_NAMED:] else ""
        yield Label(", ".join(who[:_MOST_NAMED]) + more, names.label(label).text)


def _text(words: Words, name: str, text: str) -> Text:
    heading = words.say(f"grade.{name}" if name in ("answer", "gold") else name)
    return Text(heading, highlighted(text), "quiet" if name == "question" else "own")
