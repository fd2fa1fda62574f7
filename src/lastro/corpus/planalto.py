"""Read a statute from its page at Planalto, where former wording is struck through."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lastro.files.documents.html import read_html
from lastro.law.statutes.articles import Article, read_statute, serial
from lastro.law.statutes.parts import LAPSED, without_notes
from lastro.text.folding import fold

# Private-use characters keep the struck text apart while the page is turned into lines.
_STRIKES, _ENDS = "\ue010", "\ue011"
_STRUCK = re.compile(f"{_STRIKES}([^{_ENDS}]*){_ENDS}")
_ARTICLE = re.compile(
    r"Art\s?\.?\s?(\d\.\d{3}|\d+)\s?[º°o]?\.?(?:(?:\s?-|(?<=\d))([A-Z])\b(?! [a-zà-ú]))?"
)
_LABEL = re.compile(rf"{_ARTICLE.pattern}|§ ?\d+ ?[º°o]?|Parágrafo único|[IVXLC]+ ?[-–]|[a-z]\)")
_REVOKED = re.compile(r"\(\s*Revogad[^()]*\)", re.IGNORECASE)
_TRANSITIONAL = "ato das disposicoes constitucionais transitorias"
# In lines: where the page names its publisher and its statute.
_HEAD = 12
# An article that skips more numbers than this is another statute's, which this one amends.
_LONGEST_GAP = 100


@dataclass
class _Wordings:
    current: list[str] = field(default_factory=list)
    former: list[str] = field(default_factory=list)
    # The last note of revocation, and whether any words are in force.
    revoked: str = ""
    is_live: bool = False

    def text(self, number: str) -> str:
        """Empty if all of it is struck, and no note says that it was revoked."""
        if self.current and _ARTICLE.match(self.current[0]):
            return "\n\n".join(self.current)
        return f"Art. {number} {self.revoked}" if self.revoked and not self.is_live else ""

    def add(self, line: str, live: str) -> None:
        """`live` is the line less what is struck."""
        label, words = _LABEL.match(line), without_notes(live).replace(LAPSED, "").strip(" .;,-")
        is_live = len(words) > (label.end() if label else 0) or (bool(label) and live == line)
        notes = [] if is_live or LAPSED in line else _REVOKED.findall(line)
        if notes:
            self.revoked = notes[-1]
        self.is_live |= is_live
        if _ARTICLE.match(line) and (is_live or notes):
            self.current = []  # What stood before it was of an earlier wording.
        if is_live:
            # A part that was revoked and then written anew is in force.
            stub = f"{label[0]} (Revogad" if label else None
            self.current = [kept for kept in self.current if not (stub and kept.startswith(stub))]
            self.current.append(live)
        elif live != line:
            self.former.append(without_notes(line).strip())
            if label and notes:
                self.current.append(f"{label[0]} {notes[-1]}")


def read_planalto(markup: str) -> list[Article]:
    """The articles of a statute's page at Planalto. Empty for any other page."""
    if "Presid" not in markup:
        return []
    lines = list(paragraphs(markup))
    head = [line for line, _ in lines[:_HEAD]]
    titles = (read_statute(line) for line in head if line.split()[0].isupper())
    statute = next((title.label for title in titles if title and title.number), None)
    if not statute or "presidencia da republica" not in fold(" ".join(head)):
        return []
    found: dict[tuple[str, str], _Wordings] = {}
    last, wordings = 0, None
    for line, live in lines:
        opening = _ARTICLE.match(line)
        if last and fold(line) == _TRANSITIONAL:
            statute, last, wordings = "ADCT", 0, None
        elif opening:
            number = serial(opening[1])
            if number == 1 and last == 2:  # The decree that enacts a code has come to its end.
                found, last = {}, 0
            if last <= number <= last + _LONGEST_GAP:
                name = "-".join(filter(None, (str(number), opening[2])))
                last, wordings = number, found.setdefault((statute, name), _Wordings())
        if wordings and not _is_a_heading(line):
            wordings.add(line, live)
    return [
        Article(statute, number, text, "\n\n".join(versions.former))
        for (statute, number), versions in found.items()
        if (text := versions.text(number))
    ]


def paragraphs(markup: str) -> Iterator[tuple[str, str]]:
    """Each paragraph twice: whole, and without what is struck through."""
    page = read_html(markup.replace(_STRIKES, "").replace(_ENDS, ""), (_STRIKES, _ENDS))
    for marked in page.text.split("\n"):
        line, live = (" ".join(_STRUCK.sub(kept, marked).split()) for kept in (r"\1", ""))
        if line := line.strip(_STRIKES + _ENDS):
            yield line, live.strip(_STRIKES + _ENDS)


def _is_a_heading(line: str) -> bool:
    """A title, a chapter's name or a crime's, which ends in no stop."""
    words = without_notes(line).strip()
    return (
        bool(words) and not _LABEL.match(line) and words[0].isupper() and words[-1] not in '.;:,"”)'
    )
