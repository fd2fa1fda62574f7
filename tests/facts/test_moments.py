import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro import extract_facts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("in Q4, 4Q24, Q4'24 and Q4 2024", "Q4 2024-Q4 2024-Q4 2024-Q4"),
        ("Q1 of fiscal 2022 and the 2021 third quarter", "2022-Q1 2021-Q3"),
        ("in Q2 21, and in Q2 21% growth", "2021-Q2 Q2 21"),
        ("the third and fourth quarters", "Q3 Q4"),
        ("FY2023, FY23, fiscal year 2021 and the full year", "FY2023 FY2023 FY2021 FY"),
        ("the first half of 2021, 2H22 and the first nine months", "2021-H1 2022-H2 9M"),
        ("on March 14, 2025, 14 March 2025 or 2025-03-14", "2025-03-14 2025-03-14 2025-03-14"),
        ("on the 3rd of May and in June 2020", "--05-03 2020-06"),
        ("It was filed on 03/07/2019", "2019-03-07"),
        ("It was filed on 25/07/2019", "2019-07-25"),
        ("in 2016–17 and in 1776", "2016 2017 1776"),
        ("in March 15 million were sold, and 5 may be left", "--03 15000000 5"),
        ("in FY 23/24 and CY2022", "FY2023 2024 2022"),
        ("in twenty twenty-one, the 1980s and the '90s", "2021 1980s 1990s"),
        ("despite 2020's losses", "2020"),
        ("FY 23/24", "FY2023 2024"),
        ("up twenty thirty percent", "20 30"),
        ("na década de 80 e nos anos 2010 e 2011", "1980s 2010 2011"),
        ("Foi lavrado em 03/07/2019", "2019-07-03"),
        ("em 1º de março de 2019 e em 7.3.19", "2019-03-01 2019-03-07"),
        ("no 1º trimestre de 2023, no 1T23 e no segundo semestre", "2023-Q1 2023-Q1 H2"),
        ("de março de 2019 a 04/2019 e mai/19", "2019-03 2019-04 2019-05"),
        ("no exercício de 2018", "FY2018"),
    ],
)
def test_reads(text, expected):
    assert " ".join(fact.value for fact in extract_facts(text)) == expected


def test_a_day_that_does_not_exist_is_no_date():
    assert all(fact.kind != "date" for fact in extract_facts("on 2023-02-30 or February 30, 2023"))


@given(st.dates().map(lambda day: day.replace(year=1904 + day.year % 48 * 4)))
def test_every_spelling_of_a_day_reads_alike(day):
    spellings = [
        (f"{day:%B} {day.day}, {day.year}", "en"),
        (f"{day:%m/%d/%Y}", "en"),
        (f"{day:%d/%m/%Y}", "pt"),
        (day.isoformat(), "pt"),
    ]
    for text, language in spellings:
        assert [f.value for f in extract_facts(text, language=language)] == [day.isoformat()]
