"""An equation on one line, from Word's OMML or from MathML."""

import re
from collections.abc import Iterable
from typing import Any

from lastro.text.superscripts import lowered, raised

_OMML = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_ONE_TERM = re.compile(r"[\w.,]*|\([^()]*\)")
# Their children stand apart: rows, cells, limits.
_OMML_STACKS = ("eqArr", "m", "mr", "oMathPara", "limLow", "limUpp", "func", "sPre", "nary")
_MATHML_STACKS = ("mtable", "mtr", "mlabeledtr", "munder", "mover", "munderover", "mmultiscripts")
_UNSEEN_MATHML = ("annotation", "annotation-xml", "mphantom", "-comment")
_INVISIBLE_OPERATORS = str.maketrans({"\u2061": " ", "\u2062": " ", "\u2063": " ", "\u2064": " "})
_DEEPEST = 64


def _term(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def _fraction(numerator: str, denominator: str) -> str:
    """With space around it, so that six and a quarter is not 61/4."""
    return f" {_term(numerator.strip())}/{_term(denominator.strip())} "


def _scripted(base: str, below: str, above: str) -> str:
    is_simple = re.fullmatch(r"[-−+]?\d*|[oaºª°∘′]|st|nd|rd|th", above)
    power = raised(above, base) if is_simple else f"^{_term(above)}"
    return base + (lowered(below) if below.isdecimal() or not below else f"_{below}") + power


def _root(degree: str, radicand: str) -> str:
    return f" {raised(degree, '')}√{_term(radicand)} "


def _tidy(text: str) -> str:
    return re.sub(r" (?=[%),]|\.(?!\d))|(?<=\() ", "", " ".join(text.split()))


def read_omml(equation: Any, runs: dict[Any, str]) -> str:
    """A Word equation as one line. `runs` has the text of each of its runs that can be seen."""
    return _tidy(_omml(equation, runs, 0))


def _omml(node: Any, runs: dict[Any, str], depth: int) -> str:
    if node in runs or not len(node) or depth > _DEEPEST:
        return " ".join(runs[run] for run in node.iter() if run in runs)
    kind = str(node.tag).removeprefix(_OMML)
    read = [(str(child.tag).removeprefix(_OMML), _omml(child, runs, depth + 1)) for child in node]
    texts, parts = [text for _, text in read if text], dict(read)

    def setting(name: str, default: str) -> str:
        found = node.find(f"{_OMML}{kind}Pr/{_OMML}{name}")
        return default if found is None else str(found.get(f"{_OMML}val", ""))

    if not texts or (kind == "phant" and setting("show", "1") in ("0", "off", "false")):
        return ""
    if kind == "f":
        return _fraction(parts.get("num", ""), parts.get("den", ""))
    if kind in ("sSup", "sSub", "sSubSup"):
        return _scripted(parts.get("e", ""), parts.get("sub", ""), parts.get("sup", ""))
    if kind == "rad":
        return _root(parts.get("deg", ""), parts.get("e", ""))
    if kind == "d":
        inside = setting("sepChr", "|").join(texts)
        return setting("begChr", "(") + inside + setting("endChr", ")")
    sign = [setting("chr", "∫")] if kind == "nary" else []
    return _stacked([*sign, *texts]) if kind in _OMML_STACKS else "".join(texts)


def _stacked(parts: Iterable[str]) -> str:
    return f" {' '.join(parts)} "


def read_mathml(equation: Any) -> str:
    """The text of a page's `math` element."""
    return _tidy(_mathml(equation, 0).translate(_INVISIBLE_OPERATORS))


def _mathml(node: Any, depth: int) -> str:
    kind = node.tag
    if kind in _UNSEEN_MATHML:
        return ""
    children = [child for child in node.iter() if child.tag != "-comment"]
    if not children or depth > _DEEPEST:
        text = str(node.text(separator=" "))
        return " " if kind == "mspace" else text if kind == "mtext" else text.strip()
    parts = [_mathml(child, depth + 1) for child in children]
    first, second, third, *_ = *parts, "", ""
    if kind == "mfrac":
        return _fraction(first, second)
    if kind == "msup":
        return _scripted(first, "", second)
    if kind in ("msub", "msubsup"):
        return _scripted(first, second, third)
    if kind in ("msqrt", "mroot"):
        return _root(second, first) if kind == "mroot" else _root("", "".join(parts))
    if kind == "mfenced":
        return f"({', '.join(parts)})"
    return _stacked(parts) if kind in _MATHML_STACKS else "".join(parts)
