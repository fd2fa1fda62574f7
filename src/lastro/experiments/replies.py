"""Read the claims of a reply that was asked for as JSON, and may be prose or neither."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

from lastro._errors import InputError
from lastro.answers.claims import claims_of
from lastro.answers.rows import Claim
from lastro.documents.document import Document
from lastro.facts.types import Quantity
from lastro.files.claims import parse_claim_row
from lastro.files.fields import Fields, field_called, plain_name, words_of
from lastro.files.reply_json import ClaimWithQuotes, find_json, pairs_in, texts_in
from lastro.languages import words_of_all_languages
from lastro.text.abstention import read_stance
from lastro.text.folding import fold

Form = Literal["json", "prose", "broken"]

_JSON_KEY = re.compile(r"""["'](?:claims?|citation)["']\s*:""")
# "Claim:", "- **Citation 2**:" or "1. Quote:", at the start of a line.
_LABEL = re.compile(
    r"^[-*#>\d.) \t]{0,12}([^\W\d]{4,12})(?: \d\d?)?\*{0,2}:(?:\*\*)?", re.MULTILINE
)
_A_PLAIN_NUMBER = re.compile(r"\d{1,4}(?:[.,]\d{1,3})?%?")
_CLAIM_LABELS = ("claim", "claims", "answer")
_AROUND_A_VALUE = ' \t\r\n*_>"“”'
_LONGEST_EXCUSE = 12
# A value with fewer is in the instructions by chance, or names a file and quotes nothing.
_FEWEST_WORDS = 3


class ParsedReply(NamedTuple):
    """The form of a reply, and the claims that it makes."""

    form: Form
    # An empty claim is a refusal. A broken reply has none at all.
    claims: tuple[Claim, ...] = ()
    # Whether the claims are prose beside an empty list, which may only explain that list.
    beside_a_refusal: bool = False


def read_claims(reply: str, instructions: str = "") -> ParsedReply:
    """Return a reply's form and claims. One that only copies the `instructions` is broken."""
    try:
        values, prose = find_json(reply)
        if values:
            return _from_json(values, prose, instructions)
        if _JSON_KEY.search(prose) or not any(map(str.isalnum, prose)):
            return ParsedReply("broken")
        if pairs := _labelled(prose):
            return ParsedReply("prose", _claims(pairs))
        return ParsedReply("prose", _claims([]) if _is_a_placeholder(prose) else _sentences(prose))
    except (InputError, RecursionError):
        return ParsedReply("broken")


def all_that_is_said(reply: str, instructions: str = "") -> list[tuple[str, str]]:
    """The texts of a reply with their keys, less its bookkeeping and copies of the instructions."""
    bookkeeping = words_of_all_languages("replies", "bookkeeping")
    return [
        (key, text)
        for key, text in texts_in(reply)
        if not (words_of(key) & bookkeeping and _A_PLAIN_NUMBER.fullmatch(text))
        and not (len(text.split()) >= _FEWEST_WORDS and f'"{text}"' in instructions)
    ]


def salvaged_claims(said: Iterable[tuple[str, str]]) -> tuple[Claim, ...]:
    """The claims that can still be read in `all_that_is_said` of a broken reply, if any."""
    claims: list[str] = []
    quotes: list[object] = []
    for key, text in said:
        if _kind(key) != "citation":
            claims.append(text)
        elif len(text.split()) >= _FEWEST_WORDS:
            quotes.append(text)
    with suppress(InputError):
        if claims or quotes:
            first, *rest = claims or [""]
            return _claims(
                [ClaimWithQuotes(first, quotes), *(ClaimWithQuotes(claim, []) for claim in rest)]
            )
    return ()


def _from_json(values: list[object], prose: str, instructions: str) -> ParsedReply:
    """A model may repeat the format, correct itself, or write an object for each claim."""
    each = [pairs_in(value) for value in values]
    pairs = [pair for own in each for pair in own or ()]
    own = [pair for pair in pairs if not pair.claim or f'"{pair.claim}"' not in instructions]
    claims = _claims(own)
    if claims[0].text:
        return ParsedReply("json", claims)
    if None in each or len(own) < len(pairs):
        return ParsedReply("broken")
    if any(isinstance(fact, Quantity) and not fact.doubtful for fact in Document(prose).facts):
        return ParsedReply("prose", _sentences(prose), beside_a_refusal=True)
    return ParsedReply("json", claims)


def _labelled(prose: str) -> list[ClaimWithQuotes]:
    """The pairs of a reply in "Claim:" and "Citation:" lines, whichever comes first."""
    labels = [(found, kind) for found in _LABEL.finditer(prose) if (kind := _kind(found[1]))]
    kinds = {kind for _, kind in labels}
    ends = [*(found.start() for found, _ in labels[1:]), len(prose)]
    claims: list[str] = []
    cited: dict[int, list[object]] = {}
    for (found, kind), end in zip(labels, ends, strict=False):
        text = prose[found.end() : end].strip(_AROUND_A_VALUE)
        if kind == "citation":  # What follows it after a blank line is a closing remark.
            quote = text.partition("\n\n")[0].strip(_AROUND_A_VALUE)
            quote_first = labels[0][1] == "citation"
            cited.setdefault(len(claims) - (not quote_first), []).append(quote)
        elif text:
            claims.append(text)
    if "citation" not in kinds and not all(map(_is_a_placeholder, claims)):
        return []
    return [ClaimWithQuotes(claim, cited.get(place, [])) for place, claim in enumerate(claims)]


def _kind(label: str) -> str | None:
    field = field_called(label)
    names = map(plain_name, words_of_all_languages("replies", "citation_names"))
    if field == "citation" or plain_name(label) in names:
        return "citation"
    return "claim" if field in _CLAIM_LABELS else None


def _sentences(prose: str) -> tuple[Claim, ...]:
    return claims_of(parse_claim_row(1, Fields({"answer": prose})))


def _claims(pairs: Iterable[ClaimWithQuotes]) -> tuple[Claim, ...]:
    listed = []
    for claim, cited in pairs:
        quotes = [quote for quote in cited if _is_given(quote, claim)]
        if quotes or not _is_a_placeholder(claim):
            stated = str(quotes[0]) if _is_a_placeholder(claim) else claim
            listed.append({"claim": stated, "citation": quotes[0] if len(quotes) == 1 else quotes})
    return tuple(dict.fromkeys(parse_claim_row(1, Fields({"claims": listed})).claims))


def _is_given(quote: object, claim: str) -> bool:
    if not isinstance(quote, str):
        return bool(quote)
    # "Not stated in the document" is no quote, but a speaker's long "we cannot say" may be.
    refuses, words = read_stance(claim).abstains, fold(quote).split()
    if read_stance(quote).abstains and (refuses or len(words) <= _LONGEST_EXCUSE):
        return False
    says_none = words and words[0] in words_of_all_languages("replies", "none_found")
    return not (_is_a_placeholder(quote) or (refuses and says_none))


def _is_a_placeholder(text: str) -> bool:
    return fold(text).strip(" .-[]<>") in words_of_all_languages("replies", "placeholders")
