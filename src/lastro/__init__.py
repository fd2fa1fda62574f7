"""Lastro checks whether an answer is backed by its sources, and says what went wrong.

The names exported here are the public interface. The subpackages are not, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from lastro._version import __version__

if TYPE_CHECKING:
    from lastro._api import (
        Checker,
        check,
        check_answer,
        check_many,
        extract_facts,
        extract_facts_many,
    )
    from lastro._errors import InputError
    from lastro._grading_api import grade, grade_many
    from lastro.facts.types import Fact
    from lastro.grading.graded import GradeResult
    from lastro.results.answers import AnswerResult
    from lastro.results.types import Finding, Result, Span

__all__ = [
    "AnswerResult",
    "Checker",
    "Fact",
    "Finding",
    "GradeResult",
    "InputError",
    "Result",
    "Span",
    "__version__",
    "check",
    "check_answer",
    "check_many",
    "extract_facts",
    "extract_facts_many",
    "grade",
    "grade_many",
]

_HOMES = {
    "AnswerResult": "results.answers",
    "Fact": "facts.types",
    "Finding": "results.types",
    "GradeResult": "grading.graded",
    "InputError": "_errors",
    "Result": "results.types",
    "Span": "results.types",
    "grade": "_grading_api",
    "grade_many": "_grading_api",
}

if not TYPE_CHECKING:
    # Imported on first use, so that `lastro --help` starts quickly.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'lastro' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"lastro.{_HOMES.get(name, '_api')}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
