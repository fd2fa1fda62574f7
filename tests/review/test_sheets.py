import re
import shutil
import subprocess
import zipfile

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from lastro.files.labels.history import LabelEntry
from lastro.files.labels.store import LabelStore
from lastro.files.runs import RunReader
from tests.review.runs import claim, claims, command, make_run

PROCESS = "00012345620248260100"
AWKWARD = [
    "=1+1",
    "+SUM(A1)",
    "@cmd",
    PROCESS,
    "1E5",
    "http://site.example",
    "<r><t>&</r>",
    "{=A1}",
]


def grids(path):
    book = CalamineWorkbook.from_path(path)
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def export(folder, *options, name="out.xlsx"):
    done = command("review", folder, "--export", folder.parent / name, *options)
    assert done.exit_code == 0, done.output
    return folder.parent / name


def fill(path, cells, reviewer="Ana", arrange=lambda rows: rows, name="back.xlsx"):
    """As a reviewer would save it. `cells` is item -> column -> what is typed there."""
    (first, start), (second, (header, *rows)) = grids(path).items()
    start[0][1] = reviewer
    for row in rows:
        for column, typed in cells.get(row[0], {}).items():
            row[header.index(column)] = typed
    with xlsxwriter.Workbook(path.parent / name, {"strings_to_formulas": False}) as book:
        for sheet, content in (first, start), (second, arrange([header, *rows])):
            written = book.add_worksheet(sheet)
            for number, row in enumerate(content):
                written.write_row(number, 0, row)
    return path.parent / name


def take_in(folder, *files, options=()):
    return command("review", folder, *(p for file in files for p in ("--import", file)), *options)


def store_of(folder):
    return LabelStore(RunReader(folder))


def said(folder):
    given = store_of(folder).labels().given
    return {(key, name): entry.label for key in given for name, entry in given[key].items()}


@pytest.fixture
def folder(tmp_path):
    return make_run(tmp_path / "run", claims(2, 2))


def test_no_cell_is_a_formula_a_number_or_a_link_and_labels_have_drop_downs(tmp_path):
    rows = [{"id": text, "gold": text, "answer": text} for text in AWKWARD]
    path = export(make_run(tmp_path / "run", rows, "grade"))
    header, *cells = grids(path)["Items"]
    assert {row[header.index("Answer")].strip() for row in cells} == set(AWKWARD)
    xml = zipfile.ZipFile(path).read("xl/worksheets/sheet2.xml").decode()
    assert not re.search("<f[ >]|<hyperlink", xml)
    assert xml.count("correct,wrong,partly correct,abstained,cannot tell") == len(AWKWARD)


def test_a_text_too_long_for_a_cell_says_that_it_was_cut(tmp_path):
    path = export(make_run(tmp_path / "run", [{"gold": "a", "answer": "😀 " * 12_000}], "grade"))
    assert grids(path)["Items"][1][1].endswith("[…]")


def test_a_blind_sheet_holds_no_verdict_and_an_export_overwrites_nothing(folder):
    path = export(folder)
    assert "upported" not in str(grids(path)["Items"])
    assert "unsupported" in str(grids(export(folder, "--unblind", name="open.xlsx"))["Items"])
    assert "may hold someone's labels" in command("review", folder, "--export", path).stderr
    assert "can only grow" in command("review", folder, "--seed", 9).stderr


@pytest.mark.parametrize(
    "arrange",
    [
        lambda rows: rows,
        lambda rows: rows[::-1],
        lambda rows: [["My labels"], [], *(["", *row[::-1]] for row in rows), [], rows[0][::-1]],
        lambda rows: [[name.upper() for name in rows[0]], *rows[1:], rows[1]],
    ],
)
def test_labels_come_back_however_they_are_typed_and_arranged(folder, arrange):
    cells = {
        "r0#1": {"Label": " SUPPORTED "},
        "r1#1": {"Label": "Nao sei dizer", "Note": 12},
        "w0#1": {"Label": "Sem Lastro", "Is the citation in the source?": "Sim", "Note": "=é 20"},
    }
    done = take_in(folder, fill(export(folder), cells, arrange=arrange))
    assert "Labels taken in: 3" in done.stdout, done.output
    given = {key: own["Ana"] for key, own in store_of(folder).labels().given.items()}
    assert {key: (e.label, e.relations, e.note, e.origin) for key, e in given.items()} == {
        "r0#1": ("supported", {}, "", "sheet"),
        "r1#1": ("unsure", {}, "12", "sheet"),
        "w0#1": ("unsupported", {"citation_source": "holds"}, "=é 20", "sheet"),
    }


def test_importing_twice_doubles_nothing_and_undoes_no_later_work(folder):
    sent = export(folder, "--lang", "pt")
    back = fill(sent, {"r0#1": {"Rótulo": "sustentada"}})
    take_in(folder, back, back)
    store = store_of(folder)
    later = LabelEntry(reviewer="Ana", key="r0#1", hash=store.items["r0#1"].hash, label="unsure")
    store.history.append([later])
    assert "taken in: 0; already there: 1" in take_in(folder, back).stdout
    assert (len(store.history.read()[0]), said(folder)) == (2, {("r0#1", "Ana"): "unsure"})
    take_in(folder, fill(sent, {"r0#1": {"Rótulo": "abstained"}}))
    assert said(folder) == {("r0#1", "Ana"): "abstained"}


@pytest.mark.parametrize(
    ("cells", "told"),
    [
        ({"Label": "suported"}, "“suported” in the column “Label” is none of: supported,"),
        ({"Label": 1}, "is none of"),
        ({"Label": "partly correct"}, "is none of"),
        ({"Label": "yes", "Is the claim in the source?": "perhaps"}, "none of: yes, no"),
        ({"Label": "yes", "Code": ""}, "“Code” was changed"),
    ],
)
def test_a_bad_cell_is_told_by_sheet_and_row_and_nothing_is_imported(folder, cells, told):
    sent = export(folder)
    good = fill(sent, {"r0#1": {"Label": "yes"}}, "Bia", name="good.xlsx")
    done = take_in(folder, good, fill(sent, {"r0#1": {"Label": "yes"}, "w1#1": cells}))
    row = [row[0] for row in grids(sent)["Items"]].index("w1#1") + 1
    assert done.exit_code == 2
    assert f"back.xlsx, sheet “Items”, row {row}: " in done.stderr
    assert told in done.stderr
    assert said(folder) == {}


def test_a_note_with_no_label_is_kept_and_counts_as_no_label(folder):
    sent = export(folder)
    done = take_in(folder, fill(sent, {"r0#1": {"Note": "Ask Bia."}}))
    assert (done.exit_code, said(folder)) == (0, {})
    assert store_of(folder).labels().latest("r0#1")["Ana"].note == "Ask Bia."
    take_in(folder, fill(sent, {"r0#1": {"Label": "yes"}}))
    assert store_of(folder).labels().given["r0#1"]["Ana"].note == "Ask Bia."


def test_the_last_pass_by_sheet_asks_for_a_disputed_relation_until_it_is_answered(folder):
    sent, relation = export(folder), "Is the claim in the source?"
    for name, answer in ("Ana", "yes"), ("Bia", "no"):
        take_in(folder, fill(sent, {"w0#1": {"Label": "no", relation: answer}}, name))
    last = export(folder, "--settle", name="last.xlsx")
    assert f"answer it too: “{relation}”" in str(grids(last)["Items"][1])
    assert "--settle: 1" in take_in(folder, fill(last, {"w0#1": {"Label": "no"}})).stdout
    both = fill(last, {"w0#1": {"Label": "no", relation: "no"}})
    assert "--settle: 0" in take_in(folder, both).stdout


def test_a_sheet_needs_a_name_its_own_run_and_one_label_an_item(folder, tmp_path):
    sent = export(folder)
    nameless = fill(sent, {"r0#1": {"Label": "yes"}}, reviewer="")
    assert "“Your name” is empty" in take_in(folder, nameless).stderr
    other = make_run(tmp_path / "other", [claim("r0", "It opened 40 stores.")])
    assert "right folder" in take_in(other, nameless, options=("--reviewer", "Bia")).stderr
    second = fill(sent, {"r0#1": {"Label": "no"}}, name="second.xlsx")
    assert "otherwise in" in take_in(folder, nameless, second, options=("--reviewer", "B")).stderr
    assert take_in(folder, folder / "summary.json").exit_code == 2
    assert said(folder) == said(other) == {}
    take_in(folder, nameless, options=("--reviewer", "Bia"))
    assert said(folder) == {("r0#1", "Bia"): "supported"}


def test_labels_of_items_that_changed_meanwhile_are_kept_and_not_counted(folder):
    back = fill(export(folder), {key: {"Label": "yes"} for key in ("r0#1", "r1#1", "w0#1")})
    make_run(folder, [*claims(1, 0), claim("r1", "It opened 40 stores.")], "check", "--overwrite")
    assert "left the run: 2" in take_in(folder, back).stdout
    assert said(folder) == {("r0#1", "Ana"): "supported"}


def test_the_last_pass_can_be_a_spreadsheet(folder):
    sent = export(folder)
    for name, label in ("Ana", "yes"), ("Bia", "no"):
        take_in(folder, fill(sent, {"r0#1": {"Label": "yes"}, "w0#1": {"Label": label}}, name))
    last = export(folder, "--settle", name="last.xlsx")
    (_, row) = grids(last)["Items"]
    assert "Ana: supported\nBia: unsupported" in row
    done = take_in(folder, fill(last, {"w0#1": {"Label": "no"}}, "Caio"))
    assert "disagree: 1. Still to settle with --settle: 0" in done.stdout
    assert store_of(folder).labels().reviewers == ["Ana", "Bia"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_sheet_saved_by_libreoffice_keeps_its_text_and_its_labels(tmp_path):
    rows = [{"id": n, "gold": text, "answer": text} for n, text in enumerate(AWKWARD)]
    folder = make_run(tmp_path / "run", rows, "grade")
    sent = export(folder)
    back = fill(sent, {"3#1": {"Label": "Correta"}, "3": {"Label": "Correta"}})
    profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "saved", sent, back]
    subprocess.run(["soffice", profile, *convert], check=True, capture_output=True)
    assert grids(tmp_path / "saved/out.xlsx")["Items"] == grids(sent)["Items"]
    take_in(folder, tmp_path / "saved/back.xlsx")
    assert list(said(folder).values()) == ["correct"]
