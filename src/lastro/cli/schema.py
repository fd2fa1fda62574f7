"""`lastro schema`."""

import json
from enum import StrEnum
from typing import Annotated

import typer


class Name(StrEnum):
    CHECK_INPUT = "check-input"
    CHECK_RESULT = "check-result"
    GRADE_INPUT = "grade-input"
    GRADE_RESULT = "grade-result"
    FACTS_INPUT = "facts-input"
    FACTS_RESULT = "facts-result"
    QUESTION = "question"
    COMPARE_RESULT = "compare-result"
    SUMMARY = "summary"


def schema(
    name: Annotated[Name, typer.Argument(metavar="NAME", help=f"One of: {', '.join(Name)}.")],
) -> None:
    """Print the JSON Schema of an input's row, a result or a summary."""
    from lastro.files.schemas import json_schema

    print(json.dumps(json_schema(name), indent=2))
