import json

from lastro.corpus.index import Index
from lastro.files.folder import SourceFolder
from lastro.files.labels.store import draw_sample
from lastro.files.runs import RunReader
from lastro.report.words import Words
from lastro.review.cards import card_of
from lastro.review.whole_sources import WholeSources
from tests.review.runs import SOURCE, claims, command, make_run

LONG = f"{'The call began late. ' * 200}{SOURCE} {'Thanks were given. ' * 200}"


def sections(folder, whole=None):
    items = draw_sample(RunReader(folder)).items
    cards = {k: card_of(i, Words("en"), True, whole or WholeSources()) for k, i in items.items()}
    return {key: {s.role: s.text for s in card.sections} for key, card in cards.items()}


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
