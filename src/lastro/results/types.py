"""What a check returns: verdicts, and typed findings with the spans that prove them."""

from typing import Any, Literal, get_args

import msgspec

from lastro.results.verdict_names import verdict_in_words

Verdict = Literal["supported", "matched", "unsupported", "unverified", "abstained"]
Relation = Literal["citation_source", "claim_citation", "claim_source"]
Standing = Literal["holds", "fails", "unknown", "absent"]
Step = Literal["quote", "facts", "binding", "meaning"]
Meaning = Literal[
    "backed", "contradicted", "not_entailed", "unsure",
    # The judge was asked and gave no ruling.
    "unreadable", "too_long", "failed",
]  # fmt: skip
# `answer` is for an operand that an earlier claim of the same answer worked out.
Place = Literal["claim", "citation", "source", "answer"]
FindingKind = Literal[
    # Faults, the gravest first.
    "nonexistent", "unrelated", "not_in_force", "impossible_reference",
    "quote_missing", "quote_misattributed", "quote_altered", "quote_clipped", "contradicted",
    "wrong_value", "wrong_unit", "wrong_reference", "invalid_identifier", "wrong_subject",
    "wrong_period", "wrong_direction", "wrong_scope", "wrong_metadata", "missing_fact",
    "not_entailed", "uncited",
    # Why Lastro cannot tell.
    "unknown_decision", "ambiguous_reference", "unconfirmed",
    # Notes.
    "cancelled", "other_form", "rounded", "derived", "elided", "answerable",
]  # fmt: skip

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
MEANINGS: tuple[Meaning, ...] = get_args(Meaning)
RELATIONS: tuple[Relation, ...] = get_args(Relation)
FINDING_KINDS: tuple[FindingKind, ...] = get_args(FindingKind)
FAULT_KINDS = frozenset(FINDING_KINDS[: FINDING_KINDS.index("unknown_decision")])
# The SHA-256 of no bytes, which is the `source_hash` of a claim with no source.
_HASH_OF_NO_TEXT = "e3b0c44298fc"


class Span(msgspec.Struct, frozen=True, gc=False, omit_defaults=True, repr_omit_defaults=True):
    """`text` is the named text from `start` to `end`, in code points. `item` counts from 0."""

    in_: Place = msgspec.field(name="in")
    start: int
    end: int
    text: str
    source: str | None = None
    item: int | None = None
    page: int | None = None
    # In a decision: ementa, ruling, text or record; or reference, for the citation that names it.
    part: str | None = None
    # In a decision, whose words these are: one of `documents.decisions.sections.Section`.
    section: str | None = None
    # In a table: the cell's labels, and what its figure is multiplied by.
    row: str | None = None
    column: str | None = None
    scale: int | None = None
    # Where its text was downloaded from.
    url: str | None = None

    def overlaps(self, other: "Span") -> bool:
        """Whether two spans of one text share a character."""
        return self.start < other.end and other.start < self.end


class Position(msgspec.Struct, frozen=True):
    """Where a claim stands in its answer, and a citation's parts in its brief, as (start, end)."""

    claim: tuple[int, int]
    reference: tuple[int, int] | None = None
    quotes: tuple[tuple[int, int], ...] = ()
    page: int | None = None


class Difference(msgspec.Struct, frozen=True):
    """Words of a quote, and the source's words in their place. One of the two may be empty."""

    span: Span
    evidence: Span


class Finding(msgspec.Struct, frozen=True, repr_omit_defaults=True):
    """A fault, a doubt or a note. `span` is what was said, and `evidence` what the source has."""

    kind: FindingKind
    relation: Relation
    message: str
    span: Span
    evidence: Span | None = None
    # Whether it makes the claim unsupported.
    fault: bool = True
    differences: tuple[Difference, ...] = ()
    # On a judge's finding: all its evidence, of which `evidence` is the nearest, and its score.
    sentences: tuple[Span, ...] = ()
    score: float | None = None
    # On a computed figure: the arithmetic, and where each figure in it stands.
    formula: str | None = None
    operands: tuple[Span, ...] = ()
    # On `unrelated`, or a doubt of it: the súmulas, temas or articles more likely meant.
    suggestions: tuple[str, ...] = ()


class TableRow(msgspec.Struct, frozen=True):
    """A row's label, and for each column its cell's text and where that starts in the source."""

    label: str
    cells: tuple[tuple[str, int] | None, ...]


class TableExcerpt(msgspec.Struct, frozen=True):
    """The header of a source's table, and the rows around some evidence."""

    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]
    source: str | None = None
    item: int | None = None
    page: int | None = None
    scale: int | None = None


class Relations(msgspec.Struct, frozen=True):
    """How a claim, its citation and its source stand to each other."""

    citation_source: Standing = "unknown"
    claim_citation: Standing = "unknown"
    claim_source: Standing = "unknown"


class Citation(msgspec.Struct, frozen=True):
    """A citation as given, and where it stands in the source, if it does."""

    text: str
    located: tuple[Span, ...] = ()


class Pages(msgspec.Struct, frozen=True):
    """A file's scanned pages, from 1. `source` is None for the document that is being checked."""

    source: str | None
    unread: tuple[int, ...] = ()
    ocr: tuple[int, ...] = ()


class NumericEvidence(msgspec.Struct, frozen=True):
    """For each relation A_B: how many of A's quantities are exactly in B, and how many A has."""

    claim_source: tuple[int, int] = (0, 0)
    citation_source: tuple[int, int] = (0, 0)
    claim_citation: tuple[int, int] = (0, 0)


class Result(msgspec.Struct, frozen=True, kw_only=True):
    """The verdict on one claim. A bad row has `error` and no verdict; a failed call, both."""

    id: str | int
    key: str
    claim: str
    verdict: Verdict | None
    checked: tuple[Step, ...] = ()
    relations: Relations = Relations()
    findings: tuple[Finding, ...] = ()
    question: str | None = None
    source: str | None = None
    position: Position | None = None
    citations: tuple[Citation, ...] = ()
    # The evidence for the claim's facts, and the stretches of source around all the evidence.
    evidence: tuple[Span, ...] = ()
    passages: tuple[Span, ...] = ()
    tables: tuple[TableExcerpt, ...] = ()
    # For each of its sources that has scanned pages, which were read by OCR and which not at all.
    pages: tuple[Pages, ...] = ()
    # Of the text that the claim was checked against, so that a label knows when it has changed.
    source_hash: str | None = None
    # What a judge made of the claim, and how well it found it backed, from 0 to 1.
    meaning: Meaning | None = None
    score: float | None = None
    numeric_evidence: NumericEvidence = NumericEvidence()
    meta: dict[str, Any] = {}
    error: str | None = None

    @property
    def faults(self) -> tuple[Finding, ...]:
        """The findings that make it `unsupported`."""
        return tuple(finding for finding in self.findings if finding.fault)

    @property
    def is_of_a_brief(self) -> bool:
        """Whether it is a citation that was read from a brief."""
        return bool(self.position and self.position.reference)

    @property
    def has_a_source(self) -> bool:
        """Whether any text was found to check it against."""
        return self.source_hash != _HASH_OF_NO_TEXT

    def to_dict(self) -> dict[str, Any]:
        """The result as a line of `results.jsonl` has it."""
        record: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return record

    def __repr__(self) -> str:
        lines = [f"{verdict_in_words(self.verdict)}: {self.error or self.claim}"]
        return "\n".join(lines + [f"  {f.kind}: {f.message}" for f in self.findings])
