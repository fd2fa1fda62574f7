import pytest

from lastro.report.terminal import Terminal


@pytest.fixture
def narrow(monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "TERM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "24")
    return Terminal("en")


def test_the_widest_column_wraps_and_figures_align_right(narrow, capsys):
    narrow.table([["a", "5", "no fault, but no basis"], ["bb", ("100", "bold")]], right=[1])
    assert capsys.readouterr().out == "  a     5  no fault, but\n           no basis\n  bb  100\n"


def test_a_word_is_never_cut(narrow, capsys):
    narrow.table([["0001234-56.2020.8.26.0100", "12.5%"]])
    assert capsys.readouterr().out == "  0001234-56.2020.8.26.0100  12.5%\n"


def test_columns_count_cells_and_not_code_points(narrow, capsys):
    narrow.table([["東京", "1"], ["Sa\u0303o", "2"]])
    assert capsys.readouterr().out == "  東京  1\n  Sa\u0303o   2\n"


def test_only_indented_prose_wraps(narrow, capsys):
    text = "one two three four five six"
    narrow.line(text)
    narrow.line(text, indent=4)
    assert capsys.readouterr().out == f"{text}\n    one two three four\n    five six\n"


def test_a_style_goes_on_across_lines(narrow, capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    narrow.line("one two three ", ("four five", "red"), " six", indent=4)
    lines = ["    one two three \x1b[31mfour\x1b[0m", "    \x1b[31mfive\x1b[0m six"]
    assert capsys.readouterr().out.splitlines() == lines
    monkeypatch.setenv("NO_COLOR", "1")
    narrow.line(("red", "bold red"))
    assert capsys.readouterr().out == "red\n"
