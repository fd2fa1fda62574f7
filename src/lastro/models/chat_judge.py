"""Judge with a chat model, and believe only what can be read and found in the source."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from string import Template
from typing import Literal, TypeVar

import msgspec

from lastro._errors import InputError
from lastro.checks.meaning.types import JudgeQuestion, Ruling
from lastro.checks.quotes.location import locate
from lastro.documents.document import Document
from lastro.models.asking import Model
from lastro.models.cache import cache_key
from lastro.models.chat import Reply, Request
from lastro.results.types import Span

Answer = TypeVar("Answer", bound=msgspec.Struct)

# Room for a model that reasons before it replies.
_MOST_TOKENS = 2000
# Fewer words than these stand in almost any source.
_FEWEST_WORDS_OF_EVIDENCE = 3
_LEAST_CONFIDENCE = 0.6
_NUMBER = re.compile(r"\d*\.?\d+")


class _OnAClaim(msgspec.Struct, frozen=True):
    verdict: Literal["supported", "contradicted", "not_entailed"]
    evidence: tuple[str, ...] | str | None = None
    confidence: float | str | None = None
    same_meaning: bool | None = None

    @property
    def sureness(self) -> float:
        """From 0 to 1, though written as a percentage. Any word but "high" is a doubt."""
        written = "1" if self.confidence is None else str(self.confidence).strip(" %").lower()
        if not _NUMBER.fullmatch(written):
            return 1.0 if "high" in written else 0.5
        return min(1, float(written) / (100 if float(written) > 1 else 1))


class _OnATranslation(msgspec.Struct, frozen=True):
    verdict: Literal["same", "different", "unsure"]


class JudgeFailed(InputError):
    """One call failed, and the next may not."""


class ChatJudge:
    """A `Judge`, and a `TranslationJudge`."""

    def __init__(
        self, model: Model, max_evidence_chars: int, most_tokens: int = _MOST_TOKENS
    ) -> None:
        self.name, self.max_evidence_chars = model.spec, max_evidence_chars
        self._model, self._most_tokens = model, most_tokens

    def rule(self, questions: Sequence[JudgeQuestion]) -> list[Ruling]:
        """Return a ruling on each question, at one call apiece."""
        requests = [
            self._request(
                "claim", source=_lines(question), claim=question.statement, frame=_frame(question)
            )
            for question in questions
        ]
        return list(map(_ruling, questions, self._model.ask(requests)))

    def are_translations(self, pairs: Sequence[tuple[str, str]]) -> list[bool | None]:
        """Return whether each answer translates its gold, or None where the model is unsure."""
        requests = [self._request("translation", answer=said, gold=gold) for said, gold in pairs]
        replies = self._model.ask(requests)
        if failed := next(filter(_never_came, replies), None):
            raise JudgeFailed("judge.failed", detail=failed.detail or failed.failure)
        answers = (_read(reply, _OnATranslation) for reply in replies)
        return [{"same": True, "different": False}.get(a.verdict) if a else None for a in answers]

    def _request(self, prompt: str, **texts: str) -> Request:
        # No text holds its own hash, so none can close the block that it stands in.
        filled = _template(prompt).substitute(texts, mark=cache_key(texts)[:16])
        return Request(filled, self._most_tokens)


@cache
def _template(name: str) -> Template:
    return Template((Path(__file__).parent / "prompts" / f"{name}.txt").read_text("utf-8"))


def _lines(question: JudgeQuestion) -> str:
    return "\n".join(excerpt.text for excerpt in question.evidence)


def _frame(question: JudgeQuestion) -> str:
    """What the claim answers and stands under, and any word that it has in place of another."""
    lines = [f"Question: {question.asked}"] if question.asked else []
    lines += (f"Heading: {heading}" for heading in question.headings)
    if own := question.exchange:
        lines.append(f'Exchange: the claim has "{own.said}" where the source has "{own.found}"')
    return "\n".join(lines)


def _never_came(reply: Reply) -> bool:
    return reply.failure not in (None, "too_long")


def _ruling(question: JudgeQuestion, reply: Reply) -> Ruling:
    if _never_came(reply):
        return Ruling("failed", detail=reply.detail or str(reply.failure))
    if reply.failure == "too_long":
        return Ruling("too_long")
    answer = _read(reply, _OnAClaim)
    if answer is None:
        return Ruling("unreadable")
    quotes = [answer.evidence] if isinstance(answer.evidence, str) else answer.evidence or ()
    located = [_locate(quote, question) for quote in quotes if quote.strip()]
    if answer.verdict != "not_entailed" and not (located and all(located)):
        return Ruling("unreadable", detail="evidence_not_found")
    evidence = tuple(dict.fromkeys(span for spans in located for span in spans))
    score = round(answer.sureness if answer.verdict == "supported" else 1 - answer.sureness, 3)
    if answer.sureness < _LEAST_CONFIDENCE:
        return Ruling("unsure", score, evidence)
    return Ruling(
        "backed" if answer.verdict == "supported" else answer.verdict,
        score,
        evidence,
        same_meaning=bool(answer.same_meaning),
    )


def _read(reply: Reply, shape: type[Answer]) -> Answer | None:
    """The reply's one verdict. With two, one may be the source's, repeated."""
    found = list(_verdicts(reply.answer))
    if reply.failure or not found or any(other != found[0] for other in found):
        return None
    verdict = re.sub(r"[ -]", "_", str(found[0]["verdict"]).strip().lower())
    try:
        return msgspec.convert(found[0] | {"verdict": verdict}, shape, strict=False)
    except msgspec.ValidationError:
        return None


def _verdicts(text: str) -> Iterator[dict[str, object]]:
    decoder, at = json.JSONDecoder(strict=False), 0
    while (at := text.find("{", at)) >= 0:
        try:
            found, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError):
            at += 1
            continue
        if "verdict" in found:
            yield found


def _locate(quote: str, question: JudgeQuestion) -> list[Span]:
    """The whole sentences that hold a quote."""
    said = Document(quote, "citation")
    location = locate(said, Document(_lines(question)))
    if location is None:
        return []
    ends = accumulate(len(excerpt.text) + 1 for excerpt in question.evidence)
    holders = [
        excerpt
        for excerpt, end in zip(question.evidence, ends, strict=True)
        if any(s.start < end and end - len(excerpt.text) - 1 < s.end for s in location.spans())
    ]
    enough = min(_FEWEST_WORDS_OF_EVIDENCE, len(Document(holders[0].text).wording))
    return [excerpt.span for excerpt in holders] if len(said.wording) >= enough else []
