"""A sentence that restates a rule, against that rule. Every text and number here is fictional."""

import json

import pytest

import lastro
from lastro.corpus.building import RecordReader, add_records
from lastro.corpus.tables import Columns

SUMULAS = [
    "O pedágio fluvial incide sobre as balsas de carga, salvo as de entidade beneficente.",
    "O prático só responde pelos danos da manobra portuária se desobedecer ao comandante.",
    "É válida a notificação da multa náutica feita pelo diário eletrônico da capitania.",
    "Não cabe indenização por avaria do casco contra o dono do estaleiro naval.",
    "O armador responde pelo salário da tripulação embarcada, independentemente de culpa.",
    "O locatário da marina tem legitimidade para discutir a taxa de atracação cobrada pelo porto.",
    "É vedada a cobrança de taxa de farol sobre veleiros de recreio.",
    "O registro da embarcação furtada permanece no cadastro naval por até cinco anos.",
    "O frete marítimo pode ser reajustado pelo índice cambial, desde que pactuado.",
    "A multa adicional não se acumula com a multa única da licença, e subsiste a multa única.",
    "Cabe recurso contra a multa náutica, com efeito suspensivo, no prazo de 15 dias.",
    "O atraso da carga pela empresa não gera, por si só, a culpa solidária do comandante.",
    "O AFRM não compõe a base de cálculo do pedágio e da TUF.",
]
ARTICLE = (
    "Art. 1º A multa por atraso na vistoria da balsa será:\n\nI - de 20% do frete, no atraso comum;"
    "\n\nII - de 50% do frete, na reincidência."
)
QUESTION = "Saber se não incide pedágio fluvial sobre jangadas de turismo."


@pytest.fixture(scope="module")
def checker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    thesis = "Incide pedágio fluvial sobre jangadas de turismo."
    tables = {
        "stj-sumulas": [{"numero": n, "enunciado": own} for n, own in enumerate(SUMULAS, 1)],
        "stj-temas": [{"numero": 1, "teseFirmada": thesis, "questao": QUESTION}],
        "articles": [{"norma": "Lei 9.990/2029", "artigo": "1", "texto": ARTICLE}],
    }
    for name, rows in tables.items():
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    add_records(folder / "rules.db", RecordReader(sorted(folder.glob("*.jsonl")), Columns({})))
    return lastro.Checker(index=folder / "rules.db", judge="none")


def outcome(checker, text, **row):
    (result,) = checker.check_many([{"answer": text, **row}])
    return " ".join([result.verdict, *(f.kind for f in result.findings if f.kind != "other_form")])


SCOPE, DENIAL, TERM = (f"unsupported wrong_{own}" for own in ("scope", "direction", "subject"))
DOUBT = "unverified unconfirmed"


@pytest.mark.parametrize(
    ("number", "thesis", "expected"),
    [
        (12, "O atraso da carga gera, por si só, culpa do comandante", DENIAL),
        (12, "O atraso da carga não gera, por si só, culpa do comandante", "matched"),
        (13, "O IPVA não compõe a base de cálculo do pedágio e da TUF", TERM),
        (1, "O pedágio fluvial incide sobre balsas de carga, exceto as beneficentes", "matched"),
        (1, "O pedágio fluvial incide sobre balsas de carga, inclusive as beneficentes", SCOPE),
        (2, "O prático responde pelos danos da manobra se desobedecer ao comandante", "matched"),
        (2, "O prático sempre responde pelos danos da manobra portuária", SCOPE),
        (3, "Vale a notificação da multa náutica feita pelo diário eletrônico", "matched"),
        (3, "É inválida a notificação da multa náutica feita pelo diário eletrônico", DENIAL),
        (4, "Descabe indenização por avaria do casco contra o dono do estaleiro", "matched"),
        (4, "Cabe indenização por avaria do casco contra o dono do estaleiro", DENIAL),
        (5, "O armador responde pelo salário da tripulação, ainda que sem culpa", "matched"),
        (5, "O armador responde pelo salário da tripulação somente se houver culpa", SCOPE),
        (5, "O armador não responde pelo salário da tripulação embarcada", DENIAL),
        (6, "O locador da marina tem legitimidade para discutir a taxa de atracação", TERM),
        (7, "Não se pode fazer a cobrança de taxa de farol sobre veleiros de recreio", "matched"),
        (7, "É permitida a cobrança de taxa de farol sobre veleiros de recreio", DENIAL),
        (8, "O registro da embarcação furtada permanece até cinco anos no cadastro", "matched"),
        (8, "A embarcação furtada fica no cadastro por até três anos", "unsupported wrong_value"),
        (9, "Se pactuado, o frete marítimo pode ser reajustado pelo índice cambial", "matched"),
        (9, "O frete marítimo pode ser reajustado pelo índice cambial, pactuado ou não", DOUBT),
        (9, "O frete marítimo pode ser reajustado pelo índice cambial, mesmo sem previsão", DOUBT),
        (9, "O frete pode ser reajustado pelo índice cambial, ainda que não pactuado", SCOPE),
        (10, SUMULAS[9].replace("subsiste a multa única.", "subsiste a multa adicional"), TERM),
    ],
)
def test_a_restatement_keeps_its_rules_limits_denials_terms_and_figures(
    checker, number, thesis, expected
):
    assert outcome(checker, f"{thesis} (Súmula {number}/STJ).") == expected


def test_a_sentence_that_applies_a_rule_may_deny_and_count_what_it_likes(checker):
    text = "No caso, a embarcação furtada ficou oito anos sem registro no cadastro naval"
    assert outcome(checker, f"{text} (Súmula 8/STJ).") == "matched"


def test_a_temas_question_is_not_its_thesis(checker):
    text = "ncide pedágio fluvial sobre as jangadas de turismo (Tema 1/STJ)."
    assert outcome(checker, f"I{text}") == "matched"
    assert outcome(checker, f"Não i{text}") == DENIAL


@pytest.mark.parametrize(
    ("rate", "expected"),
    [(20, "matched"), (50, "unsupported wrong_value"), (30, "unsupported wrong_value")],
)
def test_a_rate_is_held_to_the_part_that_is_cited(checker, rate, expected):
    text = f"No atraso comum da vistoria, cobra-se multa de {rate}% do frete"
    assert outcome(checker, f"{text} (art. 1º, I, da Lei 9.990/2029).") == expected


def test_a_row_that_only_shortens_a_rule_is_matched_unless_the_rule_has_a_limit(checker):
    assert outcome(checker, "O armador responde pelo salário.", source="Súmula 5/STJ") == "matched"
    shortened = outcome(checker, "O pedágio incide sobre balsas.", source="Súmula 1/STJ")
    assert shortened.startswith("unverified")


@pytest.mark.parametrize(
    ("number", "thesis", "expected"),
    [
        (1, "O pedágio fluvial não incide sobre balsas de entidade beneficente", "matched"),
        (9, "O frete não pode ser reajustado pelo índice cambial, se não pactuado", "matched"),
        (8, "O registro da embarcação furtada permanece no cadastro por três anos", DOUBT),
        (11, "O recurso contra a multa náutica cabe em 15 dias úteis", "matched"),
        (11, "O recurso contra a multa náutica cabe em 30 dias úteis", "unsupported wrong_value"),
        (11, "Como o cliente navegou, tem 30 dias para o recurso contra a multa", DOUBT),
        (11, "Cabe recurso contra a multa náutica, sem efeito suspensivo", DENIAL),
    ],
)
def test_the_opposite_case_and_a_cases_own_figures_are_not_accused(
    checker, number, thesis, expected
):
    assert outcome(checker, f"{thesis} (Súmula {number}/STJ).") == expected
