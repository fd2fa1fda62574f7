"""Turn a row of a court's table into a record, whatever its columns are called."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import asdict

from lastro._errors import InputError
from lastro.corpus.headings import find_part, in_citing_order, iso_date, read_decision, spelling
from lastro.corpus.litigants import DecisionWithParties
from lastro.corpus.statutes import read_article
from lastro.documents.decisions.sections import titled
from lastro.facts.references.judges import is_placeholder
from lastro.facts.references.panels import parse_state
from lastro.facts.references.types import Case
from lastro.files.fields import plain_name
from lastro.languages import table
from lastro.law.decisions.records import Decision, Precedent, citable
from lastro.law.statutes.articles import Article
from lastro.results.messages import excerpt
from lastro.text.folding import Folded, fold

UNREAD_DATE = "index.unread_date"
_LONGEST_NUMBER = 160
# CARF's Solr puts the PDF extractor's metadata before the text.
_SOLR_PREFIX = re.compile(r"\AMetadados =>.*?Conteúdo =>\s*", re.DOTALL)
# What a database writes for a date that it lacks.
_NO_DATE = re.compile(r"000[01]-|\d\d/\d\d/000[01]")
_COURT = re.compile(r"(?<![a-z])(stj|stf|carf|tst|tse|tcu)(?![a-z])")


class Columns:
    """Which columns of a court's table give each field of a record, with any that `--map` names."""

    def __init__(self, mapped: Mapping[str, str], court: str | None = None) -> None:
        known: dict[str, list[str]] = table("pt", "records")["columns"]
        self.mapped = {field.lower(): column for field, column in mapped.items()}
        if unknown := [field for field in self.mapped if field not in known]:
            raise InputError("errors.unknown_field", field=unknown[0], known=", ".join(known))
        self.court = court
        self._names = {}
        for field, names in known.items():
            spellings = [field] if field in self.mapped else [field, *names]
            self._names[field] = list(dict.fromkeys(map(plain_name, spellings)))
        # A record does without these, so damage to their columns is no cause to skip it.
        spare = {"registro", "appellant", "appellee"}.difference(mapped)
        needed = (self._names[field] for field in known if field not in spare)
        self.headers = frozenset(name for names in needed for name in names)

    def record(self, row: object, file_name: str) -> Decision | Article:
        """The record or article in a row. Raises InputError with the reason if it has none."""
        if not isinstance(row, Mapping):
            raise InputError("errors.not_an_object")
        cells = _RowCells(row, self._names)
        if (statute := cells.first("statute")) and (number := cells.first("article")):
            return read_article(statute, number, cells.first("text"))
        if fold(cells.first("series")) not in ("", "tema"):
            raise InputError("index.not_a_tema")
        has_a_statement = (
            cells.first("wording")
            or cells.first("tema")
            or cells.has("teseFirmada", "leadingCase", "tese")
        )
        if has_a_statement and (statement := _statement(cells, self.court, file_name)):
            return statement
        return _decision(cells)

    def unread_dates(self, row: Any, record: Decision | Article) -> Iterator[InputError]:
        """A notice for each date that a row gives and its record lacks."""
        if isinstance(record, Article):
            return
        held = {"judged": record.judged, "published": record.published}
        if isinstance(record, Precedent):
            held = {"judged": record.dated}
        for field in (field for field, date in held.items() if not date):
            if written := next(_RowCells(row, self._names).dates(field), None):
                yield InputError(UNREAD_DATE, value=excerpt(written))


def rows_in(value: object) -> list[object]:
    """The rows in a JSON value, which is usually one row itself.

    An export may keep its entries under their numbers, and one of the STJ's espelhos may give a
    tema's thesis too.
    """
    if isinstance(value, dict) and (thesis := value.get("teseJuridica")):
        # The thesis is the decision's own, and is quoted under its number too.
        value = value | {"ementa": f"{value.get('ementa') or ''}\n\n{thesis}".lstrip()}
        number = re.search(r"\d[\d.]*", str(value.get("tema") or ""))
        if not number:
            return [value]
        case = f"{value.get('siglaClasse')} {value.get('numeroProcesso')}"
        return [value, {"numeroTema": number[0], "teseFirmada": thesis, "processo": case}]
    about = value.get("_meta") if isinstance(value, dict) else None
    if not isinstance(value, dict) or not isinstance(about, dict):
        return [value]
    court = f"{about.get('tribunal', '')} {about.get('tipo', '')}"
    listed = (group for name, group in value.items() if name != "_meta" and isinstance(group, dict))
    entries = (entry for group in listed for number, entry in group.items() if number.isdecimal())
    return [{"tribunal": court, **entry} for entry in entries if isinstance(entry, dict)] or [value]


class _RowCells:
    def __init__(self, row: Mapping[Any, Any], names: dict[str, list[str]]) -> None:
        self.row = {plain_name(str(name)): value for name, value in row.items()}
        self._names = names

    def has(self, *columns: str) -> bool:
        return any(plain_name(column) in self.row for column in columns)

    def is_filled(self, *columns: str) -> bool:
        return any(self.row.get(plain_name(column)) for column in columns)

    def all(self, field: str) -> Iterator[str]:
        return (text for _, text in self.by_column(field))

    def by_column(self, field: str) -> Iterator[tuple[str, str]]:
        for name in self._names[field]:
            value = self.row.get(name)
            if isinstance(value, float) and value.is_integer():
                value = int(value)
            parts = value if isinstance(value, list) else [value]
            text = "\n".join(str(part) for part in parts if isinstance(part, str | int))
            if len(text) > 40 or fold(text).strip() not in table("pt", "records")["blanks"]:
                yield name, text

    def first(self, field: str) -> str:
        return next(self.all(field), "").strip()

    def dates(self, field: str) -> Iterator[str]:
        """Its cells that are not blank, with those that are no text, such as an object."""
        yield from (text for text in self.all(field) if not _NO_DATE.match(text))
        for value in filter(None, map(self.row.get, self._names[field])):
            if isinstance(value, dict | float):
                yield str(value)


def _statement(cells: _RowCells, court: str | None, file_name: str) -> Decision | None:
    hints = fold(f"{cells.first('court')} {cells.row.get('id', '')} {file_name}")
    named = _COURT.search(hints)
    court = court or (named[1].upper() if named else None)
    wording = cells.first("wording")
    tema = cells.first("tema")
    # In a table of súmulas, the column `tema` holds the subject.
    if wording and not re.fullmatch(r"(?i:tema\s)?[\d.]+", tema):
        series = "Súmula Vinculante" if "vinculante" in hints else "Súmula"
        number = cells.first("sumula")
    else:
        series, number = "Tema", tema
        # The STJ's table of cases has a column `leadingCase` too.
        is_the_stjs = cells.has("teseFirmada", "tipoPrecedente")
        court = court or ("STJ" if is_the_stjs else "STF" if cells.has("leadingCase") else None)
        wording = wording or "\n\n".join(text.strip() for text in cells.all("thesis"))
        if cells.first("ementa"):  # a decision, which names the tema that it settles
            return None
    number = number if re.search(r"\d", number) else cells.first("number")
    written = f"{series} {number}" if number[:1].isdigit() else number
    found = citable(f"{written}/{court}" if court else written) or citable(written)
    if not found or isinstance(found[0], Case):
        raise InputError("index.no_number")
    judge = cells.first("rapporteur")
    thesis = cells.first("thesis") if cells.is_filled("thesis", "teseFirmada", "tese") else ""
    cases = (case for text in cells.all("leading_case") for case in citable(text[:_LONGEST_NUMBER]))
    return Precedent(
        (found[0].value,),
        rapporteur=judge if series == "Tema" and not is_placeholder(judge) else "",
        status=cells.first("status"),
        ementa=wording,
        topic=cells.first("topic"),
        leading_cases=tuple(case.value for case in cases if series == "Tema"),
        thesis_length=len(thesis.strip()) if series == "Tema" else None,
        dated=iso_date(cells.first("judged")),
    )


def _decision(cells: _RowCells) -> Decision:
    ementa, ruling, text, heading = _texts(cells)
    listed = _listed_numbers(cells, resolution=not ementa and "resolvem" in fold(ruling[:300]))
    ordered = in_citing_order(_one_of_each_scheme(listed, heading))
    if not ordered:
        raise InputError("index.no_number")
    heading = heading or Decision(())
    rapporteur = cells.first("rapporteur")
    decision = Decision(
        numbers=tuple(map(spelling, ordered)),
        rapporteur=heading.rapporteur if is_placeholder(rapporteur) else rapporteur,
        panel=cells.first("panel") or heading.panel,
        judged=iso_date(cells.first("judged")) or heading.judged,
        published=iso_date(cells.first("published")),
        state=parse_state(cells.first("state")) or ordered[0].state or "",
        ementa=ementa or heading.ementa,
        ruling=ruling or heading.ruling,
        text=text,
    )
    appellant, appellee = (" ".join(cells.first(r).split()) for r in ("appellant", "appellee"))
    if not appellant:
        return decision
    return DecisionWithParties(**asdict(decision), appellant=appellant, appellee=appellee)


def _one_of_each_scheme(listed: list[Case], heading: Decision | None) -> list[Case]:
    """The numbers in a row's columns, completed by those that head its text."""

    def detail(case: Case) -> tuple[int, bool]:
        return len(case.chain), bool(case.state)

    cases: dict[str, Case] = {}
    for case in [*listed, *(heading.references if heading else ())]:
        if not isinstance(case, Case):
            continue
        # A number in no known scheme may be a scan's misreading of the table's own.
        if listed and case not in listed and case.scheme in ("acordao", "other"):
            continue
        known = cases.setdefault(case.scheme, case)
        # A heading may add the chain or the state that a column leaves out.
        if known.key == case.key and detail(case) > detail(known):
            cases[case.scheme] = case
    return list(cases.values())


def _texts(cells: _RowCells) -> tuple[str, str, str, Decision | None]:
    """The ementa, the ruling, the whole text, and what the whole text says of itself."""
    ementa = next(cells.all("ementa"), "")
    ruling = next((text for text in cells.all("ruling") if not _as_acordao(text)), "")
    text = _SOLR_PREFIX.sub("", next(cells.all("text"), ""))
    if not text and not ementa and (heading := read_decision(ruling)):
        return "", "", ruling, heading  # A lone `decisao` may be the whole decision.
    heading = read_decision(text) if text else None
    if text and not heading and not ementa and not find_part(Folded(text), "opinion"):
        return text, ruling, "", None
    opinions = (titled(column, cell) for column, cell in cells.by_column("opinion"))
    return ementa, ruling, text or "\n\n".join(opinions), heading


def _as_acordao(written: str, label: str = "Acórdão") -> Case | None:
    written = written.strip()
    if not 0 < len(written) < 40:
        return None
    found = citable(
        f"{label} {written}" if written[0].isdigit() or written[:4] == "CSRF" else written
    )
    return found[0] if found and isinstance(found[0], Case) and found[0].scheme != "class" else None


def _listed_numbers(cells: _RowCells, resolution: bool) -> list[Case]:
    number, class_name = cells.first("case")[:_LONGEST_NUMBER], cells.first("class")
    spellings = [number, f"processo {number}"]
    if number[:1].isdigit() and len(number) < 12:
        spellings = (
            [f"{name.strip()} nº {number}" for name in cells.all("class")] if class_name else []
        )
    found = [*next(filter(None, map(citable, spellings)), ())] if number else []
    label = "Resolução CARF" if resolution else "Acórdão"
    found += filter(None, (_as_acordao(written, label) for written in cells.all("decision")))
    if registro := re.search(r"(\d{4})/?(\d{7})-?(\d)\b", cells.first("registro")):
        found += citable("{}/{}-{}".format(*registro.groups()))
    return [case for case in found if isinstance(case, Case) and case.number.strip("0-./")]
