import json

import pytest

from lastro.corpus.index import Index
from lastro.files.folder import SourceFolder
from lastro.files.labels.store import draw_sample
from lastro.files.runs import RunReader
from lastro.report.words import Words
from lastro.review.cards import card_of
from lastro.review.whole_sources import WholeSources
from tests.review.runs import BRIEF, SOURCE, claims, command, make_run
from tests.review.test_sheets import export, grids

LONG = f"{'The call began late. ' * 200}{SOURCE} {'Thanks were given. ' * 200}"


def sections(folder, whole=None):
    items = draw_sample(RunReader(folder)).items
    cards = {k: card_of(i, Words("en"), True, whole or WholeSources()) for k, i in items.items()}
    return {key: {s.role: s.text for s in card.sections} for key, card in cards.items()}


def cards(folder, blind=True):
    items = draw_sample(RunReader(folder)).items
    return {key: card_of(item, Words("pt"), blind, WholeSources()) for key, item in items.items()}


def test_a_claim_with_no_evidence_has_a_passage_and_the_whole_file_while_it_is_the_same(tmp_path):
    (tmp_path / "sources").mkdir()
    (tmp_path / "sources/call.txt").write_text(LONG)
    rows = [{"claim": "Ohio was the best market.", "source": "call.txt"}]
    folder = make_run(tmp_path / "run", rows, "check", "--sources", tmp_path / "sources")
    whole = WholeSources(SourceFolder(tmp_path / "sources"))
    (shown,) = sections(folder, whole).values()
    assert "40 stores in Ohio" in shown["source"]
    assert shown["whole"].strip() == LONG.strip()
    (tmp_path / "sources/call.txt").write_text("Another call.")
    assert "whole" not in sections(folder, whole)["1#1"]


def test_a_decision_can_be_read_whole_and_another_one_is_not_given_away(tmp_path):
    command("demo", "-o", tmp_path, "--lang", "pt")
    shown = sections(tmp_path / "brief", WholeSources(catalog=Index(tmp_path / "juris.db")))
    misattributed = shown["peticao.md#3"]
    assert "juros" in misattributed["citation"]
    assert "juros" not in misattributed["source"] + misattributed.get("whole", "")
    assert any("whole" in card for card in shown.values())


def test_a_card_and_a_sheet_ask_about_the_transcription_and_the_details(check_brief):
    folder = check_brief(BRIEF)
    quoted, bare = (cards(folder)[f"peticao.md#{n}"] for n in (2, 4))
    assert "transcrição é fiel" in quoted.question
    assert "transcrição" not in bare.question
    assert all("relator" in card.question for card in (quoted, bare))
    header, *rows = grids(export(folder))["Itens"]
    row = dict(zip(header, next(row for row in rows if row[0] == "peticao.md#2"), strict=True))
    assert row["O que se pergunta"] == quoted.question
    assert "pescadores basta" in row["Citação"]
    assert "Rel. Min. Beltrano Fictício" in row["Fonte indicada"]
    assert all(text in row["Fonte"] for text in ("Ministro Beltrano", "pescadores não basta"))


@pytest.mark.parametrize("options", [(), ("--closed",)])
def test_a_decision_that_the_index_lacks_is_missing_and_has_no_others_text(check_brief, options):
    quote = "os juros da restituição da taxa de farol correm desde cada pagamento indevido"
    folder = check_brief(f"Decidiu o STJ que “{quote}” (REsp 9.400.004/RJ).", *options)
    (result,) = (item.result for item in draw_sample(RunReader(folder)).items.values())
    assert [passage.source for passage in result.passages] == ["REsp 9.300.003/CE"]
    whole = WholeSources(catalog=Index(folder.parent / "juris.db"))
    (shown,) = sections(folder, whole).values()
    assert "missing: the index had no text for (REsp 9.400.004/RJ)" in shown["source"]
    assert "whole" not in shown
    assert "9.300.003" not in str(grids(export(folder)))
    report = (folder / "report.html").read_text("utf-8")
    assert "Não é a fonte citada: REsp 9.300.003/CE" in report
    (unblind,) = cards(folder, blind=False).values()
    assert unblind.sections[-1].heading.startswith("Não é a fonte citada: REsp 9.300.003/CE")


def test_a_case_that_is_held_only_as_a_temas_is_said_to_be_missing(check_brief, tmp_path):
    tema = {"numero": 991, "teseFirmada": "A taxa de farol é anual.", "processo": "REsp 9500005/SP"}
    (tmp_path / "stj-temas.jsonl").write_text(json.dumps(tema))
    command("index", tmp_path / "stj-temas.jsonl", "-o", tmp_path / "juris.db")
    (card,) = cards(check_brief("A taxa de farol é anual (REsp 9.500.005/SP).")).values()
    notice, *_, wording = (section for section in card.sections if section.role == "source")
    assert notice.text.startswith("Este julgado está faltando")
    assert wording.heading.startswith("Tema 991")


def test_a_run_of_a_model_is_labelled_by_the_shape_of_each_result(tmp_path):
    folder = make_run(tmp_path / "run", claims(1, 0))
    graded = make_run(tmp_path / "graded", [{"gold": ["Lima", "Rímac"], "answer": ""}], "grade")
    with (folder / "results.jsonl").open("ab") as results:
        results.write((graded / "results.jsonl").read_bytes())
    summary = json.loads((folder / "summary.json").read_bytes()) | {"command": "run"}
    (folder / "summary.json").write_text(json.dumps(summary))
    shown = sections(folder)
    assert list(shown.pop("r0#1")) == ["claim", "citation", "source"]
    assert list(shown.values()) == [{"answer": "(blank)", "gold": "Lima; Rímac"}]
