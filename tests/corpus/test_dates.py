"""The dates of a court's table, in each format."""

import csv
import json
from datetime import UTC, date, datetime

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

import lastro
from lastro.corpus.building import RecordReader
from lastro.corpus.tables import Columns
from lastro.files.date_columns import DateColumns
from lastro.files.records import Record
from tests.fictional import build_index

FORMATS = ["csv", "jsonl", "json", "xlsx"]


def read(folder, suffix, dates):
    """Each of `dates` is a row's judgment and publication."""
    rows = [
        {"processo": f"REsp {9100001 + n}", "data_julgamento": judged, "publicacao": published}
        for n, (judged, published) in enumerate(dates)
    ]
    path, cells = folder / f"a.{suffix}", [list(rows[0]), *(list(row.values()) for row in rows)]
    if suffix == "csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(cells)
    elif suffix == "xlsx":
        with xlsxwriter.Workbook(path) as book:  # The last row has a sheet of its own.
            for part in (cells[:-1], [cells[0], cells[-1]]):
                sheet = book.add_worksheet()
                for number, row in enumerate(part):
                    sheet.write_row(number, 0, row)
    else:
        path.write_text(json.dumps(rows) if suffix == "json" else "\n".join(map(json.dumps, rows)))
    return list(RecordReader([path], Columns({})))


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize(
    ("dates", "first"),
    [
        ([("7/3/2019", ""), ("7/23/2019", "")], "2019-07-03"),
        ([("7/3/19", ""), ("7/23/19", "")], "2019-07-03"),
        ([("07-03-2019 14:00", ""), ("", "DJe 07-23-2019")], "2019-07-03"),
        ([*[("7/3/2019", "")] * 1001, ("", "7/23/2019")], "2019-07-03"),
        ([("7/3/2019", ""), ("23/7/2019", "")], "2019-03-07"),
        ([("7/3/2019", ""), ("2019-07-23 10.15.20", "")], "2019-03-07"),
    ],
    ids=["a column", "short years", "another column", "far below", "day first", "no proof"],
)
def test_a_file_has_one_order(tmp_path, suffix, dates, first):
    assert read(tmp_path, suffix, dates)[0].judged == first


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_file_with_two_orders_is_refused(tmp_path, suffix):
    (error,) = read(tmp_path, suffix, [("7/3/2019", "23/7/2019"), ("7/24/19", "")])
    assert "two orders: 7/24/19 here, and 23/7/2019 on line" in str(error)


@pytest.mark.parametrize("suffix", FORMATS)
def test_dates_as_programs_write_them(tmp_path, suffix):
    written = [1562112000000, 1562112000, 1562165000000.0, "3-jul-19", "03-Jul-2019", 43649]
    written += ["Jul 3, 2019", "2019.07.03", "20190703120000", "2019-07-03T00:00:00.000"]
    records = read(tmp_path, suffix, [(own, own) for own in written])
    assert [(own.judged, own.published) for own in records] == [("2019-07-03",) * 2] * len(written)


@given(st.dates(date(1974, 1, 1), date(2099, 1, 1)), st.sampled_from([1, 10**3, 10**6, 10**9]))
def test_an_epoch_date_is_read_in_any_unit(day, unit):
    count = int(datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp()) * unit
    (record,) = DateColumns(lambda: [Record(1, {"data": count})], None).records()
    assert record.value == {"data": str(day)}


def test_a_date_that_cannot_be_read_is_counted_and_told(lastro_command, write_rows):
    dates = ["31/02/2019", "ontem", {"$date": 1}, "", None, "0001-01-01T00:00:00Z", "3/7/2019"]
    rows = ({"processo": f"REsp 910000{n}", "data_julgamento": own} for n, own in enumerate(dates))
    done = lastro_command("index", write_rows(*rows), "-o", "j.db")
    assert "added 7" in done.stdout
    assert "Dates that could not be read: 3." in done.stdout
    assert "rows.jsonl, line 1: “31/02/2019” is no day" in done.stdout


@pytest.mark.parametrize(
    ("said", "told"),
    [
        ("julgado em 14/3/2029", "no date of judgment"),
        ("Rel. Min. Fulana Exemplar, 14/3/2029", "no date of judgment"),
        ("DJe de 21/3/2029", None),
        ("Rel. Min. Fulana Exemplar, 21/3/2029", None),
    ],
)
def test_a_missing_date_confirms_no_citations(tmp_path, said, told):
    words = "A taxa de farol não incide sobre a pesca artesanal."
    record = {"processo": "REsp 9100001", "data": "?", "publicacao": "21/03/2029", "ementa": words}
    row = {"claim": words, "citation": words, "source": f"REsp 9.100.001, {said}"}
    (result,) = lastro.check_many([row], index=build_index(tmp_path, [record]))
    assert result.verdict == ("unverified" if told else "supported")
    assert [told in finding.message for finding in result.findings] == [True] * bool(told)
