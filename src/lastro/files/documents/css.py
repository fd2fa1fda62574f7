"""How each element of a page looks, by its tag, its `style` and the page's own style sheets."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from selectolax.lexbor import SelectolaxError

from lastro.files.documents.heights import Height

Style = dict[str, str]

_BLOCKS = (
    "address article aside blockquote caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu ol p "
    "section summary table tr ul"
)
_BOXES = "button img input option select svg text textarea"
# A browser shows none of their text. `nav` is the site's, and not the document's.
_UNSEEN = (
    "audio canvas datalist desc head iframe nav noembed noframes noscript rp rt script style "
    "template title video"
)
_DEFAULTS: dict[str, Style] = {
    **{tag: {"display": "block"} for tag in _BLOCKS.split()},
    **{tag: {"display": "inline-block"} for tag in _BOXES.split()},
    **{tag: {"display": "table-cell"} for tag in ("td", "th")},
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "strike", "del")},
    "pre": {"display": "block", "white-space": "pre"},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
}
_UNSEEN_TAGS = frozenset(_UNSEEN.split())
_ATTRIBUTES = {"bgcolor": "background", "background": "background", "face": "font-family"}
_SAME_AS = {
    "text-decoration-line": "text-decoration",
    "background-color": "background",
    "background-image": "background",
    "font": "font-size",
}
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_TOKEN = re.compile(r"""((?:[^{}"']|"[^"\n]*"|'[^'\n]*'|["'])*+)([{}]|\Z)""")
_ON_SCREEN = re.compile(r"(?:^|,)\s*(?:only )?(?:screen|all)?\s*(?:,|$)")
_SELECTOR = re.compile(r"(?:[^,(]|\([^()]*\)?)+")
# A part of an element, or a state that it is not in when the page opens.
_PSEUDO = re.compile(r"::|:(?:before|after|first-l|hover|focus|active|visited|target)")
_NAME = re.compile(r"[.#][\w-]+")
_ZERO = re.compile(r"(?:0+\.?0*|\.0+)(?:[a-z]*|%)(?:/.*| .*)?")
_FAR_OFF = re.compile(r"-\d{4,}p[xt]|-\d{3,}r?em")
_CLIPPED = re.compile(r"rect\((?:[01](?:px)?[, ]*){4}\)|inset\((?:50|100)%\)")
_WHITE = re.compile(r"white|#fff(?:fff)?|rgb\(255, ?255, ?255\)")
_CLEAR = re.compile(r"transparent|none|rgba\(.*, ?0\)")
_DISTANCE = re.compile(r"0*\.?0*[1-9].*")
# An indent of more than a centimetre or so.
_INDENT = re.compile(r"[1-9][\d.]*(?:cm|in)|[3-9][\d.]*r?em|(?:[4-9]\d|\d{3})[\d.]*p[xt]")
_SIDES = ("margin-left", "margin-right", "padding-left", "padding-right")


class HtmlFormat(NamedTuple):
    """The formatting that an element passes on to the text inside it."""

    struck: bool = False
    height: Height = "line"
    visibility: str = "visible"
    size: str = ""
    color: str = ""
    has_a_background: bool = False
    font: str = ""
    keeps_lines: bool = False
    # Its children are boxes of their own, as in a flex row.
    separates_its_children: bool = False

    @property
    def is_seen(self) -> bool:
        """Whether text in this format can be seen."""
        if self.visibility in ("hidden", "collapse") or _ZERO.fullmatch(self.size):
            return False
        return self.has_a_background or not (
            _WHITE.fullmatch(self.color) or _CLEAR.fullmatch(self.color)
        )

    def within(self, style: Style) -> "HtmlFormat":
        """The format inside a child that has this style."""
        if not style and not self.separates_its_children:
            return self
        background = style.get("background", "none")
        return HtmlFormat(
            self.struck or "line-through" in style.get("text-decoration", ""),
            _height(style) or self.height,
            style.get("visibility", self.visibility),
            style.get("font-size", self.size),
            style.get("color", self.color),
            self.has_a_background
            or not (_WHITE.fullmatch(background) or _CLEAR.fullmatch(background)),
            style.get("font-family", self.font).partition(",")[0].strip("\"' "),
            style["white-space"].startswith("pre") if "white-space" in style else self.keeps_lines,
            style.get("display", "").endswith(("flex", "grid")),
        )


def _height(style: Style) -> Height | None:
    if not style.get("display", "inline").startswith("inline"):
        return None
    align = style.get("vertical-align", "")
    if align in ("super", "sub"):
        return "raised" if align == "super" else "lowered"
    is_moved_up = style.get("position") == "relative" and (
        style.get("top", "").startswith("-") or _DISTANCE.fullmatch(style.get("bottom", ""))
    )
    is_small_at_the_top = align.endswith("top") and "font-size" in style
    return "shifted" if is_moved_up or is_small_at_the_top or _DISTANCE.fullmatch(align) else None


def is_removed(style: Style) -> bool:
    """Whether nothing inside an element can be seen, whatever its children's styles."""
    if style.get("display") == "none" or style.get("mso-hide") == "all":
        return True
    closed = style.get("overflow") == "hidden"
    sizes = ("opacity", *(("height", "max-height", "width") if closed else ()))
    return any(
        (name in sizes and _ZERO.fullmatch(value))
        or (name in ("left", "top", "text-indent", "margin-left") and _FAR_OFF.fullmatch(value))
        or (name in ("clip", "clip-path") and _CLIPPED.fullmatch(value))
        for name, value in style.items()
    )


def is_indented(style: Style) -> bool:
    """Whether a block stands as far in as a quotation does."""
    return any(_INDENT.match(style.get(name, "")) for name in ("margin-left", "padding-left"))


def stands_apart(style: Style) -> bool:
    """Whether an element on a line has a box or some space of its own."""
    return (
        style.get("display", "").startswith("inline-")
        or style.get("float", "none") != "none"
        or style.get("position") in ("absolute", "fixed")
        or any(_DISTANCE.fullmatch(style.get(side, "")) for side in _SIDES)
    )


class CssCascade:
    """Gives each element its style. Linked sheets, and rules for print or a width, are left out."""

    def __init__(self, tree: Any) -> None:
        self._ruled: dict[int, list[Style]] = {}
        sheets = (
            element.text()
            for element in tree.css("style")
            if _ON_SCREEN.search((element.attributes.get("media") or "").lower())
        )
        rules = [rule for sheet in sheets for rule in _rules(sheet)]
        names = _names_in(tree) if rules else set()
        for selector, style in sorted(rules, key=lambda rule: _specificity(rule[0])):
            # A site's sheet has thousands of rules for other pages.
            if "(" in selector or "[" in selector or names.issuperset(_NAME.findall(selector)):
                with suppress(SelectolaxError):
                    for node in tree.css(selector):
                        self._ruled.setdefault(node.mem_id, []).append(style)

    def of(self, node: Any) -> Style:
        """An element's own style, with nothing inherited."""
        tag, attributes = node.tag, node.attributes
        if tag in _UNSEEN_TAGS:
            return {"display": "none"}
        style = dict(_DEFAULTS.get(tag, ()))
        for name, value in attributes.items():
            if name in _ATTRIBUTES or (name, tag) == ("color", "font"):
                style[_ATTRIBUTES.get(name, name)] = (value or "").lower()
        if attributes.get("hidden", "until-found") != "until-found" or (
            tag == "dialog" and "open" not in attributes
        ):
            style["display"] = "none"
        for from_a_sheet in self._ruled.get(node.mem_id, ()):
            style.update(from_a_sheet)
        style.update(_declared(attributes.get("style") or ""))
        return style | {name[1:]: value for name, value in style.items() if name[:1] == "!"}


def _declared(block: str) -> Style:
    """The name of an important declaration starts with "!"."""
    if not block:
        return {}
    style = {}
    for declaration in _COMMENT.sub("", block).lower().split(";"):
        name, colon, value = declaration.partition(":")
        value, important, _ = value.partition("!")
        if colon and value.strip() != "inherit":
            style[important + _SAME_AS.get(name.strip(), name.strip())] = " ".join(value.split())
    return style


def _rules(sheet: str) -> Iterator[tuple[str, Style]]:
    opened: list[str] = []
    # How many of the open blocks are conditions that do not hold.
    unmet = 0
    for text, brace in _TOKEN.findall(_COMMENT.sub("", sheet)):
        if brace == "{":
            opened.append(text.rpartition(";")[2].strip())
            unmet += _is_unmet(opened[-1])
        elif opened:
            selectors = opened.pop()
            is_nested = bool(opened) and not opened[-1].startswith("@")
            if not (unmet or is_nested or selectors.startswith("@")):
                style, listed = _declared(text), _SELECTOR.findall(selectors)
                yield from (
                    (selector.strip(), style) for selector in listed if not _PSEUDO.search(selector)
                )
            unmet -= _is_unmet(selectors)


def _is_unmet(opening: str) -> bool:
    if opening.lower().startswith("@media"):
        return not _ON_SCREEN.search(opening.lower().removeprefix("@media"))
    return opening.startswith("@") and not opening.startswith("@layer")


def _specificity(selector: str) -> tuple[int, int, int]:
    tags = re.findall(r"(?:^|[\s>+~])[a-zA-Z]", selector)
    return selector.count("#"), sum(map(selector.count, ".[:")), len(tags)


def _names_in(tree: Any) -> set[str]:
    """The page's classes and ids, as a selector writes them."""
    return {
        sign + name
        for attribute, sign in (("class", "."), ("id", "#"))
        for node in tree.css(f"[{attribute}]")
        for name in (node.attributes.get(attribute) or "").split()
    }
