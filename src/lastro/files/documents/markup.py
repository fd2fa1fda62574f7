"""Markdown, plain text and HTML."""

import re

from lastro.documents.layout import Footnote, Layout, merged_blocks

_QUOTED_LINE = re.compile(r"^[ \t]{0,3}>.*", re.MULTILINE)
# A note's mark is [^a], [1] or ¹; the note is a line that starts with it.
_MARK = r"\[\^[^\]\s]{1,30}\]|\[\d{1,3}\]|[⁰¹²³⁴-⁹]{1,3}"
_NOTE = re.compile(rf"^({_MARK}):?[ \t]*(\S.*(?:\n[ \t]+\S.*)*)", re.MULTILINE)
_NOTE_MARK = re.compile(rf"(?<=[^\n⁰¹²³⁴-⁹])(?:{_MARK})")
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# An indent of more than a centimetre or so, in a style attribute.
_INDENT = re.compile(
    r"(?:margin|padding)-left:\s*(?:[1-9][\d.]*(?:cm|in)|[3-9][\d.]*r?em|(?:[4-9]\d|\d{3})[\d.]*p[xt])"
)
_BLOCK_TAGS = "p, div, li, tr, h1, h2, h3, h4, h5, h6, blockquote, pre, section, article, dt, dd"
# Private-use characters stand for the structure while the text is taken out of the tree.
_LINE, _PARAGRAPH, _OPEN, _CLOSE = "\ue000\ue001\ue002\ue003"


def read_markdown(text: str) -> Layout:
    """The text stays as given, marks included, so that offsets count in the file."""
    blocks = merged_blocks(text, [line.span() for line in _QUOTED_LINE.finditer(text)])
    return Layout(text, blocks=blocks, footnotes=_footnotes(text))


def _footnotes(text: str) -> tuple[Footnote, ...]:
    if not _NOTE.search(text):
        return ()
    marks = {found[0]: found.start() for found in _NOTE_MARK.finditer(text)}
    notes = (note for note in _NOTE.finditer(text) if marks.get(note[1], len(text)) < note.start())
    return tuple(Footnote(marks[note[1]], *note.span(2)) for note in notes)


def read_html(markup: str) -> Layout:
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(markup)
    tree.strip_tags(["script", "style", "head", "nav", "template", "noscript"])
    for node in tree.css("sup"):
        if node.text().strip().isdigit():
            node.replace_with(node.text().strip().translate(SUPERSCRIPTS))
    for node in tree.css("p[style], div[style]"):
        if _INDENT.search(node.attributes["style"] or ""):
            node.insert_before(_OPEN)
            node.insert_after(_CLOSE)
    for selector, before, after in (
        (_BLOCK_TAGS, _PARAGRAPH, _PARAGRAPH),
        ("blockquote", _OPEN, _CLOSE),
        ("br", _LINE, ""),
        ("td, th", " ", ""),
    ):
        for node in tree.css(selector):
            node.insert_before(before)
            node.insert_after(after)
    flat = re.sub(r"[ \t\r\n]+", " ", tree.body.text() if tree.body else "")
    flat = re.sub(f" ?{_PARAGRAPH}[ {_PARAGRAPH}]*", "\n\n", re.sub(f" ?{_LINE} ?", "\n", flat))
    parts, blocks, length, depth = [], [], 0, 0
    for part in re.split(f"([{_OPEN}{_CLOSE}])", flat.lstrip()):
        if part in (_OPEN, _CLOSE):
            depth += 1 if part == _OPEN else -1
            continue
        if depth:
            blocks.append((length, length + len(part)))
        parts.append(part)
        length += len(part)
    text = "".join(parts)
    return Layout(text, blocks=merged_blocks(text, blocks), footnotes=_footnotes(text))
