"""Markdown, plain text and HTML."""

import re

from lastro.grounding.layout import Footnote, Layout, merged_blocks

_QUOTED_LINE = re.compile(r"^[ \t]{0,3}>.*", re.MULTILINE)
_NOTE = re.compile(r"^\[\^([^\]\s]{1,30})\]:[ \t]*(.+(?:\n[ \t]+\S.*)*)", re.MULTILINE)
_NOTE_MARK = re.compile(r"\[\^([^\]\s]{1,30})\](?!:)")
_BLOCK_TAGS = "p, div, li, tr, h1, h2, h3, h4, h5, h6, blockquote, pre, section, article, dt, dd"
# Private-use characters stand for the structure while the text is taken out of the tree.
_LINE, _PARAGRAPH, _OPEN, _CLOSE = "\ue000\ue001\ue002\ue003"


def read_markdown(text: str) -> Layout:
    """The text stays as given, marks included, so that offsets count in the file."""
    marks = {found[1]: found.start() for found in _NOTE_MARK.finditer(text)}
    notes = (Footnote(marks[n[1]], *n.span(2)) for n in _NOTE.finditer(text) if n[1] in marks)
    blocks = merged_blocks(text, [line.span() for line in _QUOTED_LINE.finditer(text)])
    return Layout(text, blocks=blocks, footnotes=tuple(notes))


def read_html(markup: str) -> Layout:
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(markup)
    tree.strip_tags(["script", "style", "head", "nav", "template", "noscript"])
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
    return Layout(text, blocks=merged_blocks(text, blocks))
