"""The report of `lastro check`: the worst claims first, each beside its evidence."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lastro.grounding.notes import excerpt
from lastro.grounding.results import FINDING_KINDS, RELATIONS, Result, Span
from lastro.report.briefs import marked_brief
from lastro.report.pages import Piece, highlighted, render
from lastro.report.terminal import Terminal

# A page keeps this many claims of each verdict and gravest finding. All are in results.jsonl.
_MOST_OF_A_KIND = 500
_WORST_IN_THE_TERMINAL = 5
_WORDS_AROUND = 9
_UNMARKED = ("elided", "unconfirmed", "ambiguous_reference")
_ORDER = (None, "unsupported", "unverified", "matched", "supported", "abstained")
_STYLES = {"supported": "green", "matched": "cyan", "unsupported": "red", "unverified": "yellow"}


class ClaimsReport:
    def __init__(self, lang: str, title: str) -> None:
        self.lang, self.title = lang, title
        self._kept: dict[tuple[int, int], list[Result]] = {}
        self._warned: list[Result] = []

    def add(self, results: Sequence[Result]) -> None:
        for result in results:
            faults = result.faults
            rank = (
                _ORDER.index(result.verdict),
                FINDING_KINDS.index(faults[0].kind) if faults else 0,
            )
            if len(self._warned) < _WORST_IN_THE_TERMINAL and any(
                f.kind == "cancelled" for f in result.findings
            ):
                self._warned.append(result)
            kept = self._kept.setdefault(rank, [])
            if len(kept) < _MOST_OF_A_KIND:
                kept.append(result)

    def html(self, summary: Mapping[str, Any]) -> str:
        results = [result for rank in sorted(self._kept) for result in self._kept[rank]]
        return render(
            "claims.html",
            self.lang,
            title=self.title,
            summary=summary,
            results=results,
            total=summary["claims"] + summary["errors"],
            relations=RELATIONS,
            marked=marked,
            brief=marked_brief(summary.get("document", ""), results),
        )

    def show(self, terminal: Terminal, summary: Mapping[str, Any]) -> None:
        say = terminal.words.say
        terminal.line(
            (self.title, "bold"),
            ": ",
            say(
                "citations" if "document" in summary else "claims",
                claims=summary["claims"],
                rows=summary["rows"],
            ),
        )
        terminal.table(
            (
                [
                    (say(name), _STYLES.get(name, "")),
                    *terminal.rate(rate),
                    (say(f"{name}_means"), "dim"),
                ]
                for name, rate in summary["verdicts"].items()
            ),
            right=(1, 2, 3),
        )
        if found := {kind: rate for kind, rate in summary["findings"].items() if rate["count"]}:
            terminal.heading(say("findings"))
            rows = (
                [say(f"kinds.{kind}"), *terminal.rate(rate), (kind, "dim")]
                for kind, rate in found.items()
            )
            terminal.table(rows, right=(1, 2, 3))
        numeric = summary["numeric_evidence"]
        if any(numeric[relation]["n"] for relation in RELATIONS):
            terminal.heading(say("numeric_evidence"))
            terminal.table(
                (
                    [
                        say(relation),
                        say("count_of", count=numeric[relation]["count"], n=numeric[relation]["n"]),
                        *terminal.rate(numeric[relation])[1:],
                        say(
                            "per_answer_value",
                            value=terminal.words.percent(numeric["per_answer"][relation]["value"]),
                        ),
                    ]
                    for relation in RELATIONS
                ),
                right=(1, 2, 3),
            )
        if worst := self._worst():
            terminal.heading(say("worst"))
            for result in worst:
                _show_result(terminal, result)

    def _worst(self) -> list[Result]:
        """One of each kind of fault before a second of any."""
        groups = [self._kept[rank] for rank in sorted(self._kept) if rank[0] <= 1]
        turns = (
            group[turn]
            for turn in range(_WORST_IN_THE_TERMINAL)
            for group in groups
            if turn < len(group)
        )
        worst = list(turns)[:_WORST_IN_THE_TERMINAL]
        return worst + [result for result in self._warned if result not in worst]


def _show_result(terminal: Terminal, result: Result) -> None:
    say = terminal.words.say
    terminal.line()
    subject = result.source if result.position and result.source else result.claim
    terminal.line((result.key, "bold"), " ", result.error or excerpt(subject), indent=2)
    for finding in result.faults[:2] or result.findings[:1]:
        style = "red" if finding.fault else "yellow"
        terminal.line((say(f"kinds.{finding.kind}"), style), ": ", finding.message, indent=4)
        evidence = finding.differences[0].evidence if finding.differences else finding.evidence
        if evidence and (around := next(_passages_with(evidence, result), None)):
            before = " ".join(
                around.text[: evidence.start - around.start].split(" ")[-_WORDS_AROUND:]
            )
            after = " ".join(around.text[evidence.end - around.start :].split(" ")[:_WORDS_AROUND])
            terminal.line(
                (f"{evidence.source or say('source')}: …{before}", "dim"),
                (f"«{excerpt(evidence.text)}»", "bold"),
                (f"{after}…", "dim"),
                indent=4,
            )


def _passages_with(span: Span, result: Result) -> Iterator[Span]:
    return (p for p in result.passages if _same_text(p, span) and p.start <= span.start <= p.end)


def _same_text(one: Span, other: Span) -> bool:
    return (one.in_, one.source, one.item, one.part) == (
        other.in_,
        other.source,
        other.item,
        other.part,
    )


def marked(result: Result, place: str, text: str, passage: Span | None = None) -> list[Piece]:
    """A claim, a citation or a passage, with what the result says of it highlighted."""
    marks = [(span, "quoted") for citation in result.citations for span in citation.located]
    marks += ((span, "backing" if len(span.text) < 60 else "quoted") for span in result.evidence)
    for finding in reversed(result.findings):
        style = (
            "fault"
            if finding.fault
            else "backing"
            if finding.kind in ("other_form", "rounded")
            else "quoted"
        )
        if finding.differences and finding.evidence:
            marks.append((finding.evidence, "quoted"))
            marks += ((side, style) for d in finding.differences for side in (d.span, d.evidence))
        elif finding.kind not in _UNMARKED:
            whole = (
                len(finding.span.text) == len(text)
                and place != "reference"
                and finding.kind != "quote_missing"
            )
            marks += [] if whole else [(finding.span, style)]
            if finding.evidence:
                marks.append(
                    (finding.evidence, "quoted" if finding.kind == "quote_misattributed" else style)
                )
    offset = passage.start if passage else 0
    own = (
        (span.start, span.end, style)
        for span, style in marks
        if (
            _same_text(span, passage)
            if passage
            else place == (span.part if span.part == "reference" else span.in_)
            and text.startswith(span.text, span.start)
        )
    )
    return highlighted(text, own, offset)
