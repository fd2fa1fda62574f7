from collections import Counter

import pytest

import lastro
from benchmarks import answers, cases, decisions, fields, judge, recognizers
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
