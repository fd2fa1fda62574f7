"""An answer, read once for all its claims, and the way from its offsets to each claim's."""

from collections.abc import Sequence

from msgspec.structs import replace

from lastro._cached import cached
from lastro.answers.splitting import answer_document
from lastro.checks.arithmetic.shown import ShownWorking
from lastro.documents.document import Document
from lastro.documents.layout import Layout
from lastro.reading.ledger import ledger
from lastro.reading.mentions import Mention
from lastro.results.accounts import Account
from lastro.results.types import Span


class AnswerReading:
    """A claim that came by itself is an answer of one claim."""

    def __init__(
        self,
        answer: Layout,
        question: str,
        sources: Sequence[Document],
        language: str | None,
        fallback: str | None,
    ) -> None:
        self.text, self._sources = answer.text, sources
        self.document = answer_document(answer, question, language, fallback)
        self._question = (
            Document(question, "claim", language=language, fallback=fallback) if question else None
        )

    @cached
    def asked(self) -> list[Mention]:
        """The question's facts."""
        return ledger(self._question).mentions if self._question else []

    @cached
    def working(self) -> ShownWorking:
        """The arithmetic that it shows, checked."""
        return ShownWorking(self.document, self._sources, self.asked)

    def within(self, account: Account, start: int, end: int) -> Account:
        """An account with its spans counted in one claim. What lies outside is `in` the answer."""
        if not start and self.document.text == self.text and end == len(self.text):
            return account

        def moved(span: Span) -> Span:
            if span.in_ != "claim":
                return span
            text = self.text[span.start : span.end]
            if start <= span.start and span.end <= end:
                return replace(span, start=span.start - start, end=span.end - start, text=text)
            return replace(span, in_="answer", text=text)

        span = moved(account.span)
        if span.in_ != "claim":  # A heading says it for the claim.
            span = Span("claim", 0, end - start, self.text[start:end])
        evidence = account.evidence and moved(account.evidence)
        return replace(
            account,
            span=span,
            evidence=evidence,
            backing=tuple(map(moved, account.backing)),
            operands=tuple(map(moved, account.operands)),
        )
