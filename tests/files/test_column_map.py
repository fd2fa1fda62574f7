import json

import pytest
from typer.testing import CliRunner

from lastro.cli.app import app


@pytest.fixture
def grade(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    row = {"answer": "old", "out": {"texts": ["Lima"]}, "Certo": "Lima"}
    (tmp_path / "a.jsonl").write_text(json.dumps(row))
    (tmp_path / "a.csv").write_text("Provas\nCaso;Dito\n7;Lima\n")
    (tmp_path / "b.csv").write_text("caso;Certo\n7;Lima\n")
    return lambda written: CliRunner().invoke(app, ["grade", "--json", *written.split()])


def test_a_map_reaches_into_a_row_and_keeps_what_had_the_name(grade):
    result = json.loads(grade("a.jsonl --map resposta=out.texts.0 --map gold=certo").stdout)
    assert (result["outcome"], result["meta"]["unmapped_answer"]) == ("exact", "old")


def test_one_map_serves_the_answers_and_their_golds(grade):
    done = grade("a.csv --gold b.csv --map id=Caso --map answer=Dito --map gold=Certo")
    assert [json.loads(done.stdout)[name] for name in ("id", "outcome")] == ["7", "exact"]


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("a.csv --map answer=Dito --map gold=Sim", "no column “Sim”. The columns are: Caso, Dito"),
        ("a.jsonl --map gold=Certo --map question=Q", "no column “Q”"),
        ("a.csv --map Dito=answer", "has no field “Dito”"),
        ("a.csv --map answer", "Write it as FIELD=COLUMN"),
        ("a.csv --map answer=Dito --map answer=Caso", "two columns for “answer”"),
    ],
)
def test_a_wrong_map_is_told(grade, written, told):
    done = grade(written)
    assert done.exit_code == 2
    assert told in " ".join(done.stderr.split())
