"""What the commands read and write fits the schemas, and loads into pandas."""

import json
from pathlib import Path

import pandas as pd
import pytest
from jsonschema import Draft202012Validator
from typer.testing import CliRunner

from lastro.cli.app import app
from lastro.cli.schema import SchemaName

NUMBER = "00012345620298260100"
ROWS = {
    "check": [
        {"id": "007", "claim": "It rose 5%.", "citation": "It rose 6%", "context": "It rose 7%."},
        {"id": NUMBER, "answer": "It rose 7% [1].", "context": ["It rose 7%."], "n": 10**20},
        {"id": "1e5", "claims": [{"claim": "x", "citation": ["y", 1]}], "source": "absent.txt"},
    ],
    "grade": [
        {"id": "007", "answer": NUMBER, "gold": [NUMBER]},
        {"id": NUMBER, "answer": {"processo": NUMBER}, "gold": {"processo": NUMBER}},
        {"id": "1e5", "answer": "0012", "gold": None},
    ],
    "facts": [{"id": id, "text": f"R$ 5 no processo {NUMBER}"} for id in ("007", NUMBER, "1e5")],
}


def lastro(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.stderr
    return done.stdout


def problems(name, rows):
    validator = Draft202012Validator(json.loads(lastro("schema", name)))
    assert rows
    return [error.message for row in rows for error in validator.iter_errors(row)]


def lines(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


@pytest.fixture(scope="module", params=ROWS)
def run(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs") / request.param
    rows = folder.with_name("rows.jsonl")
    rows.write_text("\n".join(map(json.dumps, ROWS[request.param])))
    lastro(request.param, rows, "-o", folder, "--keep-going")
    return folder


@pytest.mark.parametrize("name", SchemaName)
def test_each_is_a_schema_that_can_fail(name):
    Draft202012Validator.check_schema(json.loads(lastro("schema", name)))
    assert problems(name, [{}])


def test_a_run_fits_its_schemas(run):
    assert problems(f"{run.name}-input", ROWS[run.name]) == []
    assert problems(f"{run.name}-result", lines(run / "results.jsonl")) == []
    folders = [run]
    if run.name != "facts":
        folders.append(run.with_name("compared"))
        lastro("compare", run, run, "-o", folders[1])
        assert problems("compare-result", lines(folders[1] / "results.jsonl")) == []
    summaries = [json.loads((folder / "summary.json").read_bytes()) for folder in folders]
    assert problems("summary", summaries) == []


def test_a_wrong_value_does_not_fit():
    assert problems("check-input", [{"claim": ["a list"]}])
    assert problems("check-result", [{"id": 1, "key": "1#1", "claim": "", "verdict": "true"}])
    assert problems("facts-result", [{"id": 1, "key": "1", "facts": [{"kind": "money"}]}])


@pytest.mark.parametrize("command", ROWS)
def test_the_cases_fit_too(shared, command):
    rows = lines(shared / "cases" / f"{command}.jsonl")
    assert problems(f"{command}-input", rows) == []
    results = lastro(command, shared / "cases" / f"{command}.jsonl", "--json").splitlines()
    assert problems(f"{command}-result", list(map(json.loads, results[::3]))) == []


def test_results_load_into_pandas_with_their_numbers_as_text(run):
    frame = pd.json_normalize(map(json.loads, (run / "results.jsonl").read_bytes().splitlines()))
    assert list(frame["id"]) == ["007", NUMBER, "1e5"]
    if run.name == "grade":
        assert list(frame["answer"]) == [NUMBER, NUMBER, "0012"]
    if run.name == "check":
        assert frame["meta.n"][1] == 10**20
    else:  # pandas's own parser takes no integer of 20 digits.
        plain = pd.read_json(run / "results.jsonl", lines=True, dtype=False)
        assert list(plain["id"]) == list(frame["id"])
