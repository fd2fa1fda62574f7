"""`released/` is what version 0.1 wrote for a fictional brief: labels, a sheet and agreement."""

import shutil
from pathlib import Path

import pytest

from tests.review.runs import command
from tests.review.test_sheets import fill, store_of, take_in

LABELS = {"9.200.002": "unsupported", "9.400.004": "unsure", "9.500.005": "unsure"}


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(Path(__file__).with_name("released"), tmp_path, dirs_exist_ok=True)


def by_case(folder, reviewer):
    store = store_of(folder)
    return {
        case: given[reviewer].label
        for key, given in store.labels().given.items()
        for case in (*LABELS, "9.700.007")
        if reviewer in given and case in store.items[key].result.source
    }


def test_its_labels_and_sheet_follow_their_citations_through_a_renumbering(released, check_brief):
    folder = released / "run"
    assert by_case(folder, "Ana") == LABELS
    assert store_of(folder).labels().given["peticao.md#1"]["Ana"].note == "Falta o “não”."
    back = fill(released / "bia.xlsx", {"peticao.md#3": {"Rótulo": "sem lastro"}}, "Bia")

    title, *paragraphs = (released / "peticao.md").read_text("utf-8").split("\n\n")
    texts = ["A taxa é anual (REsp 9.700.007/SP).", *(" ".join(p.split()[1:]) for p in paragraphs)]
    check_brief("\n\n".join([title, *(f"{n}. {text}" for n, text in enumerate(texts, 1))]))
    assert take_in(folder, back).exit_code == 0
    assert (by_case(folder, "Ana"), by_case(folder, "Bia")) == (
        LABELS,
        {"9.500.005": "unsupported"},
    )

    check_brief("\n\n".join(texts).replace("basta", "não basta"))
    assert list(by_case(folder, "Ana")) == ["9.400.004", "9.500.005"]


def test_its_agreement_is_drawn_again_with_the_undecided_apart(released):
    assert command("report", released / "agreement").exit_code == 0
    page = (released / "agreement/report.html").read_text("utf-8")
    assert "66,7% das afirmações sem decisão, e acharam 33,3% sem lastro" in page
    assert command("agree", released / "run", "-o", released / "agreement").exit_code == 0
