"""Write findings, with their messages in the reader's language."""

from lastro.languages import message
from lastro.results.types import FAULT_KINDS, Difference, Finding, FindingKind, Relation, Span

_LONGEST_EXCERPT = 120


def excerpt(text: str) -> str:
    """A text on one line, short enough to stand in a message."""
    line = " ".join(text[: 4 * _LONGEST_EXCERPT].split())
    return line if len(line) <= _LONGEST_EXCERPT else f"{line[: _LONGEST_EXCERPT - 1]}…"


class Findings(list[Finding]):
    """The findings on one claim, as they are made."""

    def __init__(self, lang: str) -> None:
        super().__init__()
        self.lang = lang

    def say(self, key: str, **values: object) -> str:
        return message(self.lang, f"findings.{key}", **values)

    def add(
        self,
        kind: FindingKind,
        relation: Relation,
        span: Span,
        evidence: Span | None = None,
        *,
        key: str | None = None,
        fault: bool | None = None,
        differences: tuple[Difference, ...] = (),
        **values: object,
    ) -> None:
        """A message may name `{said}` and `{found}`, the two spans, and `{where}` the second is."""
        text = self.say(
            key or kind,
            said=excerpt(span.text),
            found=excerpt(evidence.text) if evidence else "",
            where=self.say("the_source" if relation == "claim_source" else "the_citation"),
            **values,
        )
        is_fault = kind in FAULT_KINDS if fault is None else fault
        self.append(Finding(kind, relation, text, span, evidence, is_fault, differences))

    def fails(self, relation: Relation) -> bool:
        return any(finding.fault and finding.relation == relation for finding in self)
