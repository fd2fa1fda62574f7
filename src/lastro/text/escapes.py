"""What a person reads in a text that still has its entities, its JSON escapes or inline markup."""

import json
import re
from html import unescape
from html.entities import html5

from lastro.text.patterns import compiled
from lastro.text.superscripts import (
    AFTER_A_LENGTH,
    ON_THE_LINE,
    RAISED_DIGITS,
    SUPERSCRIPTS,
    lowered,
    raised,
)

_SIGN = re.compile(rf"[&\\<~^₀-₉⁄{RAISED_DIGITS}]")
_ATTRIBUTES = r"(?:\s[\w:-]+=[^<>]{0,600})?"
_TAG = r"<[^<>]{0,600}>"
_MARKUP = (
    r"&(?:amp;){0,2}(?P<entity>#\d{1,7};|#[xX][\da-fA-F]{1,6};|[a-zA-Z][a-zA-Z\d]{1,30};)"
    r"|(?P<code>\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}"
    r"|\\u(?![dD][89a-fA-F])[\da-fA-F]{4}"
    # LaTeX has commands that begin as these do.
    r'|\\(?:["/\\]|n(?!(?:eq|u|abla|otin|ewline)\b)|[tr](?![a-z])))'
    r"|\\x(?P<byte>[a-f][\da-f])"
    rf"|(?P<fraction>(?:<sup>\d\d?</sup>|[{RAISED_DIGITS}]{{1,2}})(?:[/⁄]|&frasl;)"
    r"(?:<sub>\d\d?</sub>|[₀-₉]{1,2}))"
    rf"|(?i:<(?P<script>su[pb]){_ATTRIBUTES}>(?P<inner>(?:[^<>]|{_TAG}){{0,80}}?)</(?P=script)>)"
    rf"|(?<!\[)\^(?P<caret>-?\d{{1,3}}|[a-z]{{1,2}})\^(?!\d)"
    rf"|{AFTER_A_LENGTH}\^(?P<dimension>[23])(?!\d)"
    r"|(?<=[A-Za-z)])(?P<index>[₀-₉]+|~\d{1,2}~)|(?P<slash>⁄)"
    rf"|(?i:<(?P<struck>del|s|strike){_ATTRIBUTES}>(?:[^<]|<(?!(?P=struck)\b)){{0,2000}}?</(?P=struck)>)"
    r"|(?<!~)~~(?=[^\s~])(?:[^~\n]|\n(?!\n)){1,2000}+(?<=\S)~~(?!~)"
    rf"|(?i:</?(?:[abiu]|em|strong|span|mark|font|ins|small){_ATTRIBUTES}>)"
    rf"|(?i:</?(?P<block>br|p|div|li|[ou]l|h[1-6]){_ATTRIBUTES} ?/?>)"
)


def find_escapes(text: str) -> list[tuple[int, int, str]]:
    """Each stretch that is not read as it is written, and what is read in its place."""
    escapes, at = [], 0
    while sign := _SIGN.search(text, at):
        found = compiled(_MARKUP).match(text, sign.start())
        at = (found or sign).end()
        if found and (shown := _shown(found)) != found[0]:
            escapes.append((found.start(), at, shown))
    return escapes


def blank_escapes(text: str) -> str:
    """The text with spaces in place of its escapes, for a reader that keeps its offsets."""
    kept, at = list[str](), 0
    for start, end, _ in find_escapes(text):
        kept += text[at:start], " " * (end - start)
        at = end
    return "".join(kept) + text[at:]


def _shown(found: re.Match[str]) -> str:
    before = found.string[max(found.start() - 16, 0) : found.start()]
    if name := found["entity"]:
        return unescape(f"&{name}") if name[0] == "#" else html5.get(name, f"&{name}")
    if found["code"]:
        return str(json.loads(f'"{found[0]}"'))
    if found["byte"]:
        return chr(int(found["byte"], 16))
    if found["fraction"]:
        parts = re.findall(r"\d+", found[0].translate(ON_THE_LINE))
        return " " * before[-1:].isdigit() + "/".join(parts)
    if found["script"]:
        inner = unescape(re.sub(_TAG, "", found["inner"]))
        if found["script"].lower() == "sup":
            return raised(inner, re.sub(r"<\w+>\Z", "", before))
        return lowered(inner) if before[-1:].isdigit() else inner
    if found["caret"]:
        return raised(found["caret"], before)
    if found["dimension"]:
        return found["dimension"].translate(SUPERSCRIPTS)
    if found["index"]:
        return found["index"].strip("~").translate(ON_THE_LINE)
    return "/" if found["slash"] else "\n" if found["block"] else ""
