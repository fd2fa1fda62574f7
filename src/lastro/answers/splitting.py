"""Split a prose answer into claims, each with its [n] markers and its quotations."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from lastro.answers.markers import is_only_markers, markers_in
from lastro.answers.rows import Claim
from lastro.languages import words_of_all_languages
from lastro.text.abstention import read_stance
from lastro.text.folding import fold
from lastro.text.sentences import LIST_MARK, sentence_spans

_QUOTATION = re.compile(
    r'“([^“”]+)”|«([^«»]+)»|(?<![\w"])"(?=\S)([^"]+)"(?!\w)|^[ \t]*>[ \t]?(.+(?:\n[ \t]*>.*)*)',
    re.MULTILINE,
)
_LIST_MARK = re.compile(LIST_MARK)
# A heading, or a line that only brings in a list: "Here are 3 key points:".
_HEADING = re.compile(
    r"#{1,6} [^\d\n]*|\*\*[^\d\n.]*\*\*:?|[^\d\n\"“]*(?: \d [a-z][^\d\n\"“]*)?:\**"
)
_HEADING_LINE = re.compile(r"^(?:#{1,6} .*|\*\*[^*\n]*\*\*:?[ \t]*)\n", re.MULTILINE)
_LIST_TITLE = re.compile(r"^[#* ]*(\w+)[:* ]*$", re.MULTILINE)
_SOURCE_ENTRY = re.compile(r'[-* ]*(?:\[\d+\]|\d+\.)[^"“]*')
# One or two words in quotes are a term or an irony more often than a quotation.
_FEWEST_QUOTED_WORDS = 3


def split_answer(answer: str) -> tuple[Claim, ...]:
    answer = _without_its_source_list(answer)
    quotations = [
        found
        for found in _QUOTATION.finditer(answer)
        if len(found[found.lastindex or 0].split()) >= _FEWEST_QUOTED_WORDS
    ]
    if not quotations and read_stance(answer).abstains:
        return (Claim(answer.strip()),)  # Its apologies and offers of help are no claims.
    starts = [found.start() for found in quotations]
    claims = []
    for start, end in _statements(answer, quotations):
        if mark := _LIST_MARK.match(answer, start, end):
            start = mark.end()
        inside = quotations[bisect_right(starts, start - 1) : bisect_right(starts, end - 1)]
        quotes = tuple(found[found.lastindex or 0].replace("\n>", "\n") for found in inside)
        text = answer[start:end]
        if quotes and read_stance(text).abstains:
            quotes = ()  # It names what it could not find.
        claims.append(Claim(text, quotes, len(quotes) > 1, inline=True, markers=markers_in(text)))
    return tuple(claims) or (Claim(answer.strip(), markers=markers_in(answer)),)


def _without_its_source_list(answer: str) -> str:
    names = words_of_all_languages("words", "source_lists")
    titles = [title for title in _LIST_TITLE.finditer(answer) if fold(title[1]) in names]
    if not titles or not titles[-1].start():
        return answer
    entries = filter(str.strip, answer[titles[-1].end() :].splitlines())
    # An entry that quotes is a citation, and stays to be checked.
    is_a_list = all(_SOURCE_ENTRY.fullmatch(entry) for entry in entries)
    return answer[: titles[-1].start()] if is_a_list else answer


def _statements(answer: str, quotations: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
    starts = [found.start() for found in quotations]
    joined: list[list[int]] = []
    for start, end in _sentences(answer):
        around = bisect_right(starts, start - 1)
        within_a_quotation = around and quotations[around - 1].end() > start
        brought_in = joined and answer[joined[-1][1] - 1] == ":" and answer[start] in '>"“«'
        if joined and (within_a_quotation or brought_in or is_only_markers(answer[start:end])):
            joined[-1][1] = end
        else:
            joined.append([start, end])
    for start, end in joined:
        text = answer[start:end]
        if not _HEADING.fullmatch(text) and any(map(str.isalnum, text)):
            yield start, end


def _sentences(answer: str) -> Iterator[tuple[int, int]]:
    """Sentences, with a break after each heading, which has no stop to end it."""
    start = 0
    for end in [*(line.end() for line in _HEADING_LINE.finditer(answer)), len(answer)]:
        yield from ((start + a, start + b) for a, b in sentence_spans(answer[start:end]))
        start = end
