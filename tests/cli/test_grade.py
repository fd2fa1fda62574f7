import json

import pytest

from lastro import InputError, grade


def read_run(folder):
    lines = (folder / "results.jsonl").read_text(encoding="utf-8").splitlines()
    summary = json.loads((folder / "summary.json").read_text(encoding="utf-8"))
    return {result["key"]: result for result in map(json.loads, lines)}, summary


def outcomes(results):
    return {key: result["outcome"] for key, result in results.items()}


def test_the_papers_counts_give_its_rates(lastro_command, write_rows, tmp_path):
    """Of 500 answers, 291 switch script and 120 of those are right; 355 fail the string test."""
    capitals = [
        ("Paris", "पेरिस", "Lyon"), ("London", "लंदन", "Leeds"), ("Berlin", "बर्लिन", "Munich"),
        ("Madrid", "मैड्रिड", "Seville"), ("Tokyo", "टोक्यो", "Osaka"),
    ]  # fmt: skip
    answers = {
        120: lambda n: capitals[n % 5][1],
        171: lambda n: capitals[(n + 1) % 5][1],
        64: lambda n: capitals[n % 5][2],
        135: lambda n: f"It is {capitals[n % 5][0]}.",
        10: lambda n: "I don't know.",
    }
    rows = (
        {"question": "What is the capital?", "gold": [capitals[n % 5][0]], "answer": answer(n)}
        for size, answer in answers.items()
        for n in range(size)
    )
    lastro_command("grade", write_rows(*rows), "-o", "run")
    summary = read_run(tmp_path / "run")[1]
    rates = [summary[n] for n in ("proxy_hallucination", "adjusted_hallucination", "script_switch")]
    assert [(rate["value"], rate["n"]) for rate in rates] == [
        (0.71, 500),
        (0.47, 500),
        (0.582, 500),
    ]


@pytest.mark.parametrize(
    "header",
    [
        "gabarito;resposta",
        "Ground Truth;response",
        "expected_output;actual_output",
        "reference;prediction",
    ],
)
def test_other_headers_from_standard_input(lastro_command, header):
    done = lastro_command("grade", "-", "--json", stdin=f"{header}\n8;eight\n")
    assert json.loads(done.stdout)["outcome"] == "variant"


def test_two_tables_join_on_id_and_drop_none(lastro_command, write_rows, tmp_path):
    gold = write_rows("id;uf;valor", "1.0;PR;", "2;SC;R$ 5,00", "3;BA;", name="gold.csv")
    answers = write_rows(
        {"id": 2, "UF": "Santa Catarina", "valor": None, "model": "m"},
        {"id": 1, "UF": "PR", "valor": 9, "model": "m"},
        {"id": 4, "UF": "AM", "valor": 1, "model": "n"},
    )
    done = lastro_command("grade", answers, "--gold", gold, "--by", "model", "-o", "run")
    results, summary = read_run(tmp_path / "run")
    assert list(outcomes(results).items()) == [
        ("2#uf", "variant"), ("2#valor", "abstained"), ("1#uf", "exact"), ("1#valor", "wrong"),
        ("4#uf", "undecided"), ("4#valor", "undecided"),
        ("3#uf", "abstained"), ("3#valor", "abstained"),
    ]  # fmt: skip
    assert (summary["only_in_answers"]["ids"], summary["only_in_gold"]["ids"]) == ([4], ["3"])
    assert (summary["omitted"]["count"], summary["invented"]["count"]) == (2, 1)
    assert list(summary["by"]["model"]) == ["m", "n", "(none)"]
    assert "Ids with no gold" in done.stdout and "Ids with no answer" in done.stdout


def test_two_tables_of_short_answers(lastro_command, write_rows):
    gold = write_rows({"id": "a", "question": "How many?", "answers": ["8"]}, name="gold.jsonl")
    answers = write_rows("id,answer", "a,eight", name="answers.csv")
    result = json.loads(lastro_command("grade", answers, "--gold", gold, "--json").stdout)
    assert (result["outcome"], result["question"]) == ("variant", "How many?")


def test_a_table_with_no_answers_is_refused(lastro_command, write_rows):
    gold = write_rows("id,uf", "1,PR", name="gold.csv")
    done = lastro_command("grade", write_rows("id,uf", name="answers.csv"), "--gold", gold)
    assert (done.returncode, "no rows" in done.stderr) == (2, True)


def test_a_record_is_the_gold_and_what_it_lacks_is_never_wrong(
    lastro_command, write_rows, tmp_path
):
    record = {
        "processo": "REsp 9123456 / PR",
        "relator": "Ministra IOLANDA TAQUARI",
        "orgao_julgador": "T3 - TERCEIRA TURMA",
        "data_julgamento": "04/03/2021",
        "ementa": "TRIBUTÁRIO. PRAZO.",
        "acordao": "Acordam, por unanimidade, negar provimento ao recurso, nos termos do voto.",
    }
    twins = (
        {**record, "processo": "REsp 9777001 / BA", "data_julgamento": day, "ementa": ementa}
        for day, ementa in (("01/05/2021", "PENAL. FURTO."), ("02/05/2021", "CIVIL. POSSE."))
    )
    lastro_command("index", write_rows(record, *twins, name="records.jsonl"), "-o", "index.db")
    answer = {
        "processo": "Recurso Especial nº 9.123.456",
        "classe": "Recurso Especial",
        "relatora": "Iolanda Taquari",
        "turma": "4ª Turma",
        "data_julgamento": "4 de março de 2021",
        "publicacao": "2021-03-09",
        "uf": None,
        "resultado": "desprovido",
        "valor": "R$ 1,00",
    }
    rows = write_rows(
        {"id": "a", "source": "REsp 9.123.456/PR", "model": "m", **answer},
        {"id": "b", "source": "REsp 9.000.001/PR", "answer": {"uf": "PR"}},
        {"id": "c", "source": "REsp 9.777.001/BA", "answer": {"uf": "BA"}},
    )
    lastro_command("grade", rows, "--index", "index.db", "--by", "model", "-o", "run")
    results = read_run(tmp_path / "run")[0]
    told = {
        k: r["reasons"][0] if r["outcome"] == "undecided" else r["outcome"]
        for k, r in results.items()
    }
    assert told == {
        "a#processo": "variant", "a#classe": "variant", "a#relatora": "variant", "a#turma": "wrong",
        "a#data_julgamento": "variant", "a#publicacao": "not_in_record", "a#uf": "abstained",
        "a#resultado": "variant", "a#valor": "not_in_record", "b#uf": "not_in_index",
        "c#uf": "ambiguous_source",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("gate", "code"),
    [
        ("content_accuracy>=0.5", 0),
        ("fields.value.content_accuracy>0.5", 1),
        ("by.model.a.outcomes.wrong==0", 0),
        ("by.model.b.outcomes.wrong==0", 1),
        ("by.model.c.outcomes.wrong==0", 2),
        ("accuracy>0", 2),
    ],
)
def test_gates_reach_fields_and_groups(lastro_command, write_rows, gate, code):
    rows = write_rows(
        {"model": "a", "gold": {"value": 1}, "answer": {"value": 1}},
        {"model": "b", "gold": {"value": 1}, "answer": {"value": 2}},
    )
    assert lastro_command("grade", rows, "--by", "model", "--gate", gate).returncode == code


def test_check_groups_by_any_field(lastro_command, write_rows, tmp_path):
    rows = write_rows(
        {"run": {"model": "a"}, "language": "en", "claim": "It is $7.", "context": "It is $7."},
        {"run": {"model": "b"}, "claim": "It is $8.", "context": "It is $7."},
    )
    done = lastro_command("check", rows, "--by", "run.model", "--by", "language", "-o", "run")
    by = read_run(tmp_path / "run")[1]["by"]
    assert [own["verdicts"]["unsupported"]["value"] for own in by["run.model"].values()] == [0, 1]
    assert list(by["language"]) == ["en", "(none)"]
    assert "By run.model" in done.stdout
    assert "By run.model" in (tmp_path / "run/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("row", "options", "told"),
    [
        ({"answer": "a"}, [], "rows.jsonl, line 1: the row has no `gold`"),
        ({"gold": "a"}, ["--lang", "pt"], "linha 1: a linha não tem `resposta`"),
        ({"gold": " ", "answer": "a"}, [], "`gold` is blank"),
        ({"gold": "a", "answer": {"x": 1}}, [], "`answer` is an object"),
        ({"gold": "a", "answer": "a", "model": 1}, ["--by", "modle"], "The nearest are: model"),
        ({"gold": "a", "answer": "a"}, ["--judge", "x"], "no judge “x”"),
        ({"gold": "a", "answer": "a"}, ["--gold", "rows.jsonl"], "no `id`"),
        ({"gold": "a", "answer": "a"}, ["--fields", "rows.jsonl"], "not valid TOML"),
        ({"gold": "a", "answer": "a"}, ["--gold", "a", "--index", "b"], "not both"),
    ],
)
def test_bad_input_is_explained(lastro_command, write_rows, row, options, told):
    done = lastro_command("grade", write_rows(row), *options)
    assert (done.returncode, told in done.stderr) == (2, True), done.stderr


def test_a_bad_row_is_kept_as_an_error_and_fails_any_gate(lastro_command, write_rows, tmp_path):
    rows = write_rows({"gold": "a", "answer": "a"}, "{broken")
    done = lastro_command("grade", rows, "--keep-going", "--gate", "exact_match==1", "-o", "run")
    results, summary = read_run(tmp_path / "run")
    assert (done.returncode, summary["errors"]) == (1, 1)
    assert list(outcomes(results).values()) == ["exact", None]


def test_the_local_judge_names_the_extra_that_it_needs(monkeypatch):
    monkeypatch.setattr("lastro.models.hub.find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"install '\.\[models\]'"):
        grade("a", "b", judge="local")


def test_the_demo_grades_in_both_languages(lastro_command, tmp_path):
    lastro_command("demo")
    for language in ("en", "pt"):
        found = read_run(tmp_path / f"lastro-demo/{language}-grade")[1]["outcomes"]
        assert [name for name, rate in found.items() if not rate["count"]] == ["undecided"]


def test_the_local_judge_settles_a_translation(lastro_command, write_rows):
    pytest.importorskip("transformers")
    rows = write_rows(
        {"question": "What covers most of the Earth?", "gold": "water", "answer": "पानी"}
    )
    done = lastro_command("grade", rows, "--judge", "local", "--json")
    assert json.loads(done.stdout)["reasons"] == ["language", "judge"]
