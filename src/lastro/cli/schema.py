"""`lastro schema`."""

import json
from enum import StrEnum
from typing import Annotated

import typer


class SchemaName(StrEnum):
    """The schemas that `lastro schema` prints."""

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
    name: Annotated[
        SchemaName, typer.Argument(metavar="NAME", help=f"One of: {', '.join(SchemaName)}.")
    ],
) -> None:
    """Print the JSON Schema of an input's row, a result or a summary."""
    from lastro.files.schemas import json_schema

    print(json.dumps(json_schema(name), indent=2))
