import shutil
from collections import Counter, defaultdict

import pytest

import lastro
from benchmarks import answers, cases, citations, decisions, fields, judge, recognizers
from benchmarks.shared import TRANSCRIPTS, rows


def missed(file, needs, **options):
    chosen = [case for case in rows(file) if case["needs"] == needs]
    assert chosen
    return cases.score(chosen, cases.by_lastro(chosen, **options))


def test_transcripts(shared):
    assert missed("cases/transcripts.jsonl", "facts", sources=TRANSCRIPTS) == ([], [], [])


def test_claims(shared):
    assert missed("cases/check.jsonl", "facts") == ([], [], [])


def test_binding(shared):
    assert missed("cases/transcripts.jsonl", "binding", sources=TRANSCRIPTS) == ([], [], [])
    assert missed("cases/check.jsonl", "binding") == ([], [], [])


def test_references(shared):
    assert missed("cases/check.jsonl", "law") == ([], [], [])


def test_decisions(shared, tmp_path):
    index = decisions.build_index(tmp_path / "juris.db", [shared / t for t in decisions.TABLES])
    # This case is labelled true, but its quote cuts the "Não" off "Não ocorrendo a antecipação".
    assert missed("cases/decisions.jsonl", "law", index=index) == (["1202-001.219-carf"], [], [])


def test_citations_and_holdings(shared, tmp_path):
    checker = lastro.Checker(index=citations.build_library(tmp_path / "library.db"), judge="none")
    counts = defaultdict(Counter)
    for case in rows("cases/citations.jsonl"):
        result = citations.result_at(checker, case)
        counts[case["id"].partition("-")[0], case["label"]][result and result.verdict] += 1
    for case in rows("cases/holdings.jsonl"):
        counts["holding", case["label"]][checker.check_answer(case["answer"]).verdict] += 1

    def share(verdicts, *groups):
        own = sum((counts[group] for group in groups), Counter())
        return sum(own[verdict] for verdict in verdicts) / own.total()

    passed, accused = citations.PASSED, ["unsupported"]
    right = ("article", "right"), ("precedent", "right")
    assert share(accused, *right) <= 0.04 and share(passed, *right) >= 0.7
    assert share(accused, ("article", "nonexistent")) >= 0.85
    assert share(accused, ("precedent", "unrelated")) >= 0.65
    assert share(passed, ("precedent", "unrelated")) <= 0.12
    assert share(passed, ("article", "unrelated")) <= 0.35
    true, false = ("holding", "supported"), ("holding", "unsupported")
    assert share(passed, true) >= 0.6 and share(accused, true) <= 0.04
    assert share(accused, false) >= 0.5 and share(passed, false) <= 0.35


@pytest.fixture(scope="module")
def stj(shared, tmp_path_factory):
    tables = sorted((shared / "data/pt").glob("stj-*/*"))
    index = decisions.build_index(tmp_path_factory.mktemp("stj") / "stj.db", tables)
    return lastro.Checker(index=index, judge="none")


@pytest.mark.parametrize(
    ("name", "cited", "faults"),
    [
        *((name, 30, []) for name in ("plain.docx", "watermark.pdf", "two-columns.pdf")),
        *((name, 20, []) for name in ("letterhead.docx", "letterhead.pdf")),
        ("partly-scanned.pdf", 30, []),
        ("alike-first-lines.pdf", 2, ["quote_missing"]),
        ("hidden-word.docx", 1, ["quote_altered"]),
    ],
)
def test_briefs_as_they_are_saved(shared, stj, name, cited, faults):
    if "scanned" in name and not shutil.which("tesseract"):
        pytest.skip("needs Tesseract")
    results = stj.check_document(shared / "files/briefs" / name).claims
    assert (len(results), [own.kind for r in results for own in r.faults]) == (cited, faults)


def verdicts_on_meaning(spec):
    """The counts for the true answers, and for the false."""
    chosen = rows("cases/meaning.jsonl")
    checked = list(zip(chosen, judge.checked(chosen, spec), strict=True))
    return (
        Counter(answer.verdict for case, answer in checked if answers.is_true(case) == truth)
        for truth in (True, False)
    )


def test_meaning_with_no_judge(shared):
    true, false = verdicts_on_meaning("none")
    assert not false["supported"]
    assert false["matched"] <= 0.35 * false.total()
    assert true["supported"] + true["matched"] >= 0.65 * true.total()
    assert true["unsupported"] <= 0.05 * true.total()


def test_meaning_with_the_local_judge(shared):
    pytest.importorskip("torch")
    true, false = verdicts_on_meaning("local")
    assert false["supported"] + false["matched"] <= 0.08 * false.total()
    assert false["unsupported"] >= 0.7 * false.total()
    assert true["unsupported"] <= 0.06 * true.total()


def test_no_false_statement_of_a_holding_is_supported(shared, tmp_path):
    pytest.importorskip("torch")
    tables = [shared / "data/pt/carf-2020/acordaos.csv", shared / decisions.TABLES[0]]
    tables += (shared / "data/pt/sumulas-temas").glob("*-sumulas.*")
    index = decisions.build_index(tmp_path / "juris.db", tables)
    chosen = [case for case in rows("cases/law.jsonl") if case.get("needs") == "meaning"]
    verdicts = {r.id: r.verdict for r in lastro.check_many(chosen, index=index, judge="local")}
    passed = {case["expect"] for case in chosen if verdicts[case["id"]] == "supported"}
    assert passed == {"supported"}
    # Acórdão 9303-010.768 asks whether a set-off is a payment, and holds that it is not.
    assert (verdicts["true-1"], verdicts["negation-1"]) == ("supported", "unsupported")


def test_facts(shared):
    assert cases.missed_facts(rows("cases/facts.jsonl")) == []


def test_recognizers_text(shared):
    for language in ("en", "pt"):
        found = [
            v in recognizers.by_lastro(text, language)
            for text, v in recognizers.expected_values(language)
        ]
        assert sum(found) / len(found) >= 0.85


def test_grades(shared):
    pairs = fields.graded(rows("cases/grade.jsonl"))
    assert [case["id"] for case, result in pairs if not fields.is_as_expected(case, result)] == []
