"""The report of `lastro run`: outcomes by condition and model, then the replies themselves."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from lastro.grading.graded import GradeResult
from lastro.report import claim_cards, grade_cards
from lastro.report.cards import Card, Text, highlighted
from lastro.report.examples import Examples, Facet, GroupTags
from lastro.report.experiment_tables import (
    cite_blocks,
    condition_name,
    distract_blocks,
    outcome_label,
    replies_chart,
    withhold_blocks,
)
from lastro.report.figures import figure_at
from lastro.report.groups import group_blocks, group_facets
from lastro.report.pages import Block, Page
from lastro.report.tables import Label, Table
from lastro.report.terminal import Terminal
from lastro.report.words import Words
from lastro.results.types import Result

_BLOCKS = {"cite": cite_blocks, "withhold": withhold_blocks, "distract": distract_blocks}
_LEADING = {
    "cite": "verdicts.unsupported",
    "withhold": "hallucination",
    "distract": "conditions.clean.content_accuracy",
}
_WORST_FIRST = (
    "hallucinated", "wrong", "partial", "undecided", "no_figure", "echoed", "broken_format",
    "error", "abstained", "answered", "correct",
)  # fmt: skip
_SHOWN_APART = {
    "system", "model", "prompt", "condition", "reply", "outcome", "context", "kinds",
    "other_script", "truncated",
}  # fmt: skip


class StudyReport:
    """Keeps the replies to show, the worst first, and draws a study's summary."""

    def __init__(self, lang: str, title: str, groups: GroupTags | None = None) -> None:
        self._words, self._title = Words(lang), title
        self._first_failure = ""
        self._examples: Examples[Result | GradeResult] = Examples(
            lambda result: _WORST_FIRST.index(result.meta["outcome"]), groups
        )

    def add(self, results: Sequence[Result | GradeResult]) -> None:
        """Keep one question's results, tagged for the page's filters."""
        for result in results:
            meta = result.meta
            if meta.get("failure") in ("failed", "too_long") and not self._first_failure:
                self._first_failure = result.error or ""
            tags = [(name, meta[name]) for name in ("system", "condition")]
            tags += [("reply", meta["outcome"]), *(("kind", k) for k in meta.get("kinds", ()))]
            if isinstance(result, Result):
                tags += claim_cards.claim_tags(result)
            elif result.script_switched:
                tags.append(("measure", "script_switch"))
            self._examples.add(result, tuple(tags), _needs_attention(result))

    def page(self, summary: Mapping[str, Any]) -> Page:
        """Return the report's page."""
        words = self._words
        return Page(
            lang=words.lang,
            summary=summary,
            title=self._title,
            headline=self._headline(summary),
            subtitle=" ".join(
                [words.say(f"run.about_{summary['protocol']}"), *self._versions(summary)]
            ),
            warnings=self._warnings(summary),
            overview=[[replies_chart(words, summary)]],
            details=[*self._blocks(summary), *group_blocks(words, summary)],
            listing=self._examples.listing(
                words.say("run.worst_first"), self._facets(summary), self._card
            ),
        )

    def show(self, terminal: Terminal, summary: Mapping[str, Any]) -> None:
        """Print the headline, the tables and any warnings."""
        terminal.line((self._title, "bold"), ": ", self._headline(summary))
        for line in self._versions(summary):
            terminal.line((line, "dim"))
        for block in self._blocks(summary):
            if isinstance(block, Table):
                terminal.show(block)
        for warning in self._warnings(summary):
            terminal.line((warning, "yellow"))

    def _blocks(self, summary: Mapping[str, Any]) -> list[Block]:
        return _BLOCKS[summary["protocol"]](self._words, summary)

    def _versions(self, summary: Mapping[str, Any]) -> list[str]:
        return [
            self._words.say("run.version", system=name, versions=", ".join(versions))
            for name, own in summary["systems"].items()
            if (versions := own.get("model_versions"))
        ]

    def _headline(self, summary: Mapping[str, Any]) -> str:
        """Each system's leading figure, and never the pool's."""
        say, protocol, systems = self._words.say, summary["protocol"], summary["systems"]
        rates = {name: figure_at(own, _LEADING[protocol]) for name, own in systems.items()}
        if not any(rate["n"] for rate in rates.values()):
            return say("run.nothing_read")
        counts = {name: {"count": rate["count"], "n": rate["n"]} for name, rate in rates.items()}
        if len(systems) == 1:
            headline = say(f"run.headline_{protocol}", **next(iter(counts.values())))
        else:
            each = "; ".join(f"{name}, {say('count_of', **own)}" for name, own in counts.items())
            headline = say(f"run.each_{protocol}", each=each)
        return f"{headline} {self._harm(systems)}" if protocol == "distract" else headline

    def _harm(self, systems: Mapping[str, Any]) -> str:
        harmed = [
            condition_name(self._words, name) + f" ({system})" * (len(systems) > 1)
            for system, own in systems.items()
            for name, condition in own["conditions"].items()
            if (change := condition.get("against_clean", {}).get("correct"))
            and (change["value"] or 0) < 0
            and change["p_holm"] < 0.05
        ]
        return self._words.say("run.harmed" if harmed else "run.unharmed", names="; ".join(harmed))

    def _warnings(self, summary: Mapping[str, Any]) -> list[str]:
        say = self._words.say
        failed = [
            say("run.failures", count=count, why=say(f"models.{kind}"))
            for kind, count in summary["failures"].items()
        ]
        failed += (
            say("run.several_versions", system=name)
            for name, own in summary["systems"].items()
            if len(own.get("model_versions", ())) > 1
        )
        if self._first_failure:
            failed.append(say("run.first_failure", detail=self._first_failure))
        return failed + [
            say(
                "run.set_aside",
                count=len(ids),
                why=say(f"run.{why}"),
                ids=", ".join(map(str, ids[:5])),
            )
            for why, ids in summary["set_aside"].items()
        ]

    def _facets(self, summary: Mapping[str, Any]) -> dict[str, Facet]:
        words, say = self._words, self._words.say
        conditions = summary.get("conditions") or ("withheld", "intact")
        kinds = summary.get("hallucination_kinds", ())
        return {
            "reply": Facet(say("run.reply"), {n: say(f"run.{n}") for n in _WORST_FIRST}),
            "system": Facet(say("run.system")),
            "condition": Facet(
                say("run.condition"), {n: condition_name(words, n) for n in conditions}
            ),
            "kind": Facet(say("run.kinds"), {name: say(f"run.{name}") for name in kinds}),
            "measure": grade_cards.grade_facets(words)["measure"],
            **claim_cards.claim_facets(words),
            **group_facets(summary),
        }

    def _card(self, result: Result | GradeResult) -> Card:
        words, meta = self._words, result.meta
        bare = replace(result, meta={k: v for k, v in meta.items() if k not in _SHOWN_APART})
        folded = {"reply": meta["reply"], "context": meta.get("context")}
        if isinstance(bare, GradeResult):
            card = grade_cards.grade_card(words, bare)
        elif bare.claim or bare.error:
            card = claim_cards.claim_card(words, bare)
        else:  # A refusal or a broken reply has no claim to show.
            asked = Text(words.say("question"), highlighted(bare.question or ""), "quiet")
            said = Text(words.say("run.reply"), highlighted(folded.pop("reply")))
            card = Card(bare.key, [], bare.source or "", left=[asked], right=[said])
        where = [meta["system"], condition_name(words, meta["condition"]), card.caption]
        kinds = [words.say(f"run.{kind}") for kind in meta.get("kinds", ())]
        kinds += [words.say("run.truncated")] if meta.get("truncated") else []
        return replace(
            card,
            badges=[outcome_label(words, meta["outcome"])],
            caption=" · ".join(filter(None, where)),
            remarks=[Label("", " · ".join(kinds)), *card.remarks] if kinds else card.remarks,
            folded=[Text(words.say(f"run.{k}"), highlighted(v)) for k, v in folded.items() if v],
        )


def _needs_attention(result: Result | GradeResult) -> bool:
    is_faulty = isinstance(result, Result) and result.verdict == "unsupported"
    return is_faulty or result.meta["outcome"] not in ("abstained", "answered", "correct")
