"""Small fictional runs to label, made in process."""

import json

from typer.testing import CliRunner

from lastro.cli.app import app
from lastro.cli.demo import EXAMPLES

BRIEF = (EXAMPLES / "brief/peticao.md").read_text("utf-8")
SOURCE = "Tidewell had a calm quarter. Revenue was $12 million. It opened 40 stores in Ohio."


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def make_run(folder, rows, name="check", *options):
    given = folder.with_suffix(".jsonl")
    given.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    done = command(name, given, "-o", folder, *options)
    assert done.exit_code == 0, done.output
    return folder


def claim(id, text, citation="Revenue was $12 million."):
    return {"id": id, "claim": text, "citation": citation, "context": SOURCE}


def claims(right, wrong):
    return [claim(f"r{n}", "Revenue was $12 million.") for n in range(right)] + [
        claim(f"w{n}", f"Revenue was ${20 + n} million.") for n in range(wrong)
    ]
