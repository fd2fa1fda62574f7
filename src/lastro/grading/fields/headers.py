"""Which part of a court's record a column asks for, however its header is typed."""

import re
from functools import cache, lru_cache

from lastro.facts.parties import SIDES, read_mention
from lastro.grading.fields.wording import name_words
from lastro.text.listed import grouped, listed

Words = frozenset[str]

# "(a)", and a hint of what to write: "(dd/mm/aaaa)", "[sim ou não]".
_HINT = re.compile(r"[(\[](?:\w{1,2}|[^()\[\]]*(?:[/,|:]|\b(?:ou|or|x|vs)\b)[^()\[\]]*)[)\]]")
_NUMBER_SIGN = re.compile(r"\bn\.?\s?[º°]|#|^no\b|\bno(?:\.|$)", re.IGNORECASE)
# A column's own number or letter: "3. Relator".
_NUMBERING = re.compile(r"^\s*(?:\d+|[a-zA-Z](?=\)))\s*[.):-]")
_ALTERNATIVES = re.compile(r"/|\s(?:ou|or)\s", re.IGNORECASE)


def without_hints(header: str) -> str:
    """Return a header without what only tells how to fill in its cells."""
    return _HINT.sub(" ", _NUMBERING.sub("", header)).strip()


@cache
def _forms() -> dict[str, str]:
    forms = dict(pair.split() for pair in listed("header_forms"))
    known = {word for names in grouped("record").values() for own in names for word in own.split()}
    return {f"{word}s": word for word in known | listed("citing_headers")} | forms


def _words(name: str) -> Words:
    written = name_words(_NUMBER_SIGN.sub(" numero ", without_hints(name)))
    # "Number" and "número" are one word, as "No." may be typed in a header of either language.
    words = (_forms().get(word, word).replace("number", "numero") for word in written)
    return frozenset(words) - listed("header_glue")


@cache
def _names() -> dict[str, list[Words]]:
    return {part: [_words(name) for name in names] for part, names in grouped("record").items()}


def _part_with(words: Words) -> str | None:
    """The part whose longest name is among the words, if it has a use for all the rest."""
    fits = [
        (len(name), part)
        for part, names in _names().items()
        if words - {"numero"} <= Words().union(*names) and ("numero" not in words or _counts(names))
        for name in names
        if name <= words
    ]
    return max(fits, key=lambda fit: fit[0])[1] if fits else None


def _counts(names: list[Words]) -> bool:
    return any("numero" in name for name in names)


def _about_a_party(header: str) -> str | None:
    """Under "Favorável ao contribuinte?" or "Recurso da Fazenda?", a cell is a yes or a no."""
    mention = read_mention(" ".join(name_words(without_hints(header))))
    if mention.others or not mention.labels & {*SIDES, "appellant"}:
        return None
    words = _words(header)
    if mention.labels & {"won", "lost"} or any(name <= words for name in _names()["outcome"]):
        return "winner"
    return "appellant" if words & listed("appealing") and "appellee" not in mention.labels else None


@lru_cache(maxsize=4096)
def part_named(header: str) -> str | None:
    """Return the key of `record` that a header stands for: "rapporteur" for "Min. Relator(a)"."""
    if name_words(header) in ((), ("n",), ("no",)):
        return None  # It may only count the rows.
    if part := _part_with(_words(header)) or _about_a_party(header):
        return part
    # "Processo / acórdão" is either, and either is a number of the decision's.
    parts = {_part_with(_words(own)) for own in _ALTERNATIVES.split(without_hints(header))}
    return "case" if parts == {"case", "process_number"} else None


def may_cite(header: str) -> bool:
    """Whether a column may be the one that says which decision its row is about."""
    if part_named(header) in ("case", "process_number"):
        return True
    words = _words(header)
    return bool(words) and all(
        word in listed("citing_headers") or part_named(word) in ("case", "process_number", "class")
        for word in words
    )
