import json

import pytest
from scipy.stats import binomtest

from lastro.cli.demo import EXAMPLES


@pytest.fixture
def compared(lastro_command, write_rows, tmp_path):
    def run(command, a, b, *options):
        for name, rows in (("a", a), ("b", b)):
            lastro_command(command, write_rows(*rows), "--keep-going", "-o", name)
        done = lastro_command("compare", "a", "b", "-o", "diff", *options)
        return done, json.loads((tmp_path / "diff/summary.json").read_text(encoding="utf-8"))

    return run


def graded(*answers):
    return [{"id": n, "gold": "7", "answer": answer} for n, answer in enumerate(answers)]


def claims(id, *fees):
    return {
        "id": id,
        "claims": [f"The fee is ${fee}." for fee in fees],
        "context": "The fee is $7.",
    }


def test_differences_tests_and_moves(compared):
    a = graded(*"7" * 12, *"8" * 8)
    b = graded(*"8" * 10, *"7" * 3, *"8" * 7)[::-1]
    done, summary = compared("grade", a, b, "--gate", "differences.outcomes.wrong<=0")
    wrong = summary["differences"]["outcomes"]["wrong"]
    assert (wrong["value"], wrong["rose"], wrong["fell"]) == (9 / 20, 10, 1)
    assert 0 < wrong["low"] < wrong["value"] < wrong["high"]
    assert wrong["p"] == pytest.approx(binomtest(1, 11).pvalue)
    assert wrong["p"] < wrong["p_holm"] < 1
    assert (summary["moves"]["exact"]["wrong"], summary["moves"]["wrong"]["exact"]) == (10, 1)
    assert (done.returncode, list(summary["signatures_differ"])) == (1, ["input_hash"])
    assert "exact → wrong" in done.stdout


def test_unpaired_ids_and_errors_are_counted(compared):
    a = [*graded("7", "7", "7"), {"id": "x", "gold": "7", "answer": "7"}]
    b = [{"id": "0", "gold": "9", "answer": "7"}, {"id": 1}, *graded(*"7777")[2:]]
    done, summary = compared("grade", a, b, "--gate", "pairs>0", "--json")
    assert (summary["only_in_a"]["ids"], summary["only_in_b"]["ids"]) == (["x"], [3])
    assert (summary["pairs"], summary["errors"], summary["other_gold"]) == (2, 1, 1)
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 5)


def test_the_same_claims_pair_by_key(compared):
    rows = [claims("x", 7, 8)]
    summary = compared("check", rows, rows)[1]
    assert (summary["paired_by"], summary["pairs"], summary["signatures_differ"]) == ("key", 2, {})


def test_one_and_three_faulty_claims_of_four(compared, tmp_path):
    def answer(id, *figures):
        things = ("fee", "deposit", "fine", "rent")
        said = [f"The {thing} is ${n}." for thing, n in zip(things, figures, strict=True)]
        source = "The fee is $1. The deposit is $2. The fine is $3. The rent is $4."
        claims = [{"claim": claim, "citation": source[:14]} for claim in said[:1]] + said[1:]
        return {"id": id, "claims": claims, "context": source, "question": "What is owed?"}

    a, b = [answer(n, 1, 2, 3, 9) for n in "xy"], [answer(n, 7, 8, 3, 9) for n in "xy"]
    done, summary = compared("check", a, b, "--gate", "changes.worse==0")
    assert (summary["pairs"], summary["changes"]["worse"], done.returncode) == (8, 4, 1)
    assert summary["differences"]["verdicts"]["unsupported"]["value"] == 0.5
    assert summary["differences"]["answers"]["unsupported"]["value"] == 0
    worse, _ = done.stdout.split("Differences, in")
    for told in ("4 of 8 results changed: 4 got worse", "Question: What is owed?"):
        assert told in worse
    for told in ("B: The fee is $7.", "Citation: The fee is $1.", "Source: The fee is $1."):
        assert told in worse


def test_claims_that_come_and_go_count_in_their_own_run(compared):
    summary = compared("check", [claims("x", 7, 8, 7)], [claims("x", 7)])[1]
    unsupported = summary["differences"]["verdicts"]["unsupported"]
    assert (unsupported["a"]["n"], unsupported["b"]["n"], unsupported["value"]) == (3, 1, -1 / 3)
    assert (summary["paired_by"], summary["pairs"]) == ("text", 1)
    assert (summary["changes"]["better"], summary["changes"]["removed"]) == (1, 1)
    assert summary["differences"]["answers"]["passed"]["value"] == 1


def test_one_reworded_sentence_leaves_the_rest_of_a_brief_paired(command, tmp_path):
    command("demo", "-o", ".")
    command("index", EXAMPLES / "brief/acordaos", "-o", "index.db")
    index = ("--index", "index.db")
    text = json.loads((tmp_path / "brief/summary.json").read_bytes())["document"]
    results = (tmp_path / "brief/results.jsonl").read_bytes().splitlines()
    start, _ = json.loads(results[0])["position"]["claim"]
    reworded = f"{text[:start]}Como se sabe, {text[start].lower()}{text[start + 1 :]}"
    for name, draft in (("a", text), ("b", reworded)):
        (tmp_path / f"{name}.txt").write_text(draft, encoding="utf-8")
        command("check", f"{name}.txt", *index, "-o", name)
    command("compare", "a", "b", "-o", "diff")
    summary = json.loads((tmp_path / "diff/summary.json").read_bytes())
    assert (summary["paired_by"], summary["pairs"]) == ("text", len(results))
    assert summary["changes"]["worse"] == summary["changes"]["better"] == 0
    assert summary["differences"]["verdicts"]["unsupported"]["high"] < 0.6


def test_the_p_value_agrees_with_the_interval_beside_it(command, shared, tmp_path):
    for name in "ab":
        command("grade", shared / f"files/exports/compare-{name}.jsonl", "-o", name)
    command("compare", "a", "b", "-o", "diff")
    found = json.loads((tmp_path / "diff/summary.json").read_bytes())["differences"]
    accuracy = found["content_accuracy"]
    assert abs(accuracy["value"]) == pytest.approx(0.029, abs=0.001)
    assert accuracy["low"] < 0 < accuracy["high"] and accuracy["p"] > 0.05


def test_differences_by_group(compared):
    def by_court(rows):
        return [{**row, "court": "STJ" if row["id"] < 8 else "STF"} for row in rows]

    a, b = by_court(graded(*"7" * 12)), by_court(graded(*"8" * 8, *"7" * 4))
    done, summary = compared("grade", a, b, "--by", "court")
    groups = summary["by"]["court"]
    assert {c: own["differences"]["exact_match"]["value"] for c, own in groups.items()} == {
        "STJ": -1,
        "STF": 0,
    }
    assert "By court" in done.stdout


def test_runs_with_nothing_in_common_give_nulls(compared):
    done, summary = compared("check", [claims("x", 7)], [claims("y", 7)], "--lang", "pt")
    assert summary["differences"]["verdicts"]["matched"]["value"] is None
    assert "nada foi comparado" in done.stdout


def test_what_is_not_a_run_is_refused(lastro_command, write_rows, tmp_path):
    lastro_command("grade", write_rows(*graded("7")), "-o", "a")
    lastro_command("grade", write_rows(*graded("7")), "-o", "b")
    lastro_command("check", write_rows(claims("x", 7)), "-o", "checked")

    def told(*arguments):
        done = lastro_command("compare", *arguments)
        assert done.returncode == 2
        return done.stderr

    assert "no such folder" in told("a", "nowhere")
    assert "not a run" in told("a", ".")
    assert "two runs of" in told("a", "checked")
    assert "being compared" in told("a", "b", "-o", "b", "--overwrite")
    (tmp_path / "b/results.jsonl").write_text('{"id": 0, "key"')
    assert "results.jsonl, line 1: this file of the run is damaged" in told("a", "b")
    (tmp_path / "b/summary.json").write_text('{"format_version": 99}')
    assert "format version 99" in told("a", "b")
