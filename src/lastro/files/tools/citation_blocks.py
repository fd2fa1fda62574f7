"""The content blocks of Anthropic's Messages API, where a block of text carries its citations."""

from bisect import bisect_left, bisect_right
from typing import Any, NamedTuple

from msgspec.structs import replace

from lastro.answers.rows import Claim
from lastro.answers.splitting import split_answer
from lastro.documents.layout import Layout
from lastro.files.fields import LONGEST_CLAIM, as_list, as_text, value_at


class _Cited(NamedTuple):
    start: int
    end: int
    citations: list[Any]


def is_content(value: object) -> bool:
    if not isinstance(value, list) or not all(value_at(block, "type") for block in value):
        return False
    return any(block["type"] == "text" and isinstance(block.get("text"), str) for block in value)


def content_of(answer: object) -> list[Any] | None:
    """The blocks, if an answer is a message or its content."""
    blocks = as_list(answer.get("content") if isinstance(answer, dict) else answer)
    return blocks if is_content(blocks) else None


def text_of(blocks: list[Any]) -> str:
    return _joined(blocks)[0]


def _joined(blocks: list[Any]) -> tuple[str, list[_Cited]]:
    parts, cited, length = [" "], [], 0
    for block in blocks:
        if block["type"] != "text" or not (text := as_text(block.get("text", ""), "text")):
            continue
        # Blocks are pieces of one text, but the space between two sentences may be in neither.
        if text[0].isupper() and (parts[-1][-1] in ".!?" or parts[-1][-1].isalnum()):
            text = f"\n\n{text}"
        if citations := as_list(block.get("citations")):
            cited.append(_Cited(length, length + len(text), citations))
        parts.append(text)
        length += len(text)
    return "".join(parts[1:]), cited


def cited_claims(blocks: list[Any], passages: int) -> tuple[Claim, ...]:
    """A block may be half a sentence, so each sentence takes the citations of all its blocks.

    With no `passages` to count in, a citation's title names its source.
    """
    text, cited = _joined(blocks)
    starts, ends = [own.start for own in cited], [own.end for own in cited]
    claims = []
    for claim in split_answer(Layout(text)):
        assert claim.position
        as_text(claim.text, "answer", LONGEST_CLAIM)
        start, end = claim.position.claim
        within = cited[bisect_right(ends, start) : bisect_left(starts, end)]
        citations = [citation for own in within for citation in own.citations]
        claims.append(_with(claim, citations, passages) if citations else claim)
    if passages:
        return tuple(claims)
    titles = _titles([citation for own in cited for citation in own.citations])
    return tuple(replace(claim, sources=claim.sources or titles) for claim in claims)


def _with(claim: Claim, citations: list[Any], passages: int) -> Claim:
    texts = (as_text(value_at(own, "cited_text"), "cited_text", LONGEST_CLAIM) for own in citations)
    places = (own.get("document_index", own.get("search_result_index")) for own in citations)
    quotes = tuple(dict.fromkeys(texts))
    markers = [place + 1 for place in places if isinstance(place, int) and passages > 1]
    return Claim(
        claim.text,
        quotes,
        listed=True,
        markers=tuple(dict.fromkeys(markers)),
        sources=() if passages else _titles(citations),
        position=claim.position,
    )


def _titles(citations: list[Any]) -> tuple[str, ...]:
    titles = (value_at(own, "document_title") or value_at(own, "title") for own in citations)
    return tuple(dict.fromkeys(title for title in titles if isinstance(title, str)))


def document_text(block: object) -> object:
    """The text of a request's `document` or `search_result` block; anything else as it is."""
    kind, source = value_at(block, "type"), value_at(block, "source")
    if kind == "document" and value_at(source, "type") == "text":
        return value_at(source, "data")
    if kind in ("document", "search_result"):
        content = value_at(source if kind == "document" else block, "content")
        if is_content(content):
            return "\n".join(str(own.get("text", "")) for own in content)
        return content or block
    return block
