"""How a run of a DOCX file looks, by its own properties and the styles that it inherits."""

from typing import Any, NamedTuple

from docx.oxml.ns import qn

from lastro.files.documents.heights import Height

_Properties = dict[str, str]

W = qn("w:p").removesuffix("p")
_OFF = ("0", "false", "off")
# Set by both the paragraph's style and the run's, these cancel out.
_TOGGLES = ("vanish", "strike")
_VALUE_OF = {"rFonts": f"{W}ascii", "shd": f"{W}fill"}
_NO_BACKGROUND = ("", "auto", "none", "ffffff", "white")
# In half points. Less only evens out a line.
_LEAST_RISE = 4


class RunFormat(NamedTuple):
    """How a run is shown.

    It `is_white` if it is white, and neither it nor its paragraph is shaded.
    """

    is_hidden: bool
    is_struck: bool
    is_white: bool
    height: Height
    font: str


def is_on(element: Any) -> bool:
    """Whether a property such as `w:hidden` is there, and not turned off."""
    return element is not None and element.get(f"{W}val") not in _OFF


def _properties(holder: Any) -> _Properties:
    if holder is None:
        return {}
    found = {}
    for child in holder.iterchildren(f"{W}*"):
        name = child.tag.removeprefix(W)
        if name not in _VALUE_OF:
            found[name] = child.get(f"{W}val", "on").lower()
        elif value := child.get(_VALUE_OF[name]):
            found[name] = value.lower()
    return found


def _shading(owner: Any) -> _Properties:
    shading = _properties(owner.find(f"{W}pPr")).get("shd", "")
    return {} if shading in _NO_BACKGROUND else {"shd": shading}


class DocxStyles:
    """A document's styles, each resolved once."""

    def __init__(self, styles: Any) -> None:
        self._styles = {
            style.get(f"{W}styleId"): style for style in styles.iterchildren(f"{W}style")
        }
        self._defaults = _properties(styles.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        usual = styles.xpath("w:style[@w:type='paragraph'][@w:default='1']/@w:styleId")
        self._usual = usual[0] if usual else None
        self._resolved: dict[str | None, _Properties] = {None: {}}

    def of_a_paragraph(self, paragraph: Any) -> _Properties:
        """What a paragraph passes on to its runs."""
        named = paragraph.find(f"{W}pPr/{W}pStyle")
        style = self._usual if named is None else named.get(f"{W}val")
        return self._defaults | self._of_a_style(style) | _shading(paragraph)

    def look(self, run: Any, inherited: _Properties) -> RunFormat:
        """A run's look, in a paragraph that passes on `inherited`."""
        direct = run.find(f"{W}rPr")
        named = None if direct is None else direct.find(f"{W}rStyle")
        style = self._of_a_style(None if named is None else named.get(f"{W}val"))
        toggled = {
            name: "on" if _has(inherited, name) != _has(style, name) else "off" for name in _TOGGLES
        }
        found = inherited | style | toggled | _properties(direct)
        return RunFormat(
            _has(found, "vanish"),
            _has(found, "strike") or _has(found, "dstrike"),
            found.get("color") == "ffffff"
            and all(found.get(name, "") in _NO_BACKGROUND for name in ("shd", "highlight")),
            _height(found),
            found.get("rFonts", ""),
        )

    def _of_a_style(self, name: str | None) -> _Properties:
        if name not in self._resolved:
            found: _Properties = {}
            seen, following = set(), name
            # A damaged file's styles may inherit in a circle.
            while following in self._styles and following not in seen:
                seen.add(following)
                style = self._styles[following]
                found = _properties(style.find(f"{W}rPr")) | _shading(style) | found
                base = style.find(f"{W}basedOn")
                following = None if base is None else base.get(f"{W}val")
            self._resolved[name] = found
        return self._resolved[name]


def _has(properties: _Properties, name: str) -> bool:
    return properties.get(name, "off") not in _OFF


def _height(properties: _Properties) -> Height:
    align, rise = properties.get("vertAlign"), properties.get("position", "")
    if align in ("superscript", "subscript"):
        return "raised" if align == "superscript" else "lowered"
    return "shifted" if rise.isdecimal() and int(rise[:6]) >= _LEAST_RISE else "line"
