"""An answer without its markup, each character in its place, so that offsets hold in both."""

import re

from lastro.answers.markers import marker_spans
from lastro.text.reasoning import blank_reasoning
from lastro.text.superscripts import AFTER_A_LENGTH, AFTER_TEN

# In place of the "}{" and the last "}" of a LaTeX fraction: they stand for ")÷(" and "))".
FRACTION_BAR, FRACTION_END = "⟌", "⟆"
# Folding drops it, so a word or a figure reads on across it.
_NOTHING = "\u200b"

_CHUNK = r"(?:(?:chunk|excerpt|snippet|page|id)[ :#]{1,2}|[^\W\d]{1,12}+[_:#-])[\w.-]{1,40}+"
_NO_CLAIM = re.compile(
    # A link's address. Its label may have been a marker, which is blank by now.
    r"(?:\]|(?<=\u200b))\((?:https?:|#|/|[^\W\d]\w*\.\w|(?<=\]\()\w+\.\w)[^()\s]*"
    r"(?: \"[^\"\n]*\")?\)"
    # A note's mark. A power, and the º of 1º, are left for folding to read.
    rf"|(?=<sup>)(?!{AFTER_TEN}|{AFTER_A_LENGTH})<sup>[\[\]()\d, \u200b-]{{0,20}}</sup>"
    r"|</?(?:b|i|u|em|strong|span|mark|code)>|`+(?:[a-z]+(?=\n))?"
    # The markers of chat products and retrieval frameworks.
    r"|\ue200[^\ue200\ue201\n]{0,200}\ue201|(?:file)?cite(?:turn\d{1,3}[a-z]{1,12}\d{1,3}){1,20}"
    r"|:?contentReference\[oaicite:\d{1,3}\](?:\{index=\d{1,3}\})?|\[cite_start\]|##\d{1,3}\$\$"
    r"|</?(?:cite|co|ref|source)\b[^<>\n]{0,200}>|\[Data: [^\[\]\n]{1,200}\]"
    r"|\[\d{1,3}(?::\d{1,3})?†[^\]\n]{0,80}\]|\[[SCDR]\d{1,2}(?:, ?[SCDR]\d{1,2}){0,8}\]"
    r"|\[[^\[\]\n]{1,80}\.(?:pdf|docx?|txt|md|html?|csv|xlsx)(?:#page=\d{1,4})?\]"
    r"|\[\^[^\]\s]{1,30}\]|【[^】\n]{0,80}】"
    # Where a retriever found it: "[chunk 12]", "[doc_3]", "(Acme | 10-K | 8)", "(p. 12)".
    rf"|\[{_CHUNK}(?:[,;] ?(?:{_CHUNK}|\d{{1,4}})){{0,8}}\](?!\()"
    r"|[(\[][^()\[\]|\n]{1,80}(?:\|[^()\[\]|\n]{1,80}){1,5}[)\]]"
    r"|[(\[](?:[^()\[\]\n$%]{0,60}, )?"
    r"(?:pp?\.|pages?|p[áa]g(?:inas?|\.)|slide|fls?\.) ?\d{1,4}(?:[-–]\d{1,4})?[)\]]"
    r"|[(\[](?:source|fonte)s?: [^()\[\]\n]{1,120}[)\]]",
    re.IGNORECASE,
)
_SIGNS_OF_MARKUP = (*"[(<`【\ue200", "##", "citeturn")
_LATEX = re.compile(
    r"\\(?:(?:begin|end)\{\w+\*?\}|[a-zA-Z]+\{?|[^a-zA-Z])"
    r"|\}\{|\{,\}|[{}]|\$\$|\$(?=\\)|(?<=[}%])\$|&(?= ?=)"
)
_HAS_LATEX = re.compile(r"\\(?:[(\[$%]|d?frac|text|times|approx|div|cdot|boxed|math)")
_SIGNS = {
    "times": "×",
    "cdot": "×",
    "div": "÷",
    "approx": "≈",
    "%": "%",
    "$": "$",
    "&": "&",
    "le": "≤",
    "ge": "≥",
}


def without_markup(answer: str) -> str:
    """Reasoning, markers, addresses and LaTeX commands are blanked. Lists and tables stay."""
    text = blank_reasoning(answer)
    if "\\" in text and _HAS_LATEX.search(text):
        text = _without_latex(text)
    pieces: list[str] = []
    at = 0
    for start, end in marker_spans(text):
        pieces += text[at:start], _NOTHING * (end - start)
        at = end
    text = "".join(pieces) + text[at:]
    if any(map(text.__contains__, _SIGNS_OF_MARKUP)):
        text = _NO_CLAIM.sub(lambda found: _NOTHING * len(found[0]), text).replace("<br>", ",   ")
    return text


def _without_latex(text: str) -> str:
    closers: list[str] = []

    def plain(found: re.Match[str]) -> str:
        written, name = found[0], found[0].strip("\\{")
        if written == "}{" and closers[-1:] == [FRACTION_BAR]:
            closers[-1], shown = FRACTION_END, FRACTION_BAR
        elif written in ("}", "}{"):
            shown = closers.pop() if closers else ""
            closers.extend([""] * (written == "}{"))
        elif name in ("frac", "dfrac", "tfrac"):
            closers.append(FRACTION_BAR)
            shown = "(("
        elif written == "{,}":
            shown = ","
        elif written.endswith("{"):
            is_a_power = text[found.start() - 1 : found.start()] == "^"
            closers.append(")" * is_a_power)
            shown = "(" * is_a_power
        else:
            shown = _SIGNS.get(name, "" if name in ("left", "right", "!") else " " * len(written))
        return shown.rjust(len(written), _NOTHING)

    return _LATEX.sub(plain, text)
