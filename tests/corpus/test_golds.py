"""The vote, who appealed and who won, graded against fictional records."""

import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lastro
from benchmarks.decisions import build_index
from lastro.grading.fields.headers import part_named

PANEL = "Acordam os membros do colegiado, "
U = "por unanimidade de votos, "
HEADING = (
    "RECURSO ESPECIAL Nº 9.100.007 - PR\nRELATOR : MINISTRO IVO TAQUARI\n"
    "RECORRENTE : BALSAS DO IGUAÇU LTDA\nRECORRIDO : FAZENDA NACIONAL\n\nÉ o relatório."
)
# Each record's number, its ruling, and its other columns.
RECORDS = {
    "denied": (
        "3401-900.001",
        U + "negar provimento ao recurso voluntário.",
        {"ementa": "Assunto: Contribuição para o PIS/Pasep\nExercício: 2029\nReflexo na CSLL."},
    ),
    "bare": ("1802-900.002", "por maioria de votos, dar provimento ao recurso.", {}),
    "bare_doubtful": (
        "1301-900.003",
        U + "negar provimento ao recurso.",
        {"ementa": "RECURSO DE OFÍCIO. LIMITE DE ALÇADA. Aplica-se o limite vigente."},
    ),
    "casting": (
        "9303-900.004",
        U + "conhecer do recurso especial da Fazenda Nacional e, no mérito, "
        "pelo voto de qualidade, dar-lhe provimento, vencidos os conselheiros Ivo e Ana.",
        {},
    ),
    "partly": ("2201-900.005", U + "dar provimento parcial ao recurso voluntário.", {}),
    "ex_officio": ("1401-900.006", U + "negar provimento ao recurso de ofício.", {}),
    "one_side": (
        "1402-900.007",
        U + "negar provimento ao recurso de ofício e, por maioria, dar "
        "provimento ao recurso voluntário.",
        {},
    ),
    "both_lose": ("1402-900.008", U + "negar provimento aos recursos de ofício e voluntário.", {}),
    "elliptic": (
        "1402-900.009",
        U + "dar provimento ao recurso de ofício e negar ao voluntário.",
        {},
    ),
    "inquiry": ("3402-900.010", U + "converter o julgamento em diligência.", {}),
    "by_points": (
        "3402-900.011",
        U + "negar provimento ao recurso voluntário quanto ao frete e, "
        "por maioria, dar provimento quanto à multa.",
        {},
    ),
    "tie": (
        "9101-900.012",
        "em face do empate no julgamento, negar provimento ao recurso especial.",
        {"ementa": "Recurso Especial do Procurador Negado."},
    ),
    "outvoted": (
        "9202-900.013",
        "dar provimento ao recurso especial. Vencido o Conselheiro Ivo.",
        {},
    ),
    "clarified": (
        "3201-900.014",
        U + "acolher os embargos da Fazenda Nacional para negar provimento ao recurso voluntário.",
        {},
    ),
    "fine": ("3201-900.015", U + "negar provimento ao recurso mantendo a multa de ofício.", {}),
    "restored": (
        "9303-900.016",
        U + "dar provimento ao recurso especial da Fazenda Nacional para "
        "negar provimento ao recurso voluntário.",
        {},
    ),
    "internal": (
        "AgInt no REsp 9.100.001/PR",
        U + "negar provimento ao recurso.",
        {"ementa": "1. O recurso especial da Fazenda foi provido. 2. Agravo interno não provido."},
    ),
    "heard": (
        "AREsp 9.100.002/PR",
        U + "conhecer do agravo para dar provimento ao recurso especial.",
        {},
    ),
    "plural": ("REsp 9.100.003/PR", U + "negar provimento aos recursos especiais.", {}),
    "named": (
        "REsp 9.100.004/PR",
        U + "dar provimento ao recurso especial de União Balsas Ltda.",
        {},
    ),
    "two_names": (
        "REsp 9.100.005/PR",
        U + "dar provimento ao recurso de Ivo Taquari e negar provimento ao recurso de Ana Prado.",
        {},
    ),
    "part_heard": (
        "REsp 9.100.006/PR",
        U + "conhecer em parte do recurso e, nessa parte, dar-lhe provimento.",
        {},
    ),
    "in_columns": (
        "9303-900.017",
        U + "negar provimento ao recurso especial.",
        {"Recorrente": "FAZENDA NACIONAL ", "Recorrida": "BALSAS DO IGUAÇU LTDA"},
    ),
    "listed": ("REsp 9.100.007/PR", U + "dar provimento ao recurso.", {"inteiro_teor": HEADING}),
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("golds")
    rows = (
        {"numero_decisao" if number[0].isdigit() else "processo": number, "acordao": PANEL + ruling}
        | others
        for number, ruling, others in RECORDS.values()
    )
    (folder / "records.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return build_index(folder / "index.db", [folder / "records.jsonl"])


def told(result):
    if result.outcome == "undecided":
        return result.reasons[0]
    return "right" if result.correct else result.outcome


def graded(index, record, header, answer):
    row = {"source": RECORDS[record][0], "answer": {header: answer}}
    return next(lastro.grade_many([row], index=index))


def cases(record, header, **answers):
    return [(record, header, answer, grade) for grade, own in answers.items() for answer in own]


VOTES = [
    *cases(
        "denied",
        "Votação",
        right=[
            "Unânime",
            "v.u.",
            "à unanimidade de votos",
            "Unanimous",
            "unânime, sem divergência",
        ],
        wrong=[
            "Maioria",
            "não unânime",
            "não foi unânime",
            "5x3",
            "unânime ou maioria",
            "monocrática",
        ],
        possible_paraphrase=["8x0", "tranquila"],
        abstained=["não consta"],
    ),
    *cases(
        "bare",
        "Vote",
        right=["por maioria (5 a 3)", "majority", "Não unânime", "split decision"],
        wrong=["unânime", "voto de qualidade", "4x4"],
    ),
    *cases(
        "casting",
        "Quórum",
        right=[
            "Qualidade",
            "voto de minerva",
            "casting vote",
            "maioria, pelo voto de qualidade",
            "unânime no conhecimento; qualidade no mérito",
        ],
        partial=["maioria", "empate"],
        several_votes=["Unânime"],
    ),
    *cases(
        "by_points",
        "Votação",
        right=["unânime e maioria"],
        several_votes=["unânime", "maioria"],
        wrong=["voto de qualidade"],
    ),
    *cases(
        "tie",
        "Votação",
        right=["empate", "art. 19-E"],
        extra_words=["voto de qualidade"],
        wrong=["unânime"],
    ),
    *cases(
        "outvoted", "Votação", right=["não unânime"], extra_words=["maioria"], wrong=["unânime"]
    ),
    *cases(
        "denied",
        "Unânime? (sim/não)",
        right=["Sim", True, 1],
        wrong=["Não", False, "Não, por maioria"],
    ),
    *cases("casting", "Voto de qualidade?", right=["S"]),
    *cases("bare", "Voto de qualidade?", right=["não"], wrong=["yes"]),
    *cases("by_points", "Unânime?", several_votes=["sim", "não"]),
]
APPELLANTS = [
    *cases(
        "denied",
        "Recorrente",
        right=[
            "Contribuinte",
            "o sujeito passivo",
            "The taxpayer",
            "recurso voluntário",
            "a empresa",
            "Contribuinte x Fazenda Nacional",
        ],
        wrong=["Fazenda Nacional", "PGFN", "de ofício", "ambos", "contribuinte ou Fazenda"],
        party_unknown=["Balsas do Iguaçu Ltda.", "Fazenda Santa Rita"],
        possible_paraphrase=["não foi o contribuinte"],
    ),
    *cases("bare", "Quem recorreu?", right=["contribuinte"], wrong=["Fisco"]),
    *cases("bare_doubtful", "Recorrente", not_in_record=["contribuinte", "Fazenda"]),
    *cases(
        "casting",
        "Appellant",
        right=["União (Fazenda Nacional)", "Procuradoria", "the National Treasury"],
        wrong=["contribuinte", "recurso de ofício", "Balsas S/A", "Banco do Iguaçu"],
        party_unknown=["Fazenda Estadual"],
    ),
    *cases(
        "ex_officio",
        "Recorrente",
        right=["De ofício", "ex officio", "Fazenda", "DRJ"],
        wrong=["contribuinte"],
    ),
    *cases(
        "one_side",
        "Recorrente(s)",
        right=[
            "Ambos",
            "both parties",
            "Contribuinte e Fazenda",
            "voluntário e de ofício",
            "Fazenda/Contribuinte",
            ["Fazenda", "contribuinte"],
        ],
        partial=["contribuinte"],
    ),
    *cases("fine", "Recorrente", right=["contribuinte"], wrong=["de ofício"]),
    *cases("restored", "Recorrente", right=["Fazenda"], wrong=["ambos"]),
    *cases("in_columns", "Recorrente", right=["PGFN"], wrong=["Balsas do Iguaçu", "contribuinte"]),
    *cases("tie", "Recorrente", right=["Fazenda"]),
    *cases("clarified", "Embargante", right=["Fazenda"], wrong=["ambos"]),
    *cases("internal", "Agravante", not_in_record=["Fazenda", "contribuinte"]),
    *cases("plural", "Recorrente", several_appeals=["contribuinte"]),
    *cases(
        "named",
        "Recorrente",
        right=["UNIÃO BALSAS", "União Balsas Ltda"],
        wrong=["União"],
        party_unknown=["contribuinte", "Moinhos Prado"],
    ),
    *cases(
        "two_names",
        "Recorrentes",
        right=["Ivo Taquari e Ana Prado", "Ana Prado; Ivo Taquari"],
        partial=["Ana Prado"],
    ),
    *cases(
        "listed",
        "Recorrente",
        right=["Balsas do Iguaçu", "contribuinte", "Balsas do Iguaçu Ltda. (contribuinte)"],
        wrong=["Moinhos Prado S.A.", "Fazenda Nacional"],
        party_unknown=["BDI"],
    ),
    *cases("casting", "Recurso da Fazenda?", right=["sim"], wrong=["não"]),
    *cases("one_side", "Contribuinte recorreu?", right=["sim"], wrong=["não"]),
    *cases("casting", "Recurso de ofício?", right=["não"], wrong=["sim"]),
]
WINNERS = [
    *cases(
        "denied",
        "Favorável a",
        right=[
            "Fazenda",
            "Fisco",
            "pró-fisco",
            "Desfavorável ao contribuinte",
            "contra o contribuinte",
            "recorrida",
            "the taxpayer lost",
            "In favour of the Treasury",
            "o contribuinte não venceu",
            "Fazenda (recurso do contribuinte negado)",
            "contribuinte (vencido)",
            "Fazenda, pois não houve prova",
            "recurso negado",
            "favorável à Fazenda e contrário ao contribuinte",
        ],
        wrong=[
            "Contribuinte",
            "recorrente",
            "parcial",
            "Fazenda perdeu",
            "Fazenda, em parte",
            "ambos",
            "Balsas Ltda.",
            "Fazenda ou contribuinte",
            "Fazenda (recorrente)",
        ],
        extra_words=["o contribuinte levou a pior", "sim", "Fazenda e contribuinte"],
    ),
    *cases(
        "denied",
        "Favorável ao contribuinte?",
        right=["Não", "N", False, 0, "Desfavorável", "Fazenda"],
        wrong=["Sim", "Favorável", "Parcialmente", "Sim, em parte"],
        abstained=["N/A"],
    ),
    *cases("denied", "Fazenda venceu? (S/N)", right=["S"], wrong=["N"]),
    *cases("denied", "Desfavorável ao contribuinte?", right=["Sim"], wrong=["Não"]),
    *cases(
        "denied",
        "Parte vencida",
        right=["contribuinte", "recorrente"],
        wrong=["Fazenda", "recorrido"],
    ),
    *cases(
        "denied",
        "Resultado",
        right=["Desfavorável ao contribuinte", "negado", "Mantida a decisão recorrida"],
        wrong=["pró-contribuinte"],
    ),
    *cases(
        "denied",
        "Resultado para o contribuinte",
        right=["desfavorável", "perdeu"],
        wrong=["favorável"],
    ),
    *cases(
        "casting",
        "Who won?",
        right=["the government", "appellant"],
        wrong=["taxpayer", "respondent"],
    ),
    *cases(
        "partly",
        "Vencedor",
        right=[
            "Parcial",
            "Parcialmente favorável ao contribuinte",
            "split",
            "ambos",
            "Contribuinte (em parte)",
            "parcialmente provido",
        ],
        partial=["contribuinte"],
        wrong=["Fazenda"],
    ),
    *cases(
        "partly",
        "Favorável ao contribuinte?",
        right=["Em parte", "Sim (parcialmente)"],
        partial=["Sim", "Não"],
    ),
    *cases("ex_officio", "Vencedor", right=["contribuinte"], wrong=["Fazenda"]),
    *cases(
        "one_side",
        "Vencedor",
        right=["contribuinte"],
        wrong=["Fazenda"],
        party_unknown=["recorrente"],
    ),
    *cases("one_side", "Quem perdeu", right=["Fazenda"], wrong=["contribuinte"]),
    *cases("both_lose", "Vencedor", several_appeals=["contribuinte", "Fazenda", "em parte"]),
    *cases("elliptic", "Vencedor", several_appeals=["contribuinte"]),
    *cases("by_points", "Vencedor", right=["em parte"]),
    *cases("inquiry", "Vencedor", no_winner=["contribuinte", "nenhum"]),
    *cases(
        "in_columns",
        "Vencedor",
        right=["Balsas do Iguaçu", "contribuinte"],
        wrong=["Moinhos Prado"],
    ),
    *cases("tie", "Vencedor", right=["contribuinte"]),
    *cases("clarified", "Vencedor", several_appeals=["contribuinte"]),
    *cases(
        "internal",
        "Vencedor",
        right=["agravado", "appellee"],
        wrong=["agravante"],
        party_unknown=["Fazenda"],
    ),
    *cases("internal", "Favorável ao contribuinte?", party_unknown=["Sim", "N/A"]),
    *cases("heard", "Vencedor", right=["recorrente"], wrong=["recorrido", "em parte"]),
    *cases("plural", "Vencedor", several_appeals=["recorrido"]),
    *cases("two_names", "Vencedor", several_appeals=["recorrente", "em parte"]),
    *cases(
        "part_heard", "Vencedor", right=["recorrente"], no_winner=["em parte"], wrong=["recorrido"]
    ),
    *cases(
        "listed",
        "Vencedor",
        right=["Balsas do Iguaçu", "favorável à Balsas do Iguaçu"],
        wrong=["União"],
    ),
]
FROM_THE_FORM = [
    *cases(
        "denied",
        "Órgão",
        right=["1ª Turma Ordinária da 4ª Câmara da 3ª Seção"],
        wrong=["3ª Turma da CSRF"],
    ),
    *cases("bare", "Turma", right=["2ª Turma Especial da 1ª Seção"], wrong=["1ª Turma Especial"]),
    *cases("casting", "Colegiado", right=["3ª Turma da CSRF"], wrong=["2ª Turma da CSRF"]),
    *cases(
        "denied",
        "Tributo(s)",
        right=["PIS/Pasep", "Contribuição para o PIS"],
        wrong=["IRPJ"],
        not_in_record=["CSLL", "PIS e Cofins", "multa de mora"],
    ),
    *cases("bare", "Tributo", not_in_record=["IRPJ"]),
]


@pytest.mark.parametrize(
    ("record", "header", "answer", "grade"), VOTES + APPELLANTS + WINNERS + FROM_THE_FORM, ids=str
)
def test_a_field_is_graded_against_the_records_prose(index, record, header, answer, grade):
    result = graded(index, record, header, answer)
    assert told(result) == grade, result


HEADERS = {
    "rapporteur": [
        "Relator(a)",
        "Min. Relator(a)",
        "Conselheiro(a) Relator(a)",
        "RELATORIA",
        "Relator/a",
        "3. Nome do relator",
        "Rapporteur's name",
        "Relator no STJ",
        "relator_extraido",
    ],
    "panel": ["Órgão Julgador", "Turma/Câmara", "Órg. julgador", "Judging body"],
    "case": ["Nº do Acórdão", "N.º acórdão", "Acórdão n°", "Nº do processo / acórdão", "Case No."],
    "process_number": ["Nº Proc.", "Processo nº", "numeroProcesso", "No do processo"],
    "judged": [
        "Data da Sessão",
        "Data da sessão de julgamento",
        "Dt. Julg.",
        "Julgado em",
        "Data (dd/mm/aaaa)",
    ],
    "published": ["Data (publicação)", "Publicado em", "Publicação no DJe"],
    "outcome": ["Resultado do recurso", "Resultado (provido/desprovido)"],
    "vote": [
        "Votação",
        "Tipo de votação",
        "Resultado da votação",
        "Foi unânime?",
        "Votação (unânime/maioria)",
    ],
    "appellant": ["Recorrente(s)", "Quem recorreu?", "Parte recorrente", "Who appealed"],
    "winner": [
        "Favorável a",
        "Favorável à",
        "Vencedor(a)",
        "Pró-contribuinte",
        "Did the taxpayer win?",
    ],
    None: [
        "Nº",
        "Data do fato gerador",
        "Data (fato gerador)",
        "Tribunal de origem",
        "Voto vencedor",
        "Conselheiros vencidos",
        "Decisão recorrida",
        "Recorrida",
        "Contribuinte",
        "Tipo de processo",
        "Número de votos",
        "Valor do tributo",
        "Acórdão paradigma",
        "Relator designado",
        "",
    ],
}


@pytest.mark.parametrize(
    ("header", "part"), [(header, part) for part, own in HEADERS.items() for header in own]
)
def test_a_header_is_known_however_it_is_typed(header, part):
    assert part_named(header) == part


@pytest.mark.parametrize(
    ("columns", "source"),
    [
        ({"Nº": 1, "Nº do Acórdão": "3401-900.001"}, "3401-900.001"),
        ({"Processo": "10000.000001/2029-01", "Acórdão": "3401-900.001"}, "3401-900.001"),
        ({"Classe": "AREsp", "Número": 9100002}, "AREsp 9100002"),
        ({"Acórdão": "negar provimento", "Recurso": "AREsp 9.100.002"}, "AREsp 9.100.002"),
    ],
)
def test_with_no_source_the_decisions_number_is_the_source(index, columns, source):
    results = {r.field: r for r in lastro.grade_many([columns | {"Votação": "v.u."}], index=index)}
    assert (results["Votação"].source, results["Votação"].correct) == (source, True)


def test_a_sheet_with_a_title_and_notes_needs_no_map(index, lastro_command, tmp_path):
    with (tmp_path / "sheet.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows(
            [
                ["Acórdãos"],
                ["Nº do Acórdão", "Votação", "Favorável a", "Observações"],
                ["3401-900.001", "Maioria", "Fazenda", "conferir"],
            ]
        )
    lastro_command("grade", "sheet.csv", "--index", str(index), "-o", "run")
    results = map(json.loads, (tmp_path / "run/results.jsonl").read_text("utf-8").splitlines())
    assert {r["field"]: r["outcome"] for r in results} == {
        "Votação": "wrong",
        "Favorável a": "variant",
    }


def test_a_row_that_cites_no_decision_is_an_error(index):
    with pytest.raises(lastro.InputError, match="needs a `source`"):
        list(lastro.grade_many([{"Nº": 1, "Votação": "unânime"}], index=index))


WORDS = "contribuinte Fazenda não venceu perdeu parcial ambos recorrente ou e ( ) , ; / Ltda sim x"


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=6).map(" ".join))
def test_no_answer_is_right_of_two_opposite_rulings(index, answer):
    results = [graded(index, record, "Vencedor", answer) for record in ("denied", "bare")]
    assert not all(result.correct for result in results)


def test_the_errors_noted_in_a_researchers_sheet_are_found(shared, lastro_command, tmp_path):
    tables = [shared / "data/pt/stj-scon", *(shared / "data/pt").glob("carf-20*")]
    lastro_command("index", *map(str, tables), "-o", "index.db")
    sheet = shared / "files/exports/extracted-fields.xlsx"
    lastro_command("grade", str(sheet), "--index", "index.db", "-o", "run")
    results = map(json.loads, (tmp_path / "run/results.jsonl").read_text("utf-8").splitlines())
    noted = {
        "4#Data do julgamento", "5#Órgão julgador", "5#Votação", "6#Resultado", "9#Relator(a)",
        "9#Tributo", "9#Favorável ao contribuinte?", "11#Órgão julgador", "11#Resultado",
        "12#Votação",
    }  # fmt: skip
    # The notes miss two results that the records contradict.
    unnoted = {"1#Resultado", "4#Resultado"}
    assert {r["key"] for r in results if r["outcome"] == "wrong"} == noted | unnoted
