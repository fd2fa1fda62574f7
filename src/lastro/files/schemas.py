"""JSON Schemas for what the commands read and write, generated from the types.

The inputs are described by their own names. Readers also take aliases, and other fields as `meta`.
"""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from lastro._version import __version__
from lastro.comparing.pairs import Pair
from lastro.facts.summary import FactsResult
from lastro.facts.types import Fact
from lastro.files.fields import LONGEST_CLAIM
from lastro.grading.graded import GradeResult
from lastro.grading.results import Outcome
from lastro.results.types import FindingKind, Result, Verdict
from lastro.stats.rates import Rate

_Text = Annotated[str, Meta(max_length=LONGEST_CLAIM)]
_Citation = Annotated[
    _Text | int | list[_Text | int] | None,
    Meta(description="Quoted words, or the number of a passage, counted from 1."),
]
_Source = Annotated[
    str | list[str] | None,
    Meta(description="A file under --sources, or a decision in --index."),
]
_Value = str | float | bool | list[Any] | dict[str, Any] | None


class _InputRow(msgspec.Struct, kw_only=True):
    id: Annotated[str | int | None, Meta(description="Unique. Default: the row's number.")] = None
    language: Annotated[str | None, Meta(description="Settles 1.234 and 03/07/2019.")] = None


class ListedClaim(msgspec.Struct):
    """One claim of an answer."""

    claim: _Text
    citation: _Citation = None
    source: _Source = None


class CheckInput(_InputRow):
    """A row for `lastro check`: one claim, a list of claims, or an answer in prose."""

    claim: _Text | None = None
    claims: list[ListedClaim | _Text] | None = None
    answer: Annotated[str | None, Meta(description="Prose, which may have [n] markers.")] = None
    citation: _Citation = None
    context: Annotated[
        str | list[str] | None, Meta(description="The source's text, or a list of passages.")
    ] = None
    source: _Source = None
    question: str | None = None


class GradeInput(_InputRow):
    """A row for `lastro grade`. It needs `gold`, unless --gold or --index gives it."""

    answer: Annotated[_Value, Meta(description="A short answer, or an object of fields.")]
    gold: Annotated[
        _Value, Meta(description="An answer, its aliases, an object of fields, or null for none.")
    ] = None
    question: str | None = None
    source: str | int | None = None


class FactsInput(_InputRow):
    """A row for `lastro facts`."""

    text: str


class Question(_InputRow):
    """A row for `lastro run`, as `lastro questions` writes it."""

    question: str
    gold: _Value = None
    source: str | None = None
    citations: list[str] = []


class Signature(msgspec.Struct):
    """What a run's results depend on."""

    lastro: str
    settings: dict[str, Any]
    models: list[str]
    seed: int | None
    input_hash: str | list[str]
    revisions: dict[str, str] = {}


class Summary(msgspec.Struct):
    """A run's summary.json. Each command adds its own figures."""

    format_version: Literal[1]
    command: str
    signature: Signature
    rows: int = 0
    errors: int = 0
    verdicts: dict[Verdict, Rate] = {}
    findings: dict[FindingKind, Rate] = {}
    outcomes: dict[Outcome, Rate] = {}
    gates: list[dict[str, Any]] = []


_TYPES = {
    "check-input": CheckInput,
    "check-result": Result,
    "grade-input": GradeInput,
    "grade-result": GradeResult,
    "facts-input": FactsInput,
    "facts-result": FactsResult,
    "question": Question,
    "compare-result": Pair,
    "summary": Summary,
}


def json_schema(name: str) -> dict[str, Any]:
    """The schema of one row, or of the whole summary."""
    kind = _TYPES[name]
    # A result holds its facts as plain objects, each written from a Fact.
    has_facts = kind is FactsResult
    references, types = msgspec.json.schema_components([kind, Fact] if has_facts else [kind])
    schema = types.pop(kind.__name__)
    if has_facts:
        schema["properties"]["facts"]["items"] = references[1]
    if kind is CheckInput:
        schema["anyOf"] = [{"required": [field]} for field in ("claim", "claims", "answer")]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": f"Lastro {__version__}",
        **schema,
        "$defs": types,
    }
