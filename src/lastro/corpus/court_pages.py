"""Read the pages where courts publish súmulas and temas, as rows of a table.

Each reader gives no rows for a page of another kind. It raises InputError for one of its own kind
that it cannot read whole, as a guess would become the court's wording.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from lastro._errors import InputError
from lastro.corpus.headings import own_numbers
from lastro.corpus.planalto import paragraphs
from lastro.files.documents.html import read_html
from lastro.files.fields import plain_name

Row = dict[str, str]

# The STF's columns, and the names that the reader of tables knows them by.
_STF_COLUMNS = {
    "Tema": "numero_tema",
    "Leading Case": "leading_case",
    "Relator": "relator",
    "Título": "titulo",
    "Descrição": "descricao",
    "Data do Julgamento": "data_julgamento",
    "Situação do Tema": "situacao",
    "Tese": "tese",
}
_STF_TITLE = re.compile(r"Súmula (Vinculante )?(\d+)(?: ?\(([^()]+)\))?")
_STF_NOTE = re.compile(r"\s*\((alterada|cancelada|revogada|superada)\)\.?$", re.IGNORECASE)
_STF_DATE = re.compile(r"Data de publicação do enunciado:\D{0,40}(\d+)º?-(\d+)-(\d{4})")

_CARF_TITLE = re.compile(r"Súmula CARF n[.º°o ]{1,4}(\d+)\b[\s:.–-]*", re.IGNORECASE)
_HEADING_LINES = 20
_CARF_WITHDRAWN = re.compile(r"(?:^|\()\s*(?:súmula )?(revogada|cancelada)\b", re.IGNORECASE)
# What is said of a súmula, and is not its wording.
_CARF_NOTE = re.compile(
    r"\((?:súmula )?(?:vinculante|revogada|cancelada|revisada|aprovada)\b[^()]*\)\.?"
    r"|^(?:súmula )?(?:revogada|cancelada|revisada|aprovada)\b.*",
    re.IGNORECASE,
)
_CARF_END = re.compile(r"(?:acórdãos? )?(?:precedentes?|paradigmas?)\b|redação anterior", re.I)

_STJ_TITLE = re.compile(r"(?:\bl\s+)?SÚMULA\s+(\d+)\s+(?:\(SÚMULA\s+(\w+)\)\s+)?VEJA\s+MAIS")
_STJ_CREDIT = re.compile(r"\([^()]{0,60}?,\s+julgad[oa]\s+em\s+(\d+/\d+/\d{4})")
_STJ_FOOTER = re.compile(r"scon\.stj\.jus\.br/\S*(?:\s+\d+\b)?")
# A list with more unreadable entries than this has changed its shape.
MOST_UNREAD = 0.02


class ListedSumula(NamedTuple):
    """An entry of the STF's list: its page's relative address, and what the list says of it."""

    link: str
    number: int
    status: str


def rows_of_page(markup: str) -> list[Row]:
    """A row for each entry of the STF's table of temas, one of its súmulas, or CARF's súmulas."""
    if "Leading Case" in markup and (rows := _stf_temas(markup)):
        return rows
    if "parCOM" in markup and (rows := _stf_sumula(markup)):
        return rows
    return _carf_sumulas(markup) if "CARF" in markup else []


def listed_sumulas(markup: str) -> list[ListedSumula]:
    """The entries of the STF's list of súmulas."""
    listed = []
    for link in LexborHTMLParser(markup).css(".sumula-item a[href]"):
        if not (title := _STF_TITLE.fullmatch(_plain(link.text()))):
            raise InputError("index.other_shape")
        listed.append(ListedSumula(link.attributes["href"] or "", int(title[2]), title[3] or ""))
    return listed


def may_be_the_booklet(text: str) -> bool:
    """Whether a text has a title or a credit like those in the STJ's PDF of súmulas."""
    return bool(_STJ_TITLE.search(text) or re.search(r"\(SÚMULA \d+, [A-ZÇÃ ]+, julgad", text))


def rows_of_booklet(text: str) -> list[Row]:
    """The STJ's súmulas, from the text of its PDF. Notes and former wordings follow the credit."""
    _, *parts = _STJ_TITLE.split(re.sub(r"(?<=\w-)\s*\n\s*", "", _STJ_FOOTER.sub(" ", text)))
    rows = []
    for number, status, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if (credit := _STJ_CREDIT.search(body)) and (wording := _plain(body[: credit.start()])):
            rows.append(_sumula("STJ", number, wording, status or "", credit[1]))
    return _nearly_all(rows, len(parts) // 3)


def _stf_temas(markup: str) -> list[Row]:
    page = read_html(markup)
    wanted = {plain_name(title): name for title, name in _STF_COLUMNS.items()}
    for grid in page.grids:
        header, *body = grid.rows
        names = {cell.column: wanted.get(plain_name(_plain(cell.text))) for cell in header}
        if not {"numero_tema", "leading_case"} <= set(names.values()):
            continue
        if not set(wanted.values()) <= set(names.values()):
            raise InputError("index.other_shape")
        rows = [
            {
                name: _plain(page.text[cell.start : cell.end])
                for cell in cells
                if (name := names.get(cell.column))
            }
            for cells in body
        ]
        numbered = (row for row in rows if row.get("numero_tema", "").isdecimal())
        return _nearly_all(
            [
                row | {"tribunal": "STF", "numero_tema": row["numero_tema"].lstrip("0")}
                for row in numbered
            ],
            len(rows),
        )
    return []


def _stf_sumula(markup: str) -> list[Row]:
    tree = LexborHTMLParser(markup)
    heading, body, *_ = [*tree.css("div.titulo, div.parCOM"), None, None]
    title = _STF_TITLE.fullmatch(_plain(heading.text())) if heading else None
    if not (heading and title):
        return []
    is_its_own = body and body.attributes["class"] == "parCOM"
    wording = _plain(read_html(body.html or "").text) if body and is_its_own else ""
    note = _STF_NOTE.search(wording)
    if not (wording := wording[: note.start()] if note else wording):
        raise InputError("index.other_shape")
    day = _STF_DATE.search(_plain(tree.text()))
    court, status = "STF vinculante" if title[1] else "STF", title[3] or (note[1] if note else "")
    return [_sumula(court, title[2], wording, status, "/".join(day.groups()) if day else "")]


def _carf_sumulas(markup: str) -> list[Row]:
    entries: dict[str, list[tuple[str, str]]] = {}
    lines: list[tuple[str, str]] = []
    for at, (line, live) in enumerate(paragraphs(markup)):
        if at < _HEADING_LINES and not entries and own_numbers(line):
            return []  # It is a decision, which transcribes some.
        if title := _CARF_TITLE.match(line):
            lines = entries.setdefault(title[1], [])
            line, live = line[title.end() :], _CARF_TITLE.sub("", live, count=1)
        if line:
            lines.append((line, live))
    rows = [row for number, body in entries.items() if (row := _carf_sumula(number, body))]
    # Another page may quote a few, but only the list gives the precedents of each.
    ended = sum(any(_CARF_END.match(line) for line, _ in body) for body in entries.values())
    return _nearly_all(rows, len(entries)) if ended > max(1, len(entries) / 2) else []


def _carf_sumula(number: str, lines: list[tuple[str, str]]) -> Row | None:
    end = next((at for at, (line, _) in enumerate(lines) if _CARF_END.match(line)), None)
    worded = [pair for pair in lines[:end] if _CARF_NOTE.sub("", pair[0]).strip()]
    # With nothing to end it, what follows its first paragraph may be the site's own text.
    worded = worded[:1] if end is None else worded
    whole, live = (
        "\n\n".join(filter(None, (_CARF_NOTE.sub("", pair[at]).strip() for pair in worded)))
        for at in (0, 1)
    )
    notes = (found[1] for line, _ in lines if (found := _CARF_WITHDRAWN.search(line)))
    status = next(notes, "" if live else "revogada")
    return _sumula("CARF", number, live or whole, status, "") if whole else None


def _sumula(court: str, number: str, wording: str, status: str, day: str) -> Row:
    return {
        "tribunal": court,
        "sumula": number,
        "enunciado": wording,
        "situacao": status.lower(),
        "data": day,
    }


def _nearly_all(rows: list[Row], count: int) -> list[Row]:
    if len(rows) < (1 - MOST_UNREAD) * count:
        raise InputError("index.other_shape")
    return rows


def _plain(text: str) -> str:
    """On one line. The STF encodes some cells twice, and puts a zero-width space inside words."""
    for encoding in ("cp1252", "latin-1"):
        with suppress(UnicodeError):
            text = text.encode(encoding).decode()
    return " ".join(text.replace("\u200b", "").split())
