"""The page shows whole answers, cells and calculations. All examples are fictional."""

import pytest
from playwright.sync_api import expect

MATCHED = "figures match; meaning not read"
MARKUP = "<img src=x onerror=\"document.title='run'\"></script></td>"
TABLE = """(In millions)

| | 2031 | 2030 |
|---|---|---|
| Revenue | $4,820 | $4,115 |
| Net income | $512 | $389 |
"""
CLAIMS = [
    "Revenue was $4,820 million in 2031.",
    "Net income was $530 million in 2031.",
    "Revenue grew 17.1% in 2031.",
    "Net margin = 512 / 4,820 = 12.6%",
]
ANSWER = "Sure! 😀\n\n## Results\n\n" + "\n".join(f"- {c}" for c in CLAIMS) + "\n\nHope this helps!"


@pytest.fixture
def run(command, write_rows):
    good = {"id": "good", "answer": f"{CLAIMS[0]} {CLAIMS[2]}", "context": TABLE}
    bad = {"id": "q", "question": "How was the year?", "answer": ANSWER, "context": TABLE}
    command("check", write_rows(good, bad), "-o", "run")


def card(page, key):
    return page.locator(f'article[id="item-{key}"]')


@pytest.mark.parametrize("width", [1280, 360])
def test_the_worst_answer_is_shown_whole_with_its_claims_marked(run, visit, width):
    answers = visit(width=width).locator("details.answer")
    assert answers.locator("summary .verdict").all_text_contents() == ["unsupported", MATCHED]
    worst = answers.first
    expect(worst.locator("summary")).to_contain_text("How was the year?")
    assert worst.locator("a .said").all_text_contents() == CLAIMS
    badges = worst.locator("a .verdict").all_text_contents()
    assert badges == [f"1 · {MATCHED}", "2 · unsupported", f"3 · {MATCHED}", "4 · unsupported"]
    assert worst.locator("mark.fault").all_text_contents() == ["$530 million", "12.6%"]
    shown = worst.locator(".marked").text_content()
    for badge in badges:
        shown = shown.replace(f" {badge}", "")
    assert shown == ANSWER


def test_a_claim_leads_to_its_card_even_if_a_filter_hides_it(run, visit):
    page = visit(fragment="#verdict=matched")
    expect(card(page, "q#2")).to_be_hidden()
    page.locator("details.answer a", has_text=CLAIMS[1]).click()
    expect(card(page, "q#2")).to_be_focused()
    expect(card(page, "q#2")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("key", "mark", "cell"),
    [
        ("q#1", "backing", ["Revenue", "2031", "$4,820"]),
        ("q#2", "fault", ["Net income", "2031", "$512"]),
    ],
)
def test_a_cell_is_marked_within_its_table(run, visit, key, mark, cell):
    shown = card(visit(), key)
    expect(shown.get_by_role("region")).to_have_accessible_name("Source · table (in millions)")
    place = """mark => {
        const cell = mark.closest("td"), header = cell.closest("table").rows[0];
        const parts = [cell.parentNode.cells[0], header.cells[cell.cellIndex], cell];
        return parts.map(part => part.textContent);
    }"""
    assert shown.locator(f"table mark.{mark}").evaluate(place) == cell


@pytest.mark.parametrize(
    ("key", "lines"),
    [
        (
            "q#3",
            [
                "($4,820 − $4,115) ÷ $4,115",
                "$4,820 (in millions) Revenue · 2031",
                "$4,115 (in millions) Revenue · 2030",
            ],
        ),
        (
            "q#4",
            [
                "512 ÷ 4,820",
                "$512 (in millions) Net income · 2031",
                "$4,820 (in millions) Revenue · 2031",
            ],
        ),
    ],
)
def test_a_calculation_is_shown_with_its_operands(run, visit, key, lines):
    shown = card(visit(), key)
    assert shown.locator("h4:text-is('Calculation') + p").inner_text().splitlines() == lines
    assert shown.locator("table mark").count() == 2


def test_markup_in_an_answer_or_a_cell_stays_text(command, write_rows, visit):
    table = TABLE.replace("Net income", MARKUP).replace("$4,115", "<b>none</b>")
    answer = f"{CLAIMS[0]}\n\n{MARKUP} Revenue was $7 million in 2031."
    row = {"id": MARKUP, "question": MARKUP, "answer": answer, "context": table}
    command("check", write_rows(row), "-o", "run")
    page = visit()
    assert page.locator("details.answer summary").text_content().count(MARKUP) == 2
    expect(page.locator("details.answer .marked")).to_contain_text(MARKUP)
    expect(page.locator("article table").first).to_contain_text(MARKUP)
    assert page.locator("article table b").count() == 0
    assert page.title() != "run"
