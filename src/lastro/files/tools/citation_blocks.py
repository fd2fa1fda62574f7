"""The content blocks of Anthropic's Messages API, where a block of text carries its citations."""

import re
from bisect import bisect_left, bisect_right
from typing import Any, NamedTuple

from msgspec.structs import replace

from lastro.answers.rows import Claim
from lastro.answers.splitting import split_answer
from lastro.documents.layout import Layout
from lastro.files.fields import LONGEST_CLAIM, as_list, as_text, value_at

# Each index counts the request's blocks of its own type.
_INDEXES = {"document_index": "document", "search_result_index": "search_result"}
# A web result is cut at a set length: inside a word, or between a figure and its unit.
_CUT_END = re.compile(r"(?:\s\S*\d\S*){0,3}\s\S*\Z")


class _Cited(NamedTuple):
    start: int
    end: int
    citations: list[Any]


def is_content(value: object) -> bool:
    """Whether a value is a list of content blocks, some of them text."""
    if not isinstance(value, list) or not all(value_at(block, "type") for block in value):
        return False
    return any(block["type"] == "text" and isinstance(block.get("text"), str) for block in value)


def content_of(answer: object) -> list[Any] | None:
    """The blocks, if an answer is a message or its content."""
    blocks = as_list(answer.get("content") if isinstance(answer, dict) else answer)
    return blocks if is_content(blocks) else None


def text_of(blocks: list[Any]) -> str:
    """Return the text of the blocks, joined."""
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


def cited_claims(blocks: list[Any], passages: list[Any]) -> tuple[Claim, ...]:
    """Return a claim for each sentence, with the citations of all the blocks that it spans.

    `passages` are the request's. With none, a citation's title names its source.
    """
    text, cited = _joined(blocks)
    starts, ends = [own.start for own in cited], [own.end for own in cited]
    claims, request = [], _Request(passages, [each for own in cited for each in own.citations])
    for claim in split_answer(Layout(text)):
        assert claim.position
        as_text(claim.text, "answer", LONGEST_CLAIM)
        start, end = claim.position.claim
        within = cited[bisect_right(ends, start) : bisect_left(starts, end)]
        citations = [citation for own in within for citation in own.citations]
        claims.append(_with(claim, citations, request) if citations else claim)
    if passages:
        return tuple(claims)
    titles = _titles([citation for own in cited for citation in own.citations])
    return tuple(replace(claim, sources=claim.sources or titles) for claim in claims)


class _Request:
    """The passages that a reply's citations count in."""

    def __init__(self, passages: list[Any], citations: list[Any]) -> None:
        self.passages = passages
        types = [value_at(own, "type") for own in passages]
        used = [name for name in _INDEXES if any(value_at(c, name) is not None for c in citations)]
        self._places: dict[str, list[int]] = {}
        if any(own in _INDEXES.values() for own in types):
            for name, kind in _INDEXES.items():
                self._places[name] = [at for at, own in enumerate(types) if own == kind]
        elif len(used) == 1:  # Plain texts do not show which of two counts each is in.
            self._places[used[0]] = list(range(len(passages)))

    def place_of(self, citation: object) -> int | None:
        """Where the passage that a citation names stands. Past the last, if there is none."""
        for name, places in self._places.items():
            if isinstance(index := value_at(citation, name), int):
                is_held = 0 <= index < len(places)
                return places[index] if is_held else max(index, len(self.passages))
        return None

    def quote_of(self, citation: object) -> str:
        """Its `cited_text`, less a cut word, and with its blocks apart as in the source."""
        text = as_text(value_at(citation, "cited_text"), "cited_text", LONGEST_CLAIM)
        if _is_cut(citation):
            kept = text.removesuffix("...").removesuffix("…")
            cut = _CUT_END.search(kept, max(len(kept) - 120, 0))
            return f"{kept[: cut.start()]} ..." if cut else text
        at = self.place_of(citation)
        first, last = (value_at(citation, f"{end}_block_index") for end in ("start", "end"))
        if at is not None and at < len(self.passages) and type(first) is type(last) is int:
            texts = _block_texts(self.passages[at])[first:last]
            if "".join("".join(texts).split()) == "".join(text.split()):
                return "\n".join(texts)
        return text


def _is_cut(citation: object) -> bool:
    is_of_the_web = value_at(citation, "type") == "web_search_result_location"
    return is_of_the_web and str(value_at(citation, "cited_text")).endswith(("...", "…"))


def _with(claim: Claim, citations: list[Any], request: _Request) -> Claim:
    quotes, passages = tuple(dict.fromkeys(map(request.quote_of, citations))), request.passages
    places = map(request.place_of, citations)
    markers = [place + 1 for place in places if place is not None and len(passages) > 1]
    return Claim(
        claim.text,
        quotes,
        listed=True,
        # What backs the claim may stand past the cut.
        inline=any(map(_is_cut, citations)),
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
        return "\n".join(_block_texts(block)) or _content(block) or block
    return block


def _content(block: object) -> Any:
    is_a_document = value_at(block, "type") == "document"
    return value_at(block, "source", "content") if is_a_document else value_at(block, "content")


def _block_texts(block: object) -> list[str]:
    content = _content(block)
    return [str(own.get("text", "")) for own in content] if is_content(content) else []
