"""`matched` says what it is wherever it is shown, and never looks like approval."""

import json

import pytest

import lastro

SOURCE = "Revenue was $40 million in 2031. Net income was $5 million in 2031."
ANSWER = "Revenue reached $40 million. Net income reached $5 million."
WORDS = {"en": "figures match; meaning not read", "pt": "dados conferem; sentido não lido"}
# Each colour of text or ground in which green leads.
GREENS = """root => [...root.querySelectorAll("*")]
  .flatMap(e => [getComputedStyle(e).color, getComputedStyle(e).backgroundColor])
  .filter(c => { const [r, g, b] = c.match(/[\\d.]+/g).map(Number); return g > r && g > b })
"""


@pytest.fixture
def rows(write_rows):
    return write_rows(*[{"answer": ANSWER, "context": SOURCE}] * 2)


@pytest.mark.parametrize("lang", WORDS)
def test_the_terminal_and_the_exports_spell_it_out(command, rows, tmp_path, monkeypatch, lang):
    monkeypatch.setenv("COLUMNS", "200")
    shown = command("check", rows, "-o", "run", "--lang", lang)
    assert shown.count(WORDS[lang]) == 2  # Of answers, and of claims.
    assert "passed" not in shown and "aprovada" not in shown
    command("report", "run", "--export", "all")
    for name in ("results.csv", "answers.md", "verdicts.tex", "verdicts.svg"):
        assert WORDS[lang] in (tmp_path / "run/export" / name).read_text("utf-8")
    answers = json.loads((tmp_path / "run/summary.json").read_text())["answers"]
    assert (answers["matched"]["count"], answers["passed"]["count"]) == (2, 2)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_its_answers_and_cards_have_no_green(command, rows, visit, scheme):
    command("check", rows, "-o", "run")
    page = visit(width=360)
    assert page.locator("h1").inner_text().startswith("0 of 4 claims are supported")
    page.emulate_media(color_scheme=scheme)
    for shown in (page.locator("details.answer").first, page.locator("article").first):
        assert WORDS["en"] in shown.locator(".verdict").first.text_content()
        assert "holds" not in shown.text_content()
        assert shown.evaluate(GREENS) == []


def test_a_repr_spells_it_out():
    assert repr(lastro.check_answer(ANSWER, SOURCE)).startswith(f"matched ({WORDS['en']})\n")


def test_a_doubt_marks_its_words_on_both_sides(command, write_rows, visit):
    lease = "The tenant pays the premium within 30 days."
    rows = write_rows(
        {"answer": f"{ANSWER[:-1]} and the treasurer resigned.", "context": SOURCE},
        {"answer": lease.replace("tenant", "landlord"), "context": lease},
    )
    command("check", rows, "-o", "run")
    marked = visit().locator("mark.unsure").all_text_contents()
    assert set(marked) == {"in doubt", "treasurer resigned", "landlord", "tenant"}
    assert marked.count("treasurer resigned") == 2  # In the whole answer, and on its card.
