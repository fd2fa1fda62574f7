"""Turn a record into a row of claims to check."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.answers.markers import is_only_markers, markers_in
from lastro.answers.rows import Claim, Row
from lastro.answers.splitting import split_answer
from lastro.files.documents.markup import read_markdown
from lastro.files.fields import LONGEST_CLAIM, Fields, as_list, as_object, as_text, headers_for
from lastro.files.tools.citation_blocks import cited_claims, content_of, document_text
from lastro.text.reasoning import without_reasoning

CLAIM_HEADERS = headers_for(["claim", "claims", "answer", "citation", "context", "source"])
# A quick sign that a citation is a quote, and no list of markers.
_THREE_WORDS = re.compile(r"[a-z] [a-z]+ [a-z]", re.IGNORECASE)


def parse_claim_row(id: str | int, fields: Fields) -> Row:
    sources = _names(fields)
    context = _context(fields.take("context"))
    passages = (len(context) if isinstance(context, tuple) else int(bool(context))) or len(sources)
    claims, prose = _claims(fields, passages)
    if not context and (sources or all(claim.sources for claim in claims)):
        context = None
    question = fields.text("question") or None
    # Prose with nothing else to be checked against may be a brief, which cites its own sources.
    layout = read_markdown(prose) if prose and not context and not sources else None
    return Row(id, claims, context, sources, question, fields.language(), fields.rest(), layout)


def _claims(fields: Fields, passages: int) -> tuple[tuple[Claim, ...], str | None]:
    """The claims, and their text if it came with no citation."""
    written = fields.take("claims")
    if written not in (None, ""):
        return _listed_claims(written), None
    citation = fields.take("citation")
    if (claim := fields.text("claim", LONGEST_CLAIM)) and claim.strip():
        single = _cited(Claim(claim, markers=markers_in(claim)), citation)
        return (single,), None if citation else claim
    given = fields.take("answer")
    if blocks := content_of(given):
        return cited_claims(blocks, passages), None
    given = without_reasoning(given) if isinstance(given, str) else given
    if (reply := as_object(given)) and "claims" in reply:
        return _listed_claims(reply["claims"]), None
    answer = "" if given is None else as_text(given, "answer")
    if '"claim' in answer and (embedded := _embedded_claims(answer)):
        return embedded, None
    if not answer.strip():
        raise InputError("errors.no_claim")
    claims = split_answer(answer)
    for part in claims:
        as_text(part.text, "answer", LONGEST_CLAIM)
    cited = (part if part.quotes or part.markers else _cited(part, citation) for part in claims)
    return tuple(cited), None if citation else answer


def _embedded_claims(answer: str) -> tuple[Claim, ...]:
    """A model's JSON after a greeting, or as a bare list. A figure beside it is checked too."""
    from lastro.files.reply_json import find_json, pairs_in

    values, beside = find_json(answer)
    pairs = pairs_in(values)
    if not pairs or not all(pair.claim.strip() for pair in pairs):
        return ()
    listed = _listed_claims([{"claim": claim, "citation": quotes} for claim, quotes in pairs])
    return (*listed, *(own for own in split_answer(beside) if any(map(str.isdigit, own.text))))


def _listed_claims(written: object) -> tuple[Claim, ...]:
    listed = as_list(written)
    if listed is None:
        raise InputError("errors.not_a_list", field="claims")
    # An empty list is how a model that must answer in this format declines.
    return tuple(map(_listed_claim, listed)) or (Claim(""),)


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
        if not _THREE_WORDS.search(text, 0, 200) and is_only_markers(text):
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
    return tuple(_passage(document_text(item), "context") for item in listed)


def _passage(value: Any, field: str, longest: int | None = None) -> str:
    if not isinstance(value, str) and isinstance(value, Mapping):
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
