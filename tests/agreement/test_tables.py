import json
import random

import pytest
import xlsxwriter

from tests.review.runs import command

PAIRS = [("yes", "yes")] * 20 + [("yes", "no")] * 5 + [("no", "yes")] * 10 + [("no", "no")] * 15
LONG = [
    (n, who, label) for n, pair in enumerate(PAIRS) for who, label in zip("AB", pair, strict=True)
]


def lines(header, rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in [header.split(","), *rows])


def jsonl(rows):
    return "\n".join(map(json.dumps, rows))


@pytest.fixture
def agree(tmp_path):
    def run(text, *options, name="labels.csv"):
        if text is not None:
            (tmp_path / name).write_text(text, encoding="utf-8")
        done = command("agree", tmp_path / name, "-o", tmp_path / "out", "--overwrite", *options)
        summary = tmp_path / "out/summary.json"
        return done, json.loads(summary.read_bytes()) if summary.exists() else None

    return run


def typed(label, rng):
    return rng.choice({"yes": ["Sim", "sim ", "SIM."], "no": ["não", "Nao", " NÃO"]}[label])


RNG = random.Random(0)
FORMS = {
    "long.csv": lines("id,reviewer,label", LONG),
    "shuffled.csv": lines("id,reviewer,label", RNG.sample(LONG, len(LONG))),
    "twice.csv": lines("id,reviewer,label", LONG + LONG[:7]),
    "gaps.csv": lines("id,reviewer,label", [*LONG, (0, "C", ""), (1, "C", "NA"), (99, "A", " ")]),
    "português.csv": "Rodada 1\n\n"
    + lines(
        "Identificador,Revisor,Rótulo",
        [(n, RNG.choice([who, who.lower()]), typed(label, RNG)) for n, who, label in LONG],
        ";",
    ),
    "long.jsonl": jsonl({"id": n, "annotator": who, "label": v == "yes"} for n, who, v in LONG),
    "numbers.jsonl": jsonl(
        {"id": RNG.choice([n, str(n), float(n)]), "reviewer": who, "label": RNG.choice(forms)}
        for n, who, label in LONG
        for forms in [[1, "1", 1.0] if label == "yes" else [0, "0", "0,0"]]
    ),
    "wide.csv": lines("id,A,B", [(n, *pair) for n, pair in enumerate(PAIRS)]),
    "wide-with-more.csv": lines(
        "id,texto,corte,A,resumo,B",
        [(n, "yes", "STJ", a, f"summary {n}", b) for n, (a, b) in enumerate(PAIRS)],
    ),
    "lists.jsonl": jsonl(
        {"id": n, "label": "x", "annotators": [*pair, None]} for n, pair in enumerate(PAIRS)
    ),
    "objects.jsonl": jsonl({"votes": {"A": a, "B": b}} for a, b in PAIRS),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_a_table_gives_the_same_figures(agree, name):
    done, summary = agree(FORMS[name], name=name)
    assert done.exit_code == 0, done.output
    assert (summary["items"], summary["labels"]) == (50, 100)
    assert list(summary["reviewers"].values()) == [50, 50]
    assert summary["items_by_reviewers"] == {"2": 50}
    assert summary["raw_agreement"]["value"] == 0.7
    assert summary["cohen_kappa"]["value"] == pytest.approx(0.4)
    assert summary["krippendorff_alpha"]["value"] == pytest.approx(0.4)
    assert summary["krippendorff_alpha"]["low"] == pytest.approx(0.13, abs=0.01)


def test_a_spreadsheet(agree, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "labels.xlsx") as book:
        sheet = book.add_worksheet()
        for at, row in enumerate([("id", "avaliador", "rótulo"), *LONG]):
            sheet.write_row(at, 0, row)
    assert agree(None, name="labels.xlsx")[1]["cohen_kappa"]["value"] == pytest.approx(0.4)


def test_what_was_left_out_is_told(agree):
    assert agree(FORMS["twice.csv"])[1]["repeated_labels"] == 7
    done, summary = agree(FORMS["gaps.csv"])
    assert summary["empty_labels"] == 3
    assert "Read as empty: NA" in done.output
    done, summary = agree(FORMS["wide-with-more.csv"])
    assert summary["columns_left_out"] == ["corte", "resumo"]
    assert "corte, resumo" in done.output
    assert "a row of totals: yse." in agree(FORMS["wide.csv"] + "\n50,yes,yse")[0].output


def test_columns_can_be_chosen_and_mapped(agree):
    wide = lines("id,A,B,final", [(n, a, b, a) for n, (a, b) in enumerate(PAIRS)])
    summary = agree(wide)[1]
    assert summary["cohen_kappa"]["reason"] == "several_pairs"
    assert summary["pairs"]["A"]["final"]["cohen_kappa"]["value"] == 1
    assert agree(wide, "--column", "a", "--column", "B")[1]["reviewers"] == {"A": 50, "B": 50}
    assert "“C”" in agree(wide, "--column", "A", "--column", "C")[0].output
    mapped = agree(lines("id,who,says", LONG), "--map", "reviewer=who", "--map", "label=says")[1]
    assert mapped["labels"] == 100


@pytest.mark.parametrize(
    ("rows", "reason", "told"),
    [
        (["1,A,x", "2,A,y"], "one_reviewer", "only one reviewer"),
        (["1,A,x", "2,B,y"], "no_shared_item", "no item was seen by two"),
        (["1,A,x", "1,B,x", "2,A,x", "2,B,x", "3,A,y"], "one_label", "only one label"),
    ],
)
def test_undefined_cases_say_why_and_fail_a_gate(agree, rows, reason, told):
    done, summary = agree("\n".join(["id,reviewer,label", *rows]), "--gate", "krippendorff_alpha>0")
    assert done.exit_code == 1
    assert told in done.output
    for name in ("krippendorff_alpha", "cohen_kappa"):
        found = summary[name]
        assert [found[key] for key in ("value", "low", "high", "reason")] == [None] * 3 + [reason]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("id,reviewer,label\n1,Ana,x\n1,ana,y", "line 3: Ana labelled “1” twice: “x” on line 2"),
        ("id,reviewer,label\n1,,x", "line 2: the row has a label but no `reviewer`"),
        ("id,reviewer,label\n,Ana,x", "line 2: the row has no `id`"),
        ("id,reviewer,opinion\n1,Ana,x", "no label was found"),
        ("id,who,label\n1,Ana,x\n1,Bia,x", "line 3: the id “1” is on two rows"),
        ("Ana,Bia\nx,x", "no header"),
        ("id,reviewer,label\n", "no rows"),
        ('{"id": 1, "reviewer": "A", "label": "x"}\n{"id": 2, "label": "x"}', "line 2: some rows"),
        ('{"id": 1, "reviewer": "A", "label": ["x"]}', "line 1: `label` must be text"),
        ('{"id": 1, "reviewer": "A", "label": "x"}\n{"id"', "line 2: this is not valid JSON"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(agree, text, told):
    done, summary = agree(text, name="labels.txt")
    assert (done.exit_code, summary) == (2, None)
    assert told in done.output


def test_a_crowd_has_pairs_for_its_busiest(agree):
    rows = [(n, f"w{who:02}", "xy"[n % 2]) for who in range(60) for n in range(2 + who // 10)]
    done, summary = agree(lines("id,reviewer,label", rows), "--gate", "pairs.w10.w59.cohen_kappa=1")
    assert done.exit_code == 0
    assert sum(map(len, summary["pairs"].values())) == 50 * 49 / 2
    assert len(summary["reviewers"]) == 60


def test_json_gives_each_item_with_its_majority(agree):
    done, _ = agree("id,A,B,C\n1,x,x,y\n2,x,y,\n", "--json")
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"id": "1", "key": "1", "labels": {"A": "x", "B": "x", "C": "y"}, "people": ["x"]},
        {"id": "2", "key": "2", "labels": {"A": "x", "B": "y"}, "people": ["x", "y"]},
    ]


def test_the_page_keeps_markup_as_text_filters_and_is_redrawn_alike(agree, tmp_path, browser):
    rows = [(1, "<i>claim</i>", "<b>x</b>", "y"), (2, "plain", "y", "z"), (3, "agreed", "y", "y")]
    agree(lines("id,claim,<u>Ana</u>,Bia", rows), "--lang", "pt")
    written = (tmp_path / "out/report.html").read_text("utf-8")
    page = browser.new_page()
    page.goto((tmp_path / "out/report.html").as_uri())
    cards = page.locator("article:visible")
    assert cards.count() == 2
    assert all(
        text in cards.first.inner_text() for text in ("<i>claim</i>", "<u>Ana</u>: <b>x</b>")
    )
    page.select_option("select[name=label]", "z")
    assert ["plain" in text for text in cards.all_inner_texts()] == [True]
    page.close()
    (tmp_path / "out/report.html").unlink()
    assert command("report", tmp_path / "out").exit_code == 0
    assert (tmp_path / "out/report.html").read_text("utf-8") == written
