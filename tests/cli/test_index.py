import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from lastro.corpus.index import Index
from tests.fictional import DECISIONS, EMENTA, INTEREST, OFFICIAL, TERM, write_docx, write_pdf
from tests.pdf_pages import write


def test_adding_again_changes_nothing(lastro_command, write_rows, tmp_path):
    rows = write_rows(*DECISIONS)
    assert "added 7; already there 0" in lastro_command("index", rows, "-o", "j.db").stdout
    before = (tmp_path / "j.db").read_bytes()
    assert "added 0; already there 7" in lastro_command("index", ".", "-o", "j.db").stdout
    assert (tmp_path / "j.db").read_bytes() == before


def test_skipped_records_are_counted_with_the_reason(lastro_command, write_rows, tmp_path):
    write_rows(DECISIONS[0], {"ementa": "Sem número."}, "{broken")
    write(tmp_path / "blank.pdf", [[]])
    (tmp_path / "bad.docx").write_text("not a zip")
    done = lastro_command("index", ".", "-o", "j.db")
    assert (done.returncode, "added 1; already there 0; skipped 4" in done.stdout) == (0, True)
    assert "\n  blank.pdf" in done.stdout
    assert "rows.jsonl, line 2" in done.stdout
    assert lastro_command("index", "blank.pdf", "-o", "j.db").returncode == 2


def test_a_killed_run_leaves_the_index_whole(lastro_command, write_rows, tmp_path):
    lastro_command("index", write_rows(*DECISIONS), "-o", "j.db")
    path = tmp_path / "j.db"
    size, digest = path.stat().st_size, Index(path).digest
    many = write_rows(
        *({"processo": f"REsp {n}", "ementa": EMENTA * 9} for n in range(10**6, 10**6 + 9000))
    )
    with subprocess.Popen(
        [sys.executable, "-m", "lastro", "index", many, "-o", "j.db"], cwd=tmp_path
    ) as run:
        while run.poll() is None and path.stat().st_size == size:
            time.sleep(0.01)
        run.kill()
    index = Index(path)
    assert (index.digest, len(index.find("resp:9100001")), index.find("resp:1000000")) == (
        digest,
        1,
        [],
    )


def test_another_file_is_never_taken_for_an_index(lastro_command, write_rows, tmp_path):
    rows = write_rows(*DECISIONS)
    before = (tmp_path / rows).read_bytes()
    assert "not a Lastro index" in lastro_command("index", rows, "-o", rows).stderr
    assert (tmp_path / rows).read_bytes() == before
    lastro_command("index", rows, "-o", "j.db")
    with closing(sqlite3.connect(tmp_path / "j.db")) as connection:
        connection.execute("PRAGMA user_version = 99")
    assert "newer Lastro" in lastro_command("check", rows, "--index", "j.db").stderr


OPENING = "A autora pede a restituição da taxa de farol que pagou ao longo dos últimos anos. " * 3
LEAD = "A jurisprudência é firme quanto ao prazo que o contribuinte tem para pedir:"
QUOTED = f"Quanto aos acréscimos, “{INTEREST}”."
NOTE = "STJ, REsp 9.100.001/PR."


@pytest.mark.parametrize("suffix", [".md", ".html", ".docx", ".pdf"])
def test_a_brief_reads_alike_in_every_format(
    lastro_command, fictional_index, tmp_path, request, suffix
):
    path = tmp_path / f"peticao{suffix}"
    block = f"<blockquote style='margin-left:3cm'>{TERM} {OFFICIAL}</blockquote>"
    html = f"<p>{OPENING}</p><p>{LEAD}</p>{block}"
    if suffix == ".md":
        path.write_text(
            f"{OPENING}\n\n{LEAD}\n\n> {TERM} {OFFICIAL}\n\n{QUOTED}[^1]\n\n[^1]: {NOTE}",
            encoding="utf-8",
        )
    elif suffix == ".html":
        path.write_text(f"{html}<p>{QUOTED} ({NOTE})</p>", encoding="utf-8")
    elif suffix == ".docx":
        write_docx(
            path,
            [OPENING, LEAD, (f"{TERM} {OFFICIAL}", {"indent": 4}), (QUOTED, {"footnote": NOTE})],
        )
    else:
        write_pdf(
            request.getfixturevalue("browser"),
            path,
            f"{html}<p>{QUOTED}<sup>1</sup></p><p>Pede deferimento.</p>"
            f"<p style='font-size:70%'>1 {NOTE}</p>",
        )
    done = lastro_command(
        "check", path, "--index", fictional_index, "--json", "-o", "run", "--lang", "pt"
    )
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["verdict"], first["claim"].split(), first["citations"][0]["text"].split()) == (
        "matched",
        LEAD.split(),
        TERM.split(),
    )
    assert [finding["kind"] for finding in second["findings"]] == ["quote_misattributed"]
    assert "2 · sem lastro" in (tmp_path / "run/report.html").read_text("utf-8")


def test_a_quote_crosses_a_pdfs_pages_and_a_finding_gives_its_page(
    browser, lastro_command, write_rows, tmp_path
):
    (tmp_path / "sources").mkdir()
    html = f"<p>{OPENING} O prazo para o</p>"
    html += f"<p style='break-before:page'>pedido é de cinco anos. {OPENING}</p>"
    write_pdf(browser, tmp_path / "sources/a.pdf", html)
    row = {
        "source": "a.pdf",
        "claim": "O prazo é de dez anos.",
        "citation": "O prazo para o pedido é de cinco anos.",
    }
    result = json.loads(
        lastro_command("check", write_rows(row), "--sources", "sources", "--json").stdout
    )
    assert [(f["kind"], f["evidence"]["page"]) for f in result["findings"]] == [("wrong_value", 2)]


def test_the_first_footnote_does_not_close_the_last_quote(
    lastro_command, fictional_index, tmp_path
):
    last = (INTEREST, {"indent": 4, "footnote": "STJ, AgInt no REsp 9.300.003/CE."})
    write_docx(tmp_path / "a.docx", [(OPENING, {"footnote": OFFICIAL}), LEAD, last])
    done = lastro_command("check", "a.docx", "--index", fictional_index, "--json")
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(r["verdict"], len(r["citations"])) for r in results] == [
        ("matched", 0),
        ("matched", 1),
    ]
