import json

import pytest
from scipy.stats import binomtest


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


def test_other_claims_pair_by_id_with_their_worst_verdict(compared):
    summary = compared("check", [claims("x", 7, 8, 7)], [claims("x", 7)])[1]
    assert (summary["paired_by"], summary["pairs"]) == ("id", 1)
    assert summary["differences"]["verdicts"]["unsupported"]["value"] == -1
    assert summary["differences"]["findings"]["wrong_value"]["value"] == -1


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
