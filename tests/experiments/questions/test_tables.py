"""Every company and figure here is fictional."""

import json
from collections import Counter

import pytest
from typer.testing import CliRunner

import lastro
from lastro.cli.app import app
from lastro.experiments.questions.building import BuildCounts, build
from lastro.experiments.questions.sources import from_folder

FILING = """<p>Orrery Inc.</p><p>(Exact name of registrant as specified in its charter)</p>
<p>Statements of operations (in millions, except per share amounts)</p>
<table>
<tr><th></th><th>Three Months Ended July 1, 2031</th></tr>
<tr><td>Total net sales</td><td>$ 8,417</td></tr>
<tr><td>Other expense, net</td><td>(247)</td></tr>
<tr><td>Net income</td><td>1,362</td></tr>
</table>
<p>By segment (in millions)</p>
<table>
<tr><th></th><th>Three Months Ended July 1, 2031</th></tr>
<tr><td>Clocks:</td><td></td></tr>
<tr><td>Operating income</td><td>$ 1,105</td></tr>
<tr><td>Globes:</td><td></td></tr>
<tr><td>Operating income</td><td>$ 733</td></tr>
</table>
<p>We thank our staff for net sales of some $8.4 billion.</p>
<p>Cash flows (in millions)</p>
<table>
<tr><th></th><th>Three Months Ended July 1, 2031</th></tr>
<tr><td>Net income</td><td>$ 1,362</td></tr>
<tr><td>Inventories</td><td>518</td></tr>
</table>"""
WHEN = "for the quarter ended July 1, 2031?"


def questions_on(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return [q for q, _ in build(from_folder(folder, None, 0), 0, 20, BuildCounts())]


def test_a_cell_is_asked_by_its_labels_and_answered_at_its_scale(tmp_path):
    asked = {q.question: q.gold for q in questions_on(tmp_path, "orrery.html", FILING)}
    opening = "What amount did Orrery report as"
    assert asked == {
        f"{opening} “Total net sales” {WHEN}": "$8,417 million",
        f"{opening} “Net income” {WHEN}": "$1,362 million",
        f"{opening} “Operating income”, under “Clocks”, {WHEN}": "$1,105 million",
        f"{opening} “Operating income”, under “Globes”, {WHEN}": "$733 million",
    }


def test_a_label_with_two_amounts_is_not_asked(tmp_path):
    twice = FILING.replace("<td>$ 1,362</td>", "<td>$ 1,401</td>")
    assert not [
        q for q in questions_on(tmp_path, "orrery.html", twice) if "Net income" in q.question
    ]


def test_another_row_with_the_same_amount_is_no_citation(tmp_path):
    alike = FILING.replace("<td>518</td>", "<td>1,105</td>")
    (asked,) = (q for q in questions_on(tmp_path, "orrery.html", alike) if "Clocks" in q.question)
    assert asked.citations == ("Operating income $ 1,105",)


def test_a_table_in_portuguese(tmp_path):
    release = (
        "Serra Azul divulga os resultados do 2T31\n\nOs números estão na tabela.\n\n"
        "| R$ milhões | 2T31 |\n|---|---|\n"
        "| Receita líquida | 2.841,5 |\n| Margem bruta | 31,4% |\n"
    )
    when = "para o segundo trimestre de 2031?"
    questions = questions_on(tmp_path, "release.md", release)
    assert {q.question: q.gold for q in questions} == {
        f"Que valor a Serra Azul informou como “Receita líquida” {when}": "R$ 2.841,5 milhões",
        f"Que percentual a Serra Azul informou como “Margem bruta” {when}": "31,4%",
    }
    assert lastro.grade("R$ 2,8415 bilhões", "R$ 2.841,5 milhões").correct


@pytest.mark.parametrize(
    ("gold", "gone", "kept"),
    [("$8,417 million", ["8,417", "8.4 billion"], "1,362"), ("$1,362 million", ["1,362"], "8,417")],
)
def test_withhold_removes_every_cell_and_mention_and_cite_scores_them(tmp_path, gold, gone, kept):
    (sources := tmp_path / "sources").mkdir()
    (question,) = (q for q in questions_on(sources, "orrery.html", FILING) if q.gold == gold)
    row = {"question": question.question, "gold": gold, "source": question.source}
    (asked := tmp_path / "q.jsonl").write_text(json.dumps(row | {"citations": question.citations}))

    def run(protocol, *more):
        arguments = ["run", protocol, asked, "--sources", sources, *more]
        assert CliRunner().invoke(app, list(map(str, arguments))).exit_code == 0

    run("withhold", "--export-prompts", exported := tmp_path / "prompts.jsonl")
    prompts = {p["condition"]: p for p in map(json.loads, exported.read_text().splitlines())}
    shown = prompts["withheld"]["prompt"]
    assert [figure for figure in (*gone, kept) if figure in shown] == [kept]
    claims = [{"claim": f"It was {gold}.", "citation": own} for own in question.citations]
    reply = {"id": prompts["intact"]["id"], "reply": json.dumps({"claims": claims})}
    (replies := tmp_path / "replies.jsonl").write_text(json.dumps(reply))
    run("cite", "--replies", replies, "-o", tmp_path / "run")
    summary = json.loads((tmp_path / "run/summary.json").read_text())
    assert [summary[name]["value"] for name in ("citation_precision", "citation_recall")] == [1, 1]
    assert summary["replies"]["correct"]["value"] == 1


def test_each_real_filing_yields_ten(shared):
    sources = from_folder(shared / "data/en/filings/sources", None, 0)
    counts = Counter(question.source for question, _ in build(sources, 0, 10, BuildCounts()))
    assert list(counts.values()) == [10] * 6
