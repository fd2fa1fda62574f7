"""The kinds of input that users reported against other tools, and the files that go with them."""

import json

import pytest

import lastro
from benchmarks.shared import rows

PASSES = ("supported", "matched")
WORST_FIRST = ("unsupported", "unverified", *PASSES, "abstained")


@pytest.mark.parametrize("of_pdfs", [False, True])
def test_reported_cases(shared, of_pdfs):
    checker = lastro.Checker(sources=shared / "files/sources")
    missed = {}
    for case in rows("cases/reported.jsonl"):
        if case.get("source", "").endswith(".pdf") == of_pdfs:
            row = {name: value for name, value in case.items() if name not in ("expect", "how")}
            worst = min((own.verdict for own in checker.check_many([row])), key=WORST_FIRST.index)
            if (verdict := "supported" if worst in PASSES else worst) != case["expect"]:
                missed[case["id"]] = verdict
    # "Holds 75 pallets" for "capacity: 75 pallets" takes a judge.
    assert missed == ({} if of_pdfs else {"json_escapes-3": "unverified"})


@pytest.mark.parametrize(
    ("name", "passes"),
    [
        ("anthropic-citations.jsonl", [True] * 6),
        ("deepeval.jsonl", [True, True, False, True, True, True]),
        ("alce-samples.json", [True, False]),
    ],
)
def test_exports(shared, lastro_command, name, passes):
    done = lastro_command("check", shared / "files/exports" / name, "--json")
    verdicts = [json.loads(line)["verdict"] for line in done.stdout.splitlines()]
    assert [own in PASSES for own in verdicts] == passes
    assert set(verdicts) <= {*PASSES, "unsupported"}
