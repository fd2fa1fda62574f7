"""Turn a record into a row of claims to check."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.files.documents.markup import read_markdown
from lastro.files.fields import LONGEST_CLAIM, Fields, as_list, as_text, headers_for
from lastro.grounding.layout import Layout
from lastro.grounding.markers import is_only_markers, markers_in
from lastro.grounding.prose import split_answer
from lastro.grounding.rows import Claim, Row

CLAIM_HEADERS = headers_for(["claim", "claims", "answer", "citation", "context", "source"])


def parse_claim_row(id: str | int, fields: Fields) -> Row:
    claims, prose = _claims(fields)
    sources = _names(fields)
    context = _context(fields.take("context"))
    if not context and (sources or all(claim.sources for claim in claims)):
        context = None
    question = fields.text("question") or None
    return Row(id, claims, context, sources, question, fields.language(), fields.rest(), prose)


def _claims(fields: Fields) -> tuple[tuple[Claim, ...], Layout | None]:
    written = fields.take("claims")
    if written not in (None, ""):
        listed = as_list(written)
        if listed is None:
            raise InputError("errors.not_a_list", field="claims")
        # An empty list is how a model that must answer in this format declines.
        return tuple(map(_listed_claim, listed)) or (Claim(""),), None
    citation = fields.take("citation")
    if (claim := fields.text("claim", LONGEST_CLAIM)) and claim.strip():
        single = _cited(Claim(claim, markers=markers_in(claim)), citation)
        return (single,), None if citation else read_markdown(claim)
    answer = fields.text("answer")
    if not answer or not answer.strip():
        raise InputError("errors.no_claim")
    claims = split_answer(answer)
    for part in claims:
        as_text(part.text, "answer", LONGEST_CLAIM)
    cited = (part if part.quotes or part.markers else _cited(part, citation) for part in claims)
    return tuple(cited), None if citation else read_markdown(answer)


def _listed_claim(value: object) -> Claim:
    fields = Fields(value if isinstance(value, Mapping) else {"claim": value})
    text = fields.text("claim", LONGEST_CLAIM) or fields.text("text", LONGEST_CLAIM)
    if not text or not text.strip():
        raise InputError("errors.empty_claim")
    claim = Claim(text, markers=markers_in(text), sources=_names(fields))
    return _cited(claim, fields.take("citation"))


def _cited(claim: Claim, citation: object) -> Claim:
    if citation is None:
        return claim
    listed = as_list(citation)
    quotes, markers = [], list(claim.markers)
    for item in [citation] if listed is None else listed:
        text = f"[{item}]" if type(item) is int else _passage(item, "citation", LONGEST_CLAIM)
        if is_only_markers(text):
            markers += markers_in(text)
            text = ""  # It keeps its place, so that spans count items as the row does.
        quotes.append(text)
    return replace(
        claim,
        quotes=tuple(quotes),
        listed=listed is not None,
        inline=False,
        markers=tuple(dict.fromkeys(markers)),
    )


def _context(value: object) -> str | tuple[str, ...] | None:
    if value is None:
        return None
    listed = as_list(value)
    if listed is None:
        return as_text(value, "context")
    return tuple(_passage(item, "context") for item in listed)


def _passage(value: Any, field: str, longest: int | None = None) -> str:
    if isinstance(value, Mapping):
        fields = Fields(value)
        value = fields.take("text") or fields.take(field) or value
    return "" if value is None else as_text(value, field, longest)


def _names(fields: Fields) -> tuple[str, ...]:
    value = fields.take("source")
    if value is None:
        return ()
    listed = as_list(value)
    names = (as_text(name, "source").strip() for name in ([value] if listed is None else listed))
    return tuple(filter(None, names))
