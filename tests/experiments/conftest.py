import json

import pytest
from typer.testing import CliRunner

from lastro.cli.app import app


@pytest.fixture
def lastro(tmp_path, monkeypatch):
    """The command in this process, which spares each test the import of an SDK or of PyTorch."""
    monkeypatch.chdir(tmp_path)
    runner = CliRunner(env={"COLUMNS": "200"})
    return lambda *arguments: runner.invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def run(lastro, chat_server, tmp_path):
    """Runs a protocol against the loopback server, and gives the summary and the results."""

    def run(protocol, *arguments):
        server = ("--model", "openai:small", "--base-url", chat_server.url)
        done = lastro("run", protocol, *arguments, *server, "-o", "run", "--overwrite")
        assert done.exit_code in (0, 3), done.output
        lines = (tmp_path / "run/results.jsonl").read_bytes().splitlines()
        results = list(map(json.loads, lines))
        assert (done.exit_code == 3) == any(result["error"] for result in results)
        assert len({result["key"] for result in results}) == len(results)
        return json.loads((tmp_path / "run/summary.json").read_bytes()), results

    return run
