from benchmarks import cases, decisions, fields, recognizers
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
