"""The library as the default index, and `check --fetch-missing`. The texts are fictional."""

import json
from datetime import date, timedelta

import msgspec
import pytest

import lastro
from lastro._home import library_path
from lastro.corpus.index import Index
from lastro.library import fetch, web
from tests.fictional import build_index
from tests.publishers import ACORDAO, CTN, PLANALTO, catalogue_url, statute_page

TRUE = "O prazo para pagar a taxa de farol é de 30 dias (art. 2º do CTN)."
FALSE = TRUE.replace("30", "15")
CANCELLED = "Nos termos da Súmula 2/STJ, o pedágio não incide sobre balsas."
WITH_A_CONTEXT = [
    {"answer": FALSE, "context": "O prazo para pagar a taxa de farol é de 15 dias."},
    {"answer": FALSE, "context": ""},
    {"answer": FALSE, "context": []},
    {"answer": "Olá!", "context": ""},
    {"claim": CANCELLED, "source": "Súmula 2/STJ", "context": "O pedágio não incide sobre balsas."},
]


@pytest.fixture
def library(publishers):
    fetch(["CTN", "stj-sumulas"])
    publishers.requests.clear()
    yield library_path()
    assert not publishers.requests


def written(tmp_path, name):
    text = (tmp_path / "run" / name).read_text()
    return json.loads(text) if name.endswith(".json") else text


def test_the_functions_check_an_answer_with_no_context_against_it(library, tmp_path):
    assert lastro.check_answer(TRUE).verdict == "matched"
    (tmp_path / "brief.md").write_text(FALSE)
    assert lastro.Checker().check_document(tmp_path / "brief.md").verdict == "unsupported"
    rows = [{"answer": FALSE}, {"claim": "O pedágio não incide.", "source": "Súmula 2/STJ"}]
    findings = [result.faults[0] for result in lastro.check_many(rows)]
    assert [(own.kind, own.evidence.url) for own in findings] == [
        ("wrong_value", CTN),
        ("not_in_force", catalogue_url("stj-sumulas")),
    ]


def test_a_row_with_its_own_context_is_checked_as_with_no_library(
    library, command, write_rows, tmp_path
):
    def results():
        command("check", write_rows(*WITH_A_CONTEXT), "-o", "run", "--overwrite")
        mixed = lastro.Checker().check_answers([*WITH_A_CONTEXT, {"answer": TRUE}], keep_going=True)
        return written(tmp_path, "summary.json"), written(tmp_path, "results.jsonl"), [*mixed][:-1]

    with_it = results()
    library.unlink()
    assert with_it == results()


def test_a_damaged_library_stops_only_a_check_that_needs_it(library):
    library.write_text("no index" * 20)
    assert lastro.check_answer("A taxa é de R$ 5.", "A taxa é de R$ 5.").verdict == "matched"
    with pytest.raises(lastro.InputError, match=r"library\.db"):
        lastro.check_answer(TRUE)


def test_a_named_index_or_folder_takes_its_place(library, tmp_path):
    (tmp_path / "sources").mkdir()
    (tmp_path / "sources/note.txt").write_text(FALSE)
    assert lastro.Checker(sources=tmp_path / "sources").check_answer(FALSE).verdict == "matched"
    assert lastro.Checker(index=build_index(tmp_path)).check_answer(FALSE).verdict == "unverified"


def test_a_row_that_names_a_file_still_asks_for_its_folder(library):
    with pytest.raises(lastro.InputError, match="--sources"):
        list(lastro.check_many([{"claim": TRUE, "source": "note.txt"}]))


def test_the_library_is_never_taken_as_complete(library):
    (result,) = lastro.check_many([{"claim": TRUE, "source": "REsp 9.100.001"}], closed=True)
    assert result.verdict == "unverified"


def test_workers_use_it_too(library, lastro_command, write_rows):
    rows = write_rows(*[{"answer": FALSE}, WITH_A_CONTEXT[0]] * 2)
    lines = lastro_command("check", rows, "--jobs", 2, "--json").stdout.splitlines()
    assert [CTN in line for line in lines] == [True, False] * 2


def test_a_report_links_to_the_text_and_tells_the_age(publishers, command, tmp_path, monkeypatch):
    then = date.today() - timedelta(40)
    with monkeypatch.context() as patch:
        patch.setattr(web, "date", type("Earlier", (), {"today": lambda: then}))
        fetch(["CTN", "3909-900.123"])
    (tmp_path / "brief.md").write_text(FALSE)
    assert f"40 days old at this check: it is of {then}" in command(
        "check", "brief.md", "-o", "run"
    )
    page = written(tmp_path, "report.html")
    assert f'<a href="{CTN}"' in page and "40 days old" in page
    fetch(["CDC"])
    assert f"are of {then} to {date.today()}" in command("check", "brief.md")
    fetch(["CTN"])  # It is unchanged, and so is as of today. A decision does not age.
    assert "updated on the day of this check" in command("check", "brief.md")


def test_only_an_address_on_the_web_becomes_a_link(library, command, tmp_path):
    (tmp_path / "brief.md").write_text(FALSE)
    command("check", "brief.md", "-o", "run")
    edited = written(tmp_path, "results.jsonl").replace(CTN, "javascript:alert(1)")
    (tmp_path / "run/results.jsonl").write_text(edited)
    command("report", "run")
    page = written(tmp_path, "report.html")
    assert "javascript:alert" not in page and "Official text" not in page


def test_fetch_missing_sends_only_the_numbers_that_are_lacking(publishers, command, tmp_path):
    fetch(["CTN"])
    publishers.requests.clear()
    law = f"{PLANALTO}leis/l9999compilado.htm"
    publishers.pages[law] = statute_page("Lei 9.999/2000")
    (tmp_path / "brief.md").write_text(
        f"{TRUE}\n\n{FALSE.replace('do CTN', 'da Lei 9.999/2000')}\n\n"
        "Afasta-se a multa quando o farol estava apagado (Acórdão CARF 3909-900.123).\n\n"
        "Fulana Sigilosa invoca o art. 1º da Lei estadual 1.111/2001 e o REsp 9.100.001/PR."
    )
    command("check", "brief.md")
    assert not publishers.requests
    command("check", "brief.md", "--fetch-missing", "-o", "run")
    assert publishers.asked() == [law, ACORDAO]
    results = map(msgspec.json.decode, written(tmp_path, "results.jsonl").splitlines())
    assert [own["verdict"] for own in results][:3] == ["matched", "unsupported", "matched"]
    command("check", "brief.md", "--fetch-missing")
    assert publishers.asked() == [law, ACORDAO]


def test_fetch_missing_starts_a_library_and_goes_on_past_a_refusal(
    publishers, lastro_command, write_rows
):
    publishers.pages[ACORDAO] = 403
    own = {"answer": "Veja o art. 1º do CDC.", "context": "Nada."}
    rows = write_rows({"answer": TRUE}, {"claim": TRUE, "source": "Acórdão 3909-900.123"}, own)
    done = lastro_command("check", rows, "--fetch-missing", "--json")
    verdicts = [json.loads(line)["verdict"] for line in done.stdout.splitlines()]
    assert (done.returncode, verdicts[:2]) == (0, ["matched", "unverified"])
    assert ACORDAO in done.stderr and publishers.asked() == [CTN, ACORDAO]


def test_fetch_missing_adds_to_the_index_that_is_named(publishers, command, tmp_path):
    (tmp_path / "brief.md").write_text(TRUE)
    index = build_index(tmp_path)
    command("check", "brief.md", "--fetch-missing", "--index", index)
    assert Index(index).has_statutes and not library_path().exists()
    told = command("check", "brief.md", "--fetch-missing", "--sources", ".", status=2)
    assert "--index" in told


def test_index_adds_to_the_library_unless_a_file_is_named(
    command, write_rows, tmp_path, monkeypatch
):
    monkeypatch.setenv("LASTRO_HOME", str(tmp_path / "new" / "home"))
    ementa = "A taxa de farol prescreve em cinco anos."
    command("index", write_rows({"processo": "REsp 9123456 / PR", "ementa": ementa}))
    assert lastro.check_answer(f"{ementa[:-1]} (REsp 9.123.456/PR).").passed
