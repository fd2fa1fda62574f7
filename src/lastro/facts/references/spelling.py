"""A provision's canonical spelling and its LexML URN."""

from lastro.facts.references.subdivisions import roman_value
from lastro.facts.references.types import Path, Statute
from lastro.facts.references.wording import dotted, words
from lastro.text.folding import fold


def spell_provision(statute: Statute | None, article: str | None, path: Path) -> str:
    """The canonical spelling of a provision: "art. 5º, II, da CF/1988"."""
    if article is None:
        return statute.label if statute else ""
    paragraph = path.paragraph
    if paragraph and paragraph != "caput":
        paragraph = "parágrafo único" if paragraph == "único" else f"§ {_ordinal(paragraph)}"
    alinea = path.alinea and f'"{path.alinea}"'
    parts = [
        part for part in (paragraph, path.inciso, alinea, path.item and f"item {path.item}") if part
    ]
    spelling = ", ".join([f"art. {_ordinal(article)}", *parts])
    if statute is None:
        return spelling
    first_word = fold(statute.label).replace("/", " ").split()[0]
    of = "da" if first_word in words("statutes")["feminine"] else "do"
    return f"{spelling}{',' if parts else ''} {of} {statute.label}"


def _ordinal(number: str) -> str:
    """Laws count in ordinals up to the ninth."""
    figure, dash, letter = number.partition("-")
    return f"{dotted(figure)}{'º' if len(figure) == 1 else ''}{dash}{letter}"


def provision_urn(statute: Statute | None, article: str | None, path: Path) -> str | None:
    """Its LexML URN. None unless the statute has one."""
    if statute is None or statute.urn is None:
        return None
    if article is None:
        return statute.urn
    fragments = [f"art{_numbered(article)}"]
    if path.paragraph not in (None, "caput"):
        fragments.append(
            "par1u" if path.paragraph == "único" else f"par{_numbered(path.paragraph or '')}"
        )
    elif any(path):
        fragments.append("cpt")
    if path.inciso:
        numeral, dash, letter = path.inciso.partition("-")
        fragments.append(f"inc{_numbered(f'{roman_value(numeral)}{dash}{letter}')}")
    if path.alinea:
        fragments.append(f"ali{_rank(path.alinea)}")
    if path.item:
        fragments.append(f"ite{_numbered(path.item)}")
    return f"{statute.urn}!{'_'.join(fragments)}"


def _numbered(number: str) -> str:
    """LexML counts letters too: 1-F is 1-6."""
    figure, _, letter = number.partition("-")
    return f"{figure}-{_rank(letter)}" if letter else figure


def _rank(letter: str) -> int:
    return ord(letter.lower()) - ord("a") + 1
