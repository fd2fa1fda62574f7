"""Citation markers in prose: [2], [1, 3], [Source 2], "passage 2"."""

import re
from functools import cache

from lastro.languages import words_of_all_languages
from lastro.text.folding import Folded
from lastro.text.patterns import any_of
from lastro.text.sentences import MARKER

_NUMBERS = r"\d{1,3}(?:\s?[,;-]\s?\d{1,3}){0,20}"


@cache
def _signs() -> tuple[str, ...]:
    """Every marker has one of these, and most claims have none."""
    names = words_of_all_languages("words", "passage_names")
    return ("[", "(", "【", *(name.split()[0] for name in names))


@cache
def _marker() -> re.Pattern[str]:
    label = any_of(words_of_all_languages("words", "marker_labels"))
    unbracketed = any_of(words_of_all_languages("words", "passage_names"))
    return re.compile(
        rf"{MARKER}|[【\[]\d{{1,3}}(?=[】†])"
        rf"|[\[(]{label}[\s:#_]{{0,2}}{_NUMBERS}[\])]|\b{unbracketed} \d{{1,3}}\b"
    )


def marker_groups(text: str) -> list[tuple[int, tuple[int, ...]]]:
    """Where each run of markers starts, and the passages that it names."""
    folded = Folded(text)
    if not any(map(folded.text.__contains__, _signs())):
        return []
    groups: list[tuple[int, dict[int, None]]] = []
    end = -1
    for found in _marker().finditer(folded.text):
        if not groups or folded.text[end : found.start()].strip(" ,】"):
            groups.append((folded.position(found.start()), {}))
        for first, last in re.findall(r"(\d+)(?:\s?-\s?(\d+))?", found[0]):
            numbers = range(int(first), max(int(first), int(last or first)) + 1)
            groups[-1][1].update(dict.fromkeys(numbers))
        end = found.end()
    return [(at, tuple(named)) for at, named in groups]


def marker_spans(text: str) -> list[tuple[int, int]]:
    """Where the markers in brackets stand."""
    if "[" not in text and "(" not in text:
        return []
    folded = Folded(text)
    return [
        folded.span(*found.span())
        for found in _marker().finditer(folded.text)
        if found[0][-1] in "])"
    ]


def markers_in(text: str) -> tuple[int, ...]:
    """The numbers of the passages that a text's markers name."""
    groups = marker_groups(text)
    return tuple(dict.fromkeys(n for _, numbers in groups for n in numbers)) if groups else ()


def is_only_markers(text: str) -> bool:
    """Whether a text has markers, and nothing else to check."""
    rest, count = _marker().subn("", Folded(text).text) if len(text) < 200 else ("", 0)
    return bool(count) and not rest.strip(" \n,;.】")
