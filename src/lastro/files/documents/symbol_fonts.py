"""The characters that symbol fonts draw, which a file stores under the codes of other ones."""

# Word moves these fonts' codes up here, into the private use area.
_PRIVATE = 0xF000


def _from(first: int, characters: str) -> dict[int, str]:
    return dict(enumerate(characters, first))


_FONTS = {
    "symbol": _from(0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_")
    | _from(0x61, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~")
    | _from(0xA0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…")
    | _from(0xC4, "⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√·¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"),
    "wingdings": {0x20: " ", 0x6F: "☐", 0x78: "☒", 0xA8: "☐"}
    | _from(0xDF, "←→↑↓↖↗↙↘←→↑↓")
    | _from(0xFB, "✗✓☒☑"),
    "wingdings 2": {0x20: " ", 0xA3: "☐"} | _from(0x4F, "✗✓☒☑☒☒"),
    "wingdings 3": {0x20: " "} | _from(0x70, "▲▼△▽"),
    "webdings": {0x20: " ", 0x35: "▲", 0x36: "▼", 0x61: "✓", 0x72: "✗"},
}


def as_drawn(text: str, font: str) -> str:
    """The text as a font shows it. An ornament that has no character of its own is a bullet."""
    table = _FONTS.get(font.lower())
    if table is None:
        return text
    return "".join(
        table.get(ord(char) & 0xFF, "•") if char >= " " and ord(char) & ~_PRIVATE <= 0xFF else char
        for char in text
    )
