"""Turn a record into a row of claims to check."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.answers.markers import is_only_markers, markers_in
from lastro.answers.rows import Claim, Passage, Row
from lastro.answers.splitting import split_answer
from lastro.documents.layout import Layout
from lastro.files.documents.markdown import read_markdown
from lastro.files.fields import LONGEST_CLAIM, Fields, as_list, as_object, as_text, headers_for
from lastro.files.tools.citation_blocks import cited_claims, content_of, document_text, text_of
from lastro.text.reasoning import without_reasoning

CLAIM_HEADERS = headers_for(["claim", "claims", "answer", "citation", "context", "source"])
# A quick sign that a citation is a quote, and no list of markers.
_THREE_WORDS = re.compile(r"[a-z] [a-z]+ [a-z]", re.IGNORECASE)


def parse_claim_row(id: str | int, fields: Fields) -> Row:
    """Raises InputError if the record has no claim, or a field of the wrong kind."""
    sources = _names(fields)
    given = fields.take("context")
    context = _context(given)
    claims, answer, citation, prose = _claims(fields, given if context else sources)
    if not context and (sources or (claims and all(claim.sources for claim in claims))):
        context = None
    question = fields.text("question") or None
    # Prose with nothing else to be checked against may be a brief, which cites its own sources.
    layout = read_markdown(prose) if prose and not context and not sources else None
    return Row(
        id,
        claims,
        context,
        sources,
        question,
        fields.language(),
        fields.rest(),
        layout,
        Layout(answer) if answer else None,
        citation,
    )


class _Given(NamedTuple):
    claims: tuple[Claim, ...] = ()
    answer: str | None = None
    citation: Claim | None = None
    # The text, if it came with no citation.
    prose: str | None = None


def _claims(fields: Fields, passages: object) -> _Given:
    written = fields.take("claims")
    if written not in (None, ""):
        return _Given(_listed_claims(written))
    citation = fields.take("citation")
    if (claim := fields.text("claim", LONGEST_CLAIM)) and claim.strip():
        single = _cited(Claim(claim, markers=markers_in(claim)), citation)
        return _Given((single,), prose=None if citation else claim)
    given = fields.take("answer")
    if blocks := content_of(given):
        request = as_list(passages)
        claims = cited_claims(blocks, [passages] if request is None else request)
        return _Given(claims, text_of(blocks))
    written, given = given, without_reasoning(given) if isinstance(given, str) else given
    if (reply := as_object(given)) and "claims" in reply:
        return _Given(_listed_claims(reply["claims"]))
    answer = "" if given is None else as_text(given, "answer")
    if '"claim' in answer and (embedded := _embedded_claims(answer)):
        return _Given(embedded)
    if not answer.strip():
        raise InputError("errors.no_claim")
    whole = as_text(written, "answer")
    for part in split_answer(Layout(whole)) if len(whole) > LONGEST_CLAIM else ():
        as_text(part.text, "answer", LONGEST_CLAIM)
    cited = None if citation is None else _cited(Claim(""), citation)
    return _Given((), whole, cited, None if citation else answer)


def _embedded_claims(answer: str) -> tuple[Claim, ...]:
    """A model's JSON after a greeting, or as a bare list. A figure beside it is checked too."""
    from lastro.files.reply_json import find_json, pairs_in

    values, beside = find_json(answer)
    pairs = pairs_in(values)
    if not pairs or not all(pair.claim.strip() for pair in pairs):
        return ()
    listed = _listed_claims([{"claim": claim, "citation": quotes} for claim, quotes in pairs])
    return (
        *listed,
        *(
            replace(own, position=None)
            for own in split_answer(Layout(beside))
            if any(map(str.isdigit, own.text))
        ),
    )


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
        unattributed=(),
        markers=tuple(dict.fromkeys(markers)),
    )


def _context(value: object) -> str | tuple[Passage, ...] | None:
    if value is None:
        return None
    listed = as_list(value)
    if listed is None and (single := _as_a_passage(value)):
        return (single,)
    if listed is None:
        return as_text(value, "context")
    return tuple(
        _as_a_passage(item) or Passage(_passage(document_text(item), "context")) for item in listed
    )


def _as_a_passage(item: object) -> Passage | None:
    """A retriever's chunk: a mapping, or an object such as a LangChain document."""
    if isinstance(item, str):
        return None

    def field(owner: object, *names: str) -> Any:
        values = (
            owner.get(name) if isinstance(owner, Mapping) else getattr(owner, name, None)
            for name in names
        )
        return next(
            (value for value in values if isinstance(value, str | int | Mapping) and value != ""),
            None,
        )

    block = document_text(item)
    text = block if isinstance(block, str) else field(item, "text", "page_content", "content")
    if not isinstance(text, str):
        return None
    metadata = field(item, "metadata")
    id = field(item, "id") if field(item, "id") is not None else field(metadata, "id", "source")
    title = field(item, "title") or field(metadata, "title") or ""
    return Passage(
        as_text(text, "context"), None if id is None else as_text(id, "id"), as_text(title, "title")
    )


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
