"""Read the claims of a reply that was asked for as JSON, and may be prose or neither."""

import ast
import json
import re
import warnings
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from lastro._errors import InputError
from lastro.files.claims import parse_claim_row
from lastro.files.fields import LONGEST_CLAIM, Fields, as_list
from lastro.grounding.rows import Claim
from lastro.languages import words_of_all_languages
from lastro.text.abstention import read_stance
from lastro.text.folding import fold

Form = Literal["json", "prose", "broken"]

_JSON_BEGINS = re.compile(r"""(?:\[\s*)?\{\s*["'}\w]|^\[\s*\]$""")
_JSON_KEY = re.compile(r"""["'](?:claims?|citation)["']\s*:""")


class Reading(NamedTuple):
    form: Form
    # An empty claim is a refusal. A broken reply has none at all.
    claims: tuple[Claim, ...] = ()


def read_claims(reply: str, instructions: str = "") -> Reading:
    """A reply that only copies a claim from the `instructions` is broken."""
    try:
        begins = _JSON_BEGINS.search(reply)
        if not begins and not _JSON_KEY.search(reply):
            return Reading("prose", parse_claim_row(1, Fields({"answer": reply})).claims)
        pairs = _pairs(_json_value(reply[begins.start() :])) if begins else None
        if pairs is None or any(f'"{pair["claim"]}"' in instructions for pair in pairs):
            return Reading("broken")
        if not pairs and begins and (said := _beside(reply[: begins.start()])):
            return Reading("prose", said)
        return Reading("json", parse_claim_row(1, Fields({"claims": pairs})).claims)
    except InputError:
        return Reading("broken")


def _beside(preamble: str) -> tuple[Claim, ...]:
    """Prose that gives a figure is an answer, though an empty list of claims follows it."""
    prose = preamble.partition("```")[0]
    asserts = any(map(str.isdigit, prose)) and not read_stance(prose).abstains
    return parse_claim_row(1, Fields({"answer": prose})).claims if asserts else ()


def _json_value(text: str) -> object:
    with suppress(ValueError, RecursionError):
        value = json.JSONDecoder(strict=False).raw_decode(text)[0]
        json.dumps(value, ensure_ascii=False).encode()  # no half of a surrogate pair
        return value
    # Single quotes and trailing commas are Python's way of writing the same.
    literal = text[: max(text.rfind("}"), text.rfind("]")) + 1][:LONGEST_CLAIM]
    with (
        suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),
    ):
        value = ast.literal_eval(literal)
        json.dumps(value, ensure_ascii=False).encode()
        return value
    return None


def _pairs(value: object) -> list[dict[str, object]] | None:
    if isinstance(value, Mapping):
        fields = Fields(value)
        value = (fields.take("claims") or []) if fields.has("claims") else [value]
    listed = value if isinstance(value, list) else [value]
    if value is None:
        return None
    pairs: list[dict[str, object]] = []
    for item in listed:
        fields = Fields(item if isinstance(item, Mapping) else {"claim": item})
        name = next(filter(fields.has, ("claim", "text", "answer")), None)
        if name is None:
            return None
        claim, cited = fields.text(name) or "", fields.take("citation")
        quotes = [quote for quote in as_list(cited) or [cited] if _is_given(quote)]
        if quotes or not _is_a_placeholder(claim):
            stated = str(quotes[0]) if _is_a_placeholder(claim) else claim
            pairs.append({"claim": stated, "citation": quotes[0] if len(quotes) == 1 else quotes})
    return pairs


def _is_given(quote: object) -> bool:
    if not isinstance(quote, str):
        return bool(quote)
    # "Not stated in the document" is no quote, but a speaker's long "we cannot say" is.
    declines = len(quote.split()) <= 12 and read_stance(quote).abstains
    return not (declines or _is_a_placeholder(quote))


def _is_a_placeholder(text: str) -> bool:
    return fold(text).strip(" .-[]<>") in words_of_all_languages("replies", "placeholders")
