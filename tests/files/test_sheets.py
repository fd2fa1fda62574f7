import io
import zipfile
from datetime import date, datetime

import pytest
import xlsxwriter

from lastro import InputError
from lastro.files.claims import CLAIM_HEADERS
from lastro.files.column_map import ColumnMap
from lastro.files.fields import headers_for
from lastro.files.inputs import Input
from lastro.files.records import read_records
from lastro.files.rows import parse_rows

TABLE = [["ID", "Afirmação", "Fonte"], [1, "Subiu.", "a.txt"], [2, "Caiu.", "a.txt"]]
ROWS = [dict(zip(TABLE[0], row, strict=True)) for row in TABLE[1:]]


def workbook(path, **sheets):
    """A cell is a value, or a value and its number format."""
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for r, row in enumerate(rows):
                for c, cell in enumerate(row):
                    value, code = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.write(r, c, value, book.add_format({"num_format": code}))
            if name == "hidden":
                sheet.hide()
    return path


def ods(path, rows):
    spaces = ("office", "table", "text")
    declared = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in spaces
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest/>")
        package.writestr(
            "content.xml",
            f"<office:document-content {declared}><office:body><office:spreadsheet>"
            f'<table:table table:name="Folha">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def ods_row(*cells, repeated=1):
    opening = f'<table:table-row table:number-rows-repeated="{repeated}">'
    return f"{opening}{''.join(cells)}</table:table-row>"


def ods_cell(text="", kind="string", more=""):
    typed = f'office:value-type="{kind}"' if text else ""
    return f"<table:table-cell {typed} {more}><text:p>{text}</text:p></table:table-cell>"


def values(path, headers=CLAIM_HEADERS, mapped=(), **options):
    file = Input(path, ColumnMap.parse(mapped))
    return [record.value for record in read_records(file, headers, **options)]


@pytest.mark.parametrize(
    "sheets",
    [
        {"a": TABLE},
        {"a": [["Fonte:", "STJ"], [], *([None, None, *row] for row in [TABLE[0], [], *TABLE[1:]])]},
        {"cover": [["Legenda"], ["Fonte", "o arquivo"]], "empty": [], "data": TABLE},
        {"first": TABLE[:2], "second": [TABLE[0], TABLE[2]]},
        {"a": TABLE, "hidden": TABLE},
    ],
)
def test_workbooks_as_people_lay_them_out_read_alike(tmp_path, sheets):
    assert values(workbook(tmp_path / "a.XLSX", **sheets)) == ROWS


def test_sheets_that_differ_must_be_named(tmp_path):
    workbook(tmp_path / "a.xlsx", Outra=[["claim", "context"], ["x", "y"]], Certa=TABLE)
    with pytest.raises(InputError, match=r"Outra, Certa\. .*a\.xlsx#Outra"):
        values(tmp_path / "a.xlsx")
    assert values(tmp_path / "a.xlsx#certa") == ROWS
    assert Input(tmp_path / "a.xlsx#Certa").digest != Input(tmp_path / "a.xlsx#Outra").digest
    with pytest.raises(InputError, match=r"no sheet “B”\. The sheets are: Outra, Certa"):
        values(tmp_path / "a.xlsx#B")


def test_an_error_names_its_sheet_and_row(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Um=TABLE, Dois=[[], *TABLE])
    rows = list(parse_rows(read_records(Input(path), CLAIM_HEADERS), lambda *_: None, "a.xlsx"))
    told = "a.xlsx, sheet “Dois”, row 3: the id “1” is already used in the sheet “Um”"
    assert str(rows[2].error).startswith(told)


def test_a_cell_merged_down_serves_each_of_its_rows(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("A1:C1", "Título")
        sheet.merge_range("C3:C5", "a.txt")
        for number, row in enumerate([*TABLE, [], [3, "Só.", None]], 1):
            sheet.write_row(number, 0, row[:3] if number == 1 else row[:2])
    last = {"ID": 3, "Afirmação": "Só.", "Fonte": ""}
    assert values(tmp_path / "a.xlsx") == [*ROWS, last]


@pytest.mark.parametrize(
    ("cell", "read"),
    [
        (12, 12),
        (1.234, 1.234),
        (0.1 + 0.2, 0.3),
        (True, True),
        ("1.234", "1.234"),
        ((0.07, "0%"), "7%"),
        ((0.12345, "#,##0.0%;[Red]-0.0%"), "12.3450%"),
        ((12, '0"%"'), 12),
        ((1500.5, '"R$" #,##0.00'), 1500.5),
        ((date(2019, 7, 3), "dd/mm/yyyy"), "2019-07-03"),
        ((date(2019, 7, 3), "mm-dd-yy"), "2019-07-03"),
        ((date(2019, 7, 1), "[$-416]mmm/yy"), "Jul 2019"),
        ((datetime(2019, 7, 3, 14, 30), "d/m/yy hh:mm"), "2019-07-03 14:30:00"),
        ((42, "00000"), "00042"),
        ((12, "00.00"), 12),
        ((1234567890, r"000\.000\.000\-00"), "012.345.678-90"),
        (2e16, 2 * 10**16),
    ],
)
def test_a_cell_keeps_its_meaning(tmp_path, cell, read):
    path = workbook(tmp_path / "a.xlsx", a=[["gold"], [cell]])
    (row,) = values(path, headers_for(["gold"]))
    assert (row["gold"], type(row["gold"])) == (read, type(read))


def test_a_failed_formula_is_not_an_empty_cell(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["gold", "answer"])
        sheet.write_formula(1, 0, "=1/0", None, "#DIV/0!")
    assert values(tmp_path / "a.xlsx", headers_for(["gold"]))[0]["gold"] == "#ERROR!"


def test_ods(tmp_path):
    gap = ods_cell(more='table:number-columns-repeated="2"')
    rows = [
        ods_row(ods_cell(), repeated=3),
        ods_row(gap, *map(ods_cell, ["Fonte", "Afirmação", "n"])),
        ods_row(
            gap,
            ods_cell("a.txt", more='table:number-rows-spanned="2"'),
            ods_cell("12%", "percentage", 'office:value="0.12"'),
            ods_cell("12,0", "float", 'office:value="12"'),
        ),
        ods_row(
            gap,
            "<table:covered-table-cell/>",
            ods_cell("03/07/19", "date", 'office:date-value="2019-07-03"'),
            ods_cell("VERDADEIRO", "boolean", 'office:boolean-value="true"'),
        ),
        ods_row(ods_cell(more='table:number-columns-repeated="16384"'), repeated=1048570),
    ]
    assert values(ods(tmp_path / "a.ods", "".join(rows))) == [
        {"Fonte": "a.txt", "Afirmação": "12%", "n": 12},
        {"Fonte": "a.txt", "Afirmação": "2019-07-03", "n": True},
    ]


def cnj(serial, rest):
    """The digits of a CNJ number, with the right check digits."""
    return f"{serial:07}{98 - int(f'{serial}{rest}00') % 97:02}{rest}"


@pytest.mark.parametrize(
    ("column", "cell", "told"),
    [
        ("Processo", float(cnj(1234567, "20298260100")), "lost every digit after the 15th"),
        ("Gabarito", float(cnj(1234567, "20298260100")), "lost every digit after the 15th"),
        ("Nº do processo", int(cnj(12, "20298260100")), "leading zeros, and should be 0000012-"),
        ("numeroProcesso", cnj(1234, "20298260100").lstrip("0"), "lost its leading zeros"),
        ("Processo", "12345678920298200000", "lost every digit after the 15th"),
        ("Processo", "1,23457E+19", "1,23457E+19 is in scientific notation"),
        ("Fonte", "1.08809E+16", "scientific notation"),
        ("Gabarito", "1.08809E+16", "scientific notation"),
        ("Acórdão", (date(2301, 4, 1), "d/m/yyyy"), "turned into a date, 2301-04-01"),
        ("Acórdão", (date(2019, 12, 1), "mmm-yy"), "turned into a date"),
        ("Processo", "dez/19", "turned into a date"),
        ("Processo", 830.065, "turned into a decimal fraction"),
        ("Processo", cnj(1234567, "20293000000"), None),
        ("Processo", cnj(12, "20298260100"), None),
        ("Processo", 9100001, None),
        ("Processo", "ADI-42", None),
        ("Processo", "12/2019", None),
        ("Data do acórdão", "01/12/2019", None),
        ("Gabarito", "6.022E+23", None),
    ],
)
def test_a_damaged_process_number_is_named_with_its_cell(tmp_path, column, cell, told):
    paths = [workbook(tmp_path / "a.xlsx", a=[["Título"], ["id", column], ["x", cell]])]
    if isinstance(cell, str):
        paths.append(tmp_path / "a.csv")
        paths[1].write_text(f"Título\nid;{column}\nx;{cell}\n", encoding="utf-8")
    for path in paths:
        (row,) = values(path, headers_for(["id"]), any_field=True)
        if told:
            assert f"damaged the number in cell B3 (column “{column}”)" in str(row)
            assert told in str(row)
        else:
            assert row[column] == cell


def test_damage_to_a_column_that_is_only_carried_along_stops_nothing(tmp_path):
    path = workbook(tmp_path / "a.xlsx", a=[["claim", "Processo"], ["x", "1,23457E+19"]])
    assert values(path) == [{"claim": "x", "Processo": "1,23457E+19"}]


def test_a_small_file_that_unpacks_to_too_much_is_refused(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet("Dados")
        sheet.write("A1", "claim")
        sheet.write("XFD1048576", "x")
    with xlsxwriter.Workbook(tmp_path / "shared.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["x" * 32_000] * 17_000)
    wide = ods_cell("x", more='table:number-columns-repeated="16384"')
    ods(tmp_path / "wide.ods", ods_row(wide, repeated=10**6))
    ods(tmp_path / "long.ods", ods_row(ods_cell("x" * 1000), repeated=10**6))
    for name, told in {
        "far.xlsx": "“Dados” reaches cell XFD1048576",
        "wide.ods": "“Folha” reaches cell XFD1000000",
        "shared.xlsx": "unpacked, it is larger than the limit of 512 MiB",
        "long.ods": "unpacked, it is larger",
    }.items():
        with pytest.raises(InputError, match=told):
            values(tmp_path / name)


def test_what_is_no_workbook_is_told_so(tmp_path):
    whole = workbook(io.BytesIO(), a=TABLE).getvalue()
    for content in (b"claim,context\n", whole[:-200], whole[:300] + bytes(900) + whole[1200:]):
        (tmp_path / "a.xlsx").write_bytes(content)
        with pytest.raises(InputError, match="not a workbook that can be opened"):
            values(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    ("cells", "read"),
    [
        (["7/23/2019", "1/2/2020", ""], ["2019-07-23", "2020-01-02", ""]),
        (["23/07/2019", "01/02/2020", "7/23/2019"], None),
        (["01/02/2020"], None),
        (["43669", "20190723"], ["2019-07-23", "20190723"]),
    ],
)
def test_a_column_of_dates_shows_how_it_was_saved(tmp_path, cells, read):
    rows = [["id", "dataJulgamento", "valor"], *(["x", cell, cell] for cell in cells)]
    (tmp_path / "a.csv").write_text("\n".join(map(",".join, rows)))
    for path in (tmp_path / "a.csv", workbook(tmp_path / "a.xlsx", a=rows)):
        found = values(path, headers_for(["id"]), any_field=True)
        assert [row["dataJulgamento"] for row in found] == (read or cells)
        assert [row["valor"] for row in found] == cells
