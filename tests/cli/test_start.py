"""A short job loads only what it needs. `benchmarks/throughput.py` times it."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from lastro.cli.app import app

LIST_MODULES = """
import sys
from lastro.cli.app import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""
HEAVY = {
    "concurrent", "jinja2", "numpy", "pydantic", "rapidfuzz", "rich", "sqlite3", "torch",
    "xlsxwriter",
    "lastro.corpus", "lastro.experiments", "lastro.law.briefs", "lastro.law.decisions.grounds",
    "lastro.law.statutes", "lastro.checks.meaning.questions", "lastro.models", "lastro.review",
}  # fmt: skip


def modules_loaded_by(*arguments):
    command = [sys.executable, "-c", LIST_MODULES, *map(str, arguments)]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())


def test_help_loads_no_work():
    loaded = modules_loaded_by("--help")
    assert "lastro.cli.schema" in loaded
    assert not loaded & {*HEAVY, "msgspec", "lastro.facts", "lastro.engine", "lastro.report"}


@pytest.mark.parametrize(
    ("claim", "quote", "unneeded"),
    [
        ("Sales were $6 million.", "We sold $5 million.", {"lastro.facts.references.finders"}),
        ("A multa foi de R$ 6 mil.", "Fixou-se a multa em R$ 5.000,00.", set()),
    ],
)
def test_one_claim_loads_only_what_it_needs(tmp_path, claim, quote, unneeded):
    rows = tmp_path / "one.jsonl"
    rows.write_text(json.dumps({"claim": claim, "citation": quote, "context": quote}))
    loaded = modules_loaded_by("check", rows)
    assert "lastro.engine.claim_check" in loaded
    assert not loaded & {*HEAVY, *unneeded, "lastro.cli.grade"}


def test_a_misspelt_command_is_compared_with_all():
    assert "Did you mean 'compare'" in CliRunner().invoke(app, ["compair"]).output
