"""Rewrite LaTeX as the plain notation that a person would type."""

import re

_SYMBOLS = {
    "cdot": "·", "times": "×", "div": "÷", "pm": "±", "pi": "π", "infty": "∞", "cup": "∪",
    "in": "∈", "le": "≤", "leq": "≤", "leqslant": "≤", "ge": "≥", "geq": "≥", "geqslant": "≥",
    "ne": "≠", "neq": "≠", "lt": "<", "gt": ">", "approx": "≈", "circ": "°", "degree": "°",
    "emptyset": "∅", "varnothing": "∅", "alpha": "α", "beta": "β", "gamma": "γ", "theta": "θ",
    "lambda": "λ", "mu": "μ", "sigma": "σ", "phi": "φ", "omega": "ω", "lbrace": "{",
    "rbrace": "}", "langle": "(", "rangle": ")", "vert": "|", "lvert": "|", "rvert": "|",
    "quad": " ", "qquad": " ", "Rightarrow": "⇒", "implies": "⇒", "therefore": "⇒",
    "%": "%", "$": "$", "&": "&", "#": "#", "{": "{", "}": "}", ";": " ", ":": " ", " ": " ",
    ",": " ", "\\": "\n",
}  # fmt: skip
_LAYOUT = frozenset(
    ("left", "right", "big", "Big", "bigl", "bigr", "displaystyle", "rm", "bf", *"!()[]")
)
_WRAPPERS = frozenset(
    ("boxed", "fbox", "text", "textbf", "textit", "textrm", "mbox", "mathrm", "mathbf", "mathit",
     "operatorname", "underline")
)  # fmt: skip
FUNCTIONS = ("sqrt", "sin", "sen", "cos", "tan", "tg", "cot", "sec", "csc", "ln", "log", "exp")

_DEEPEST = 30
_SIGN = re.compile(r"\\[a-zA-Z(\[$%{,!]|[\^_]\{|\{,\}")
# Not the "$5 or $6" and "R$ 5" of prices.
_DOLLARS = re.compile(r"(?<![\\\w])(\$\$?)((?:\\.|[^$\\]){1,1000}+)(?<![RS])\1(?!\d)", re.DOTALL)
_PROSE = re.compile(r"(?<![\\{a-zA-Z])[a-zA-Z]{2,}\s+(?:[a-zA-Z]{2}|$)")
_GROUP_SEPARATOR = re.compile(r"(?<=\d)(?:\{,\}|,\\! ?)(?=\d)|(?<=\d)\\[, ](?=\d{3}(?!\d))")
_DEGREES = re.compile(r"\^\s?(?:\{\\circ\}|\\circ)")
_MATRIX = re.compile(r"\\begin\{[pb]?matrix\}([^$]{1,500}?)\\end\{[pb]?matrix\}")
# In a box or between dollars, a last "!" is no exclamation. The brackets tell the parser so.
_LONE_FACTORIAL = re.compile(r"(?:(?<=\\boxed\{)|(?<=\$))(\d{1,3})!(?=[}$])")
_PIECE = re.compile(r"\\(?:[a-zA-Z]+|.)|.", re.DOTALL)


def without_latex(text: str) -> str:
    r"""Return the text in plain notation: "3/4" for `$\frac{3}{4}$`. Unknown commands stay."""
    text = _LONE_FACTORIAL.sub(r"(\1!)", text)
    if "$" in text:
        text = _DOLLARS.sub(lambda m: m[0] if _is_prose(m[2]) else m[2].strip(), text)
    if not _SIGN.search(text):
        return text
    text = _GROUP_SEPARATOR.sub(lambda m: "," if "," in m[0] and m[0] != "\\," else "", text)
    text = _MATRIX.sub(_as_tuples, _DEGREES.sub("°", text))
    return _Rewriter(text).rest()


def _is_prose(text: str) -> bool:
    return "\\" not in text and _PROSE.search(text) is not None


def _as_tuples(matrix: re.Match[str]) -> str:
    rows = [[cell.strip() for cell in row.split("&")] for row in matrix[1].split("\\\\")]
    written = (f"({', '.join(row)})" if row[1:] else row[0] for row in rows if any(row))
    return f"({', '.join(written)})"


def _operand(text: str) -> str:
    return text if text.isdecimal() or len(text) == 1 else f"({text})"


class _Rewriter:
    def __init__(self, text: str) -> None:
        self._pieces = _PIECE.findall(text)[::-1]

    def rest(self, depth: int = 0, closer: str | None = None) -> str:
        """Return all that is left, or all up to `closer`."""
        written: list[str] = []
        while self._pieces and (piece := self._pieces.pop()) != closer:
            written.append(self._plain(piece, depth, written[-1][-1:] if written else ""))
        return "".join(written)

    def _argument(self, depth: int) -> str:
        while self._pieces[-1:] == [" "]:
            self._pieces.pop()
        piece = self._pieces.pop() if self._pieces else ""
        return self.rest(depth + 1, "}") if piece == "{" else self._plain(piece, depth + 1, "")

    def _plain(self, piece: str, depth: int, before: str) -> str:
        if depth > _DEEPEST:
            return piece
        if piece == "{":
            return f"{{{self.rest(depth + 1, '}')}}}"
        if piece in ("^", "_") and self._pieces[-1:] == ["{"]:
            return piece + _operand(self._argument(depth))
        if not piece.startswith("\\"):
            return piece
        name = piece[1:]
        if name in _WRAPPERS:
            return self._argument(depth)
        if name in ("frac", "dfrac", "tfrac", "cfrac"):
            return self._fraction(depth, before)
        if name == "sqrt":
            return self._root(depth)
        if name in FUNCTIONS:
            return f" {name} "
        return "" if name in _LAYOUT else _SYMBOLS.get(name, piece)

    def _fraction(self, depth: int, before: str) -> str:
        above, below = self._argument(depth).strip(), self._argument(depth).strip()
        fraction = f"{_operand(above)}/{_operand(below)}"
        following = next((piece for piece in reversed(self._pieces) if piece != " "), "")
        if (above + below).isdecimal() and following != "^" and before not in ("/", "^", "÷"):
            return f" {fraction}" if before.isdecimal() else fraction  # a mixed number
        return f"({fraction})"

    def _root(self, depth: int) -> str:
        if self._pieces[-1:] != ["["]:
            return f"√({self._argument(depth)})"
        self._pieces.pop()
        index = self.rest(depth + 1, "]")
        return f"(({self._argument(depth)})^(1/({index})))"
