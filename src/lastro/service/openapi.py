"""The API's description, generated from the types that `lastro schema` describes."""

from functools import cache
from typing import Any, Literal

import msgspec

from lastro._version import __version__
from lastro.facts.summary import FactsResult
from lastro.facts.types import Fact
from lastro.files.limits import MIB
from lastro.files.schemas import CheckInput, FactsInput, GradeInput
from lastro.grading.graded import GradeResult
from lastro.results.answers import AnswerResult
from lastro.service.limits import CALLS_ACCEPTED, LARGEST_CALL
from lastro.web.guards import SECONDS_FOR_A_BODY


class Problem(msgspec.Struct):
    """Why a request was not answered: a sentence, and a name for programs."""

    error: str
    code: str


class Health(msgspec.Struct):
    """The service is running."""

    status: Literal["ok"]
    version: str


class PassageObject(msgspec.Struct):
    """A retriever's chunk. Its title frames it, and its id reaches the evidence."""

    text: str
    id: str | int | None = None
    title: str = ""
    metadata: dict[str, Any] = {}


_TYPES = (
    CheckInput, AnswerResult, GradeInput, GradeResult, FactsInput, FactsResult, Fact,
    Problem, Health, PassageObject,
)  # fmt: skip
_REFUSALS = {
    "400": "The body is not one JSON object.",
    "401": "The token is missing or wrong.",
    "403": "The Host or the Origin is not the service's.",
    "408": f"The body took over {SECONDS_FOR_A_BODY} seconds to arrive.",
    "413": f"The body is over {LARGEST_CALL // MIB} MiB.",
    "422": "The row cannot be used.",
    "500": "A fault of Lastro's.",
    "503": f"{CALLS_ACCEPTED} calls are in hand. Try again after Retry-After.",
}


@cache
def openapi() -> bytes:
    """The OpenAPI 3.1 document, as JSON."""
    _, schemas = msgspec.json.schema_components(_TYPES, ref_template="#/components/schemas/{name}")
    schemas["FactsResult"]["properties"]["facts"]["items"] = _named(Fact)
    schemas["CheckInput"]["properties"]["context"]["anyOf"] += (
        _named(PassageObject),
        {"type": "array", "items": {"anyOf": [{"type": "string"}, _named(PassageObject)]}},
    )
    by_field = {"type": "object", "additionalProperties": _named(GradeResult)}
    graded = {"anyOf": [_named(GradeResult), by_field]}
    calls = {
        "check": ("Check an answer against its sources.", CheckInput, _named(AnswerResult)),
        "grade": ("Grade an answer, or each of its fields, against a gold.", GradeInput, graded),
        "facts": ("Read the facts in a text.", FactsInput, _named(FactsResult)),
    }
    health = {
        "operationId": "health",
        "security": [],
        "responses": {"200": _response("The service is running.", _named(Health))},
    }
    paths = {f"/v1/{name}": {"post": _operation(name, *call)} for name, call in calls.items()}
    return msgspec.json.encode(
        {
            "openapi": "3.1.0",
            "info": {"title": "Lastro", "version": __version__},
            "security": [{"token": []}],
            "paths": {**paths, "/healthz": {"get": health}},
            "components": {
                "schemas": schemas,
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            },
        }
    )


def _named(kind: type) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{kind.__name__}"}


def _response(description: str, schema: object) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _operation(name: str, summary: str, row: type, result: object) -> dict[str, Any]:
    refusals = {status: _response(why, _named(Problem)) for status, why in _REFUSALS.items()}
    return {
        "operationId": name,
        "summary": summary,
        "requestBody": {"required": True, **_response("One row.", _named(row))},
        "responses": {"200": _response("Its result.", result), **refusals},
    }
