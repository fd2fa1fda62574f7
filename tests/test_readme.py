"""The README's examples and commands, as a reader would type them."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from benchmarks.citations import build_library
from tests.service.served import Served

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
COMMANDS = [
    line.partition("#")[0].strip()
    for block in re.findall(r"```sh\n(.*?)```", README.read_text("utf-8"), re.DOTALL)
    for line in block.splitlines()
]


def test_the_examples_give_what_they_show(shared, tmp_path, monkeypatch):
    monkeypatch.setenv("LASTRO_HOME", str(tmp_path))
    build_library(tmp_path / "library.db")
    failed, tried = doctest.testfile(
        str(README), module_relative=False, encoding="utf-8", optionflags=doctest.ELLIPSIS
    )
    assert (failed, tried) == (0, 5)


def test_ci_runs_the_commands_that_are_not_lastros():
    others = [line for line in COMMANDS if not line.startswith(("lastro ", "cd "))]
    script = (ROOT / ".ci/run").read_text("utf-8")
    assert others
    assert [line for line in others if line not in script] == []


@pytest.mark.skipif(not find_spec("torch"), reason="needs the models extra")
def test_lastros_commands_run_in_order(publishers, tmp_path):
    shutil.copytree(ROOT / "src/lastro/examples", tmp_path / "src/lastro/examples")
    folder = tmp_path
    for line in COMMANDS:
        program, *arguments = shlex.split(line.replace("~", str(tmp_path)))
        if program == "cd":
            folder /= arguments[0]
        elif line == "lastro serve":
            with Served(tmp_path) as served:
                assert served.ask("").status == 200
        elif program == "lastro":
            command = [sys.executable, "-m", "lastro", *arguments]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
    assert {path.parent.name for path in tmp_path.glob("runs/*/report.html")} == {
        "rules",
        "judge",
        "grades",
    }
