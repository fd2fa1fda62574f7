import json

import pytest

SOURCE = "The fee is $7. The toll is 3%."
GOOD = {"id": "good", "claim": "The fee is $7.", "citation": "The fee is $7.", "context": SOURCE}
BAD = {
    "id": "bad",
    "claims": [{"claim": "The fee is $8."}, {"claim": "A $7 fee, a 3% toll."}],
    "context": SOURCE,
}


def read_run(folder):
    results = [
        json.loads(line) for line in (folder / "results.jsonl").read_text("utf-8").splitlines()
    ]
    return results, json.loads((folder / "summary.json").read_text("utf-8"))


def test_writes_a_run_and_shows_the_worst_finding(lastro_command, write_rows, tmp_path):
    done = lastro_command("check", write_rows(GOOD | {"model": "m1"}, BAD), "-o", "runs/a")
    results, summary = read_run(tmp_path / "runs/a")
    assert done.returncode == 0
    assert "The claim says $8; the source says $7." in done.stdout
    assert [(r["key"], r["verdict"]) for r in results] == [
        ("good#1", "supported"),
        ("bad#1", "unsupported"),
        ("bad#2", "matched"),
    ]
    assert results[0]["meta"] == {"model": "m1"}
    assert (summary["format_version"], summary["verdicts"]["unsupported"]["count"]) == (1, 1)
    numeric = summary["numeric_evidence"]
    assert numeric["claim_source"]["value"] == 3 / 4
    assert numeric["per_answer"]["claim_source"]["value"] == pytest.approx((1 + 2 / 3) / 2)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["rows.jsonl", "runs"]


def test_standard_input_to_json_lines(lastro_command):
    done = lastro_command("check", "-", "--json", stdin=f"claim;context\nThe fee is $7;{SOURCE}\n")
    assert (json.loads(done.stdout)["key"], done.stderr) == ("1#1", "")


@pytest.mark.parametrize(
    ("gate", "code"),
    [
        ("verdicts.unsupported<=0.34", 0),
        ("verdicts.unsupported <= 2%", 1),
        ("verdicts.unsupported.high<0.5", 1),
        ("findings.quote_missing.count==0", 0),
        ("numeric_evidence.claim_citation>=0", 1),  # null: nothing is cited
        ("findings.contradicted==0", 1),  # null: only a judge looks for it
        ("verdicts.unsupported<=2", 2),
        ("verdicts.unsuported<=0.5", 2),
        ("verdicts.unsupported", 2),
    ],
)
def test_gates(lastro_command, write_rows, gate, code):
    rows = write_rows(GOOD | {"citation": None}, BAD)
    assert lastro_command("check", rows, "--gate", "claims>0", "--gate", gate).returncode == code


def test_a_bad_row_stops_the_run_unless_told_to_keep_going(lastro_command, write_rows, tmp_path):
    (tmp_path / "calls").mkdir()
    rows = write_rows(GOOD, "{broken", {"claim": "x", "source": "gone.txt"}, GOOD)
    stopped = lastro_command("check", rows, "--sources", "calls", "-o", "run")
    assert stopped.returncode == 2
    assert "rows.jsonl, line 2" in stopped.stderr
    assert "line 3: the source “gone.txt” is not in calls" in stopped.stderr
    assert not (tmp_path / "run").exists()

    arguments = ("check", rows, "--sources", "calls", "-o", "run", "--keep-going")
    assert lastro_command(*arguments).returncode == 0
    results, summary = read_run(tmp_path / "run")
    assert [bool(r["error"]) for r in results] == [False, True, True, True]
    assert len({r["key"] for r in results}) == 4
    assert (summary["errors"], summary["claims"]) == (3, 1)
    assert lastro_command(*arguments, "--gate", "verdicts.unsupported<=1").returncode == 1


def test_sources_are_found_by_name_and_never_outside_their_folder(
    lastro_command, write_rows, tmp_path
):
    (tmp_path / "calls/2031").mkdir(parents=True)
    (tmp_path / "calls/2031/Ação.txt").write_bytes("Olá.\r\nA taxa é de 3%.".encode("cp1252"))
    (tmp_path / "secret.txt").write_text("A taxa é de 3%.", encoding="utf-8")
    (tmp_path / "calls/link.txt").symlink_to(tmp_path / "secret.txt")
    names = ["2031/Ação.txt", "acao", "../secret.txt", str(tmp_path / "secret.txt"), "link.txt"]
    rows = write_rows(*({"claim": "A taxa é 3%", "source": name} for name in names))
    done = lastro_command("check", rows, "--sources", "calls", "--json", "--keep-going")
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [r["verdict"] for r in results] == ["matched", "matched", None, None, None]
    assert results[0]["evidence"][0]["start"] == len("Olá.\r\nA taxa é de ")


def test_other_work_is_never_overwritten_silently(lastro_command, write_rows, tmp_path):
    first, second = write_rows(GOOD), write_rows(BAD, name="other.jsonl")
    assert lastro_command("check", first, "-o", "run").returncode == 0
    assert lastro_command("check", first, "-o", "run").returncode == 0
    (tmp_path / "run/notes.txt").write_text("mine")
    refused = lastro_command("check", second, "-o", "run")
    assert (refused.returncode, read_run(tmp_path / "run")[0][0]["id"]) == (2, "good")
    assert "--overwrite" in refused.stderr
    assert lastro_command("check", first, "-o", ".").returncode == 2
    assert lastro_command("check", second, "-o", "run", "--overwrite").returncode == 0
    assert read_run(tmp_path / "run")[0][0]["id"] == "bad"
    assert (tmp_path / "run/notes.txt").read_text() == "mine"


def test_errors_speak_portuguese(lastro_command):
    done = lastro_command("check", "nada.csv", "--lang", "pt")
    assert (done.returncode, done.stderr) == (2, "nada.csv: este arquivo não existe.\n")


def test_a_claim_cannot_drive_the_terminal(lastro_command, write_rows):
    done = lastro_command(
        "check", write_rows({"claim": "\x1b[2J[/red] The fee is $8.", "context": SOURCE})
    )
    assert "[/red] The fee is $8." in done.stdout
    assert "\x1b" not in done.stdout


def test_the_demo_runs_twice_in_both_languages(lastro_command, tmp_path):
    assert [lastro_command("demo").returncode for _ in range(2)] == [0, 0]
    for language in ("en", "pt"):
        verdicts = read_run(tmp_path / "lastro-demo" / language)[1]["verdicts"]
        assert all(
            verdicts[name]["count"] for name in ("supported", "matched", "unsupported", "abstained")
        )
