"""Indexing again: corrected files, files that disagree, failed runs, and older indexes."""

import json
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter

import lastro
from lastro.corpus.building import RecordReader, add_records
from lastro.corpus.contents import Contents, HeldCatalogue, HeldDecisions, HeldStatute
from lastro.corpus.index import Index
from lastro.corpus.tables import Columns
from lastro.documents.document import Document
from tests.fictional import DECISIONS, build_index

WORDS = "A taxa de farol não incide sobre a embarcação de pesca artesanal."
RIGHT = {"processo": "REsp 9100001", "data_julgamento": "14/03/2029", "ementa": WORDS}
WRONG = RIGHT | {"data_julgamento": "15/03/2029"}
OTHER = {"processo": "REsp 9100002", "ementa": "O prático cobra honorário dobrado à noite."}
THIRD = {"processo": "REsp 9100003", "ementa": "O armador responde pelo salário atrasado."}
ARTICLES = [{"norma": "Lei 9.990/2029", "artigo": n, "texto": f"Art. {n}. Cais."} for n in (1, 2)]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def index(name, *rows, into="j.db"):
    """With no rows, the file is read as it is."""
    path = Path(name)
    if rows:
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join(map(json.dumps, rows)))
    return add_records(Path(into), RecordReader([path], Columns({})))


def held():
    own = Index("j.db")
    return sorted((record.label, record.judged) for record in map(own.record, own.digests()))


def result(details):
    row = {"claim": WORDS, "citation": WORDS, "source": f"REsp 9.100.001, {details}"}
    return next(iter(lastro.check_many([row], index="j.db")))


def test_a_corrected_file_leaves_what_it_would_have_made_alone():
    index("a.jsonl", OTHER, *ARTICLES, WRONG, THIRD)
    tally = index("a.jsonl", OTHER, ARTICLES[0], RIGHT)
    assert (tally.added, tally.already_there, tally.removed, tally.in_the_index) == (1, 2, 3, 3)
    assert result("julgado em 14/3/2029").verdict == "supported"
    assert result("julgado em 15/3/2029").verdict == "unsupported"
    index("a.jsonl", into="fresh.db")
    corrected, fresh = Index("j.db"), Index("fresh.db")
    assert (corrected.digest, corrected.contents()) == (fresh.digest, fresh.contents())
    assert list(corrected.may_hold(Document(THIRD["ementa"]))) == []


def test_the_same_file_again_writes_nothing():
    index("a.jsonl", OTHER, *ARTICLES, RIGHT)
    before = Path("j.db").read_bytes()
    assert index("a.jsonl").already_there == 4
    assert Path("j.db").read_bytes() == before


def test_a_removed_records_words_lead_to_no_later_record():
    index("a.jsonl", RIGHT, THIRD)
    index("a.jsonl", RIGHT)
    index("b.jsonl", OTHER)
    assert list(Index("j.db").may_hold(Document(THIRD["ementa"]))) == []


def test_a_corrected_number_replaces_the_wrong_one():
    index("a.jsonl", RIGHT | {"processo": "REsp 9100007"})
    index("a.jsonl", RIGHT)
    assert held() == [("REsp 9.100.001", "2029-03-14")]


@pytest.mark.parametrize("way", ["absolute", "link", "moved"])
def test_the_same_file_by_another_path(tmp_path, way):
    index("old/a.jsonl", WRONG, OTHER)
    if way == "link":
        Path("link.jsonl").symlink_to("old/a.jsonl")
    elif way == "moved":
        Path("old").rename("new")
    paths = {"absolute": tmp_path / "old/../old/a.jsonl", "link": "link.jsonl"}
    index(paths.get(way, "new/a.jsonl"), RIGHT)
    assert held() == [("REsp 9.100.001", "2029-03-14")]


def test_two_files_of_one_name_are_two():
    index("2028/a.jsonl", WRONG, OTHER)
    index("2029/a.jsonl", RIGHT)
    assert len(held()) == 3


def test_another_download_under_the_same_path_adds():
    index("a.jsonl", OTHER, THIRD)
    index("a.jsonl", WRONG)
    index("a.jsonl", RIGHT)
    assert [judged for _, judged in held()] == ["2029-03-14", "", ""]


def test_a_record_stays_while_another_file_gives_it():
    index("a.jsonl", RIGHT, OTHER)
    index("b.jsonl", OTHER)
    assert index("a.jsonl", RIGHT).removed == 0


def test_a_file_that_is_cut_short_removes_only_what_it_corrects():
    Path("a.json").write_text(json.dumps([WRONG, OTHER], indent=1))
    index("a.json")
    Path("a.json").write_text(json.dumps([RIGHT], indent=1).removesuffix("]"))
    assert index("a.json").skipped == {"errors.cut_short": 1}
    assert held() == [("REsp 9.100.001", "2029-03-14"), ("REsp 9.100.002", "")]


def test_one_sheet_removes_nothing_of_another():
    with xlsxwriter.Workbook("a.xlsx") as book:
        for name, row in (("A", OTHER), ("B", THIRD)):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, list(row))
            sheet.write_row(1, 0, list(row.values()))
    assert [index(f"a.xlsx{own}").in_the_index for own in ("", "#A", "#B", "")] == [2] * 4


@pytest.mark.parametrize(
    ("column", "values", "said"),
    [
        ("publicacao", ["21/03/2029", "22/03/2029"], "DJe de {}"),
        ("publicacao", ["21/03/2029", "22/03/2029"], "Rel. Min. Fulana Exemplar, {}"),
        ("relator", ["Fulana Exemplar", "Sicrano Modelo"], "Rel. Min. {}"),
        ("turma", ["Primeira Turma", "Segunda Turma"], "{}"),
    ],
)
def test_records_that_disagree_confirm_neither(column, values, said):
    for number, value in enumerate(values):
        index(f"{number}.jsonl", RIGHT | {column: value})
    for found in (result(said.format(value)) for value in values):
        assert found.verdict == "unverified"
        assert "records of this decision disagree" in found.findings[0].message
    assert result("julgado em 14/3/2029").verdict == "supported"


@pytest.mark.parametrize(
    ("ementa", "verdict"),
    [(WORDS, "unverified"), (WORDS.upper(), "unverified"), ("", "unverified"),
     (THIRD["ementa"], "supported")],
)  # fmt: skip
def test_two_dates_of_judgment_confirm_neither_unless_of_two_decisions(ementa, verdict):
    index("a.jsonl", RIGHT)
    index("b.jsonl", WRONG | {"ementa": ementa})
    assert result("julgado em 14/3/2029").verdict == verdict
    # Of two decisions, the later one does not have the quote.
    other = "unsupported" if verdict == "supported" else "unverified"
    assert result("julgado em 15/3/2029").verdict == other


def test_a_first_run_that_fails_or_is_stopped_leaves_nothing():
    def stopped(records):
        yield next(records)
        assert not Path("new/j.db").exists()
        raise KeyboardInterrupt

    assert index("a.jsonl", {"ementa": "Sem número."}, into="new/j.db").in_the_index == 0
    Path("a.jsonl").write_text(json.dumps(RIGHT))
    with pytest.raises(KeyboardInterrupt):
        add_records(Path("new/j.db"), RecordReader([Path("a.jsonl")], Columns({})), stopped)
    assert list(Path().iterdir()) == [Path("a.jsonl")]


def as_version_1(path, script=""):
    with closing(sqlite3.connect(path)) as connection:
        drops = (f"DROP TABLE {own};" for own in ("articles", "files", "origins", "description"))
        connection.executescript(
            f"{''.join(drops)} DROP INDEX keys_by_record; PRAGMA user_version = 1; {script}"
        )


def test_an_empty_index_is_refused_and_can_be_filled(lastro_command, write_rows):
    index("a.jsonl", RIGHT)
    as_version_1("j.db", "DELETE FROM records; DELETE FROM keys;")
    rows = write_rows({"claim": WORDS, "source": "REsp 9.100.001"})
    done = lastro_command("check", rows, "--index", "j.db")
    assert (done.returncode, "this index is empty" in done.stderr) == (2, True)
    assert index("a.jsonl").in_the_index == 1


def test_version_1_is_changed_only_by_a_run_that_reads_a_record():
    index("a.jsonl", WRONG, OTHER)
    as_version_1("j.db")
    before = Path("j.db").read_bytes()
    assert Index("j.db").contents() == Contents((HeldDecisions("STJ", 2, None),))
    index("b.jsonl", {"ementa": "Sem número."})
    assert Path("j.db").read_bytes() == before
    assert index("a.jsonl").already_there == 2
    assert index("a.jsonl", RIGHT, OTHER).removed == 1


def test_contents(tmp_path):
    local = [{"processo": f"0001234-56.2029.8.{region}.0100"} for region in (26, 21)]
    sumula = {"id": "stj-7", "numero": 7, "enunciado": WORDS, "data": "02/01/2029"}
    contents = Index(build_index(tmp_path, [*DECISIONS, *local, sumula, *ARTICLES])).contents()
    today = str(date.today())
    assert contents == Contents(
        tuple(
            HeldDecisions(court, count, today)
            for court, count in {"CARF": 2, "STJ": 2, "TJRS": 1, "TJSP": 1}.items()
        ),
        (
            HeldCatalogue("Súmula", "STF", 1, 991, None, today),
            HeldCatalogue("Súmula", "STJ", 2, 991, "2029-01-02", today),
            HeldCatalogue("Tema", "STJ", 1, 9001, None, today),
        ),
        (HeldStatute("Lei 9.990/2029", 2, today),),
    )


def test_records_that_disagree_grade_neither_value(command):
    for number, name in enumerate(("Fulana Exemplar", "Sicrano Modelo")):
        index(f"{number}.jsonl", RIGHT | {"relator": name})
    Path("fields.csv").write_text("source,relator\nREsp 9.100.001,Fulana Exemplar\n")
    graded = json.loads(command("grade", "fields.csv", "--index", "j.db", "--json").splitlines()[0])
    assert (graded["outcome"], graded["reasons"]) == ("undecided", ["records_disagree"])
