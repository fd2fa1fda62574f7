"""Assertions for a test suite, whose failures show what went wrong. They need no test framework."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal

from lastro.grading.graded import GradeResult
from lastro.results.answers import AnswerResult
from lastro.results.types import Result, Span

__all__ = ["assert_correct", "assert_supported"]

_MOST_SHOWN = 20
_LONGEST_SHOWN = 300
# The results that may be allowed, and why they do not pass unasked.
_VERDICTS = {
    "matched": "figures match; meaning not read",
    "unverified": "there was nothing to check it by",
    "abstained": "the answer declines",
}
_OUTCOMES = {
    "partial": "it gives less than was asked",
    "undecided": "it takes a judge or a person to compare",
    "abstained": "the answer declines",
}


def assert_supported(
    results: Result | AnswerResult | Iterable[Result | AnswerResult],
    *,
    allow: Collection[Literal["matched", "unverified", "abstained"]] = (),
) -> None:
    """Fail unless each claim, by itself or of an answer, is `supported`, or is in `allow`.

    With no judge, a true claim in its own words is only `matched`. Errors fail, and so does
    having no results at all.
    """
    __tracebackhide__ = True  # pytest then points at the caller's line.
    passing = {"supported", *_allowed(allow, _VERDICTS)}
    given = [results] if isinstance(results, Result | AnswerResult) else list(results)
    listed = [claim for own in given for claim in _claims_of(own)]
    failures = [_claim_told(result) for result in listed if result.verdict not in passing]
    _fail_on(failures, len(listed), "claims are not supported")


def assert_correct(
    results: GradeResult | Mapping[str, GradeResult] | Iterable[GradeResult],
    *,
    allow: Collection[Literal["partial", "undecided", "abstained"]] = (),
) -> None:
    """Fail unless each result of `grade` or `grade_many` is `exact`, `variant` or in `allow`."""
    __tracebackhide__ = True
    passing = {"exact", "variant", *_allowed(allow, _OUTCOMES)}
    if isinstance(results, GradeResult):
        results = [results]
    listed = list(results.values() if isinstance(results, Mapping) else results)
    failures = [
        f"{result.key} {_short(repr(result))}{_hint(result.outcome, _OUTCOMES)}"
        for result in listed
        if result.outcome not in passing
    ]
    _fail_on(failures, len(listed), "answers are not correct")


def _claims_of(result: Result | AnswerResult) -> Iterable[Result]:
    """A sentence that declines is no failure of an answer that asserts something too."""
    if isinstance(result, Result):
        return [result]
    return [c for c in result.claims if c.verdict != "abstained" or result.verdict == "abstained"]


def _allowed(allow: Collection[str], known: dict[str, str]) -> set[str]:
    names = {allow} if isinstance(allow, str) else set(allow)
    if not names <= known.keys():
        raise ValueError(f"allow takes any of {', '.join(known)}; it was given {allow!r}")
    return names


def _fail_on(failures: list[str], total: int, what: str) -> None:
    __tracebackhide__ = True
    if not total:
        raise AssertionError("There are no results, so nothing was tested.")
    if failures:
        more = [f"... and {len(failures) - _MOST_SHOWN} more."] * (len(failures) > _MOST_SHOWN)
        heading = f"{len(failures)} of {total} {what}."
        raise AssertionError("\n\n".join([heading, *failures[:_MOST_SHOWN], *more]))


def _claim_told(result: Result) -> str:
    lines = [f"{result.key} {result.verdict or 'error'}: {_short(result.error or result.claim)}"]
    for finding in result.faults or result.findings:
        lines.append(f"  {finding.kind}: {_short(finding.message)}")
        lines += [f"    {_span_told(span)}" for span in (finding.span, finding.evidence) if span]
    return "\n".join(lines) + _hint(result.verdict, _VERDICTS)


def _span_told(span: Span) -> str:
    item = "" if span.item is None else f"[{span.item}]"
    return f"{span.source or span.in_}{item}[{span.start}:{span.end}] = {_short(span.text)!r}"


def _hint(name: str | None, known: dict[str, str]) -> str:
    return f"\n  ({known[name]}; allow=[{name!r}] accepts this)" if name in known else ""


def _short(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    plain = "".join(c if c.isprintable() else " " for c in text[:_LONGEST_SHOWN])
    return plain + "..." * (len(text) > _LONGEST_SHOWN)
