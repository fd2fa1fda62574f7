"""A CSV source gives one result, however its program wrote it. The figures are fictional."""

import pytest

import lastro

CLEAN = "Item (in millions),2031,2030\nRevenue,4820.5,4115.2\nNet income,-15.5,389.1\n"
FILES = {
    "clean": CLEAN,
    "carriage returns": CLEAN.replace("\n", "\r"),
    "a minus behind": CLEAN.replace("-15.5", "15.5-"),
    "spaced thousands": CLEAN.replace(",", ";").replace(".", ",").replace(";4", ";4 "),
    "labels last": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines()),
}


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_an_export_reads_as_the_clean_file(text, tmp_path):
    (tmp_path / "results.csv").write_bytes(text.encode())
    checker = lastro.Checker(sources=tmp_path)
    right = "Revenue was 4,820.5 million in 2031. Net loss was 15.5 million in 2031."
    assert checker.check_answer(right, source="results.csv").passed
    wrong = checker.check_answer("Revenue was 4,115.2 million in 2031.", source="results.csv")
    assert [fault.kind for fault in wrong.claims[0].faults] == ["wrong_period"]
