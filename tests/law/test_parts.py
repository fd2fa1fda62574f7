import csv

import pytest

from lastro import check, check_many
from lastro.corpus.building import RecordReader, add_records
from lastro.corpus.tables import Columns

# A fictional decision.
APPEALED = "A taxa de atracação alcança as balsas de pesca."
ARGUED = "As balsas são isentas de qualquer taxa portuária."
HELD = "A taxa de atracação exige serviço efetivo, limitada a 12% do frete."
OUTVOTED = "A multa de mora não acompanha a taxa."
SEPARATE = "A lei portuária reclama reforma."
STORY = "O auto de infração exige R$ 48.300,00."
REPORT = (
    f"Trata-se de recurso especial. {STORY} O acórdão recorrido foi assim ementado: {APPEALED}"
    f" Nas razões do recurso, a recorrente alega violação da lei e pede o limite de 5%. {ARGUED}"
    " É o relatório."
)
RUN_IN = f"RECURSO ESPECIAL Nº 9100007 - PR DECISÃO {REPORT} Decido. {HELD} Publique-se."
TITLED = (
    f"RELATÓRIO\n{REPORT}\nVOTO\nConselheiro Fulano, Relator.\n{OUTVOTED}\n"
    f"VOTO VENCEDOR\nConselheira Beltrana.\n{HELD}\n"
    f"DECLARAÇÃO DE VOTO\nConselheiro Sicrano.\n{SEPARATE}"
)
ONE_LINE = TITLED.replace("\n", " ")
PARTS = [
    (APPEALED, "appealed", "unverified"),
    (ARGUED, "argument", "unverified"),
    (STORY, "report", "supported"),
    (HELD, "opinion", "supported"),
    (OUTVOTED, "dissent", "unverified"),
    (SEPARATE, "separate", "unverified"),
]


@pytest.mark.parametrize(
    ("source", "quote", "section", "verdict"),
    [
        (source, *part)
        for source in (RUN_IN, TITLED, ONE_LINE)
        for part in PARTS
        if part[0] in source
    ],
    ids=lambda value: value[:12],
)
def test_a_verbatim_quote_proves_only_the_courts_own_words(source, quote, section, verdict):
    result = check(quote, quote, source)
    assert (result.citations[0].located[0].section, result.verdict) == (section, verdict)
    assert [f.evidence.section for f in result.findings] == [section] * (verdict == "unverified")


def test_an_index_keeps_a_tables_sections(tmp_path):
    cells = {"Processo": "REsp 9.100.007/PR", "Ementa": "TAXA DE ATRACAÇÃO.", "Relatorio": REPORT}
    cells |= {"Voto": OUTVOTED, "VotoVencedor": HELD, "DeclaracaoVoto": SEPARATE}
    with (tmp_path / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([cells, cells.values()])
    add_records(tmp_path / "a.db", RecordReader([tmp_path / "a.csv"], Columns({})))
    rows = [{"source": "REsp 9.100.007", "claim": part[0], "citation": part[0]} for part in PARTS]
    results = check_many(rows, index=tmp_path / "a.db")
    assert [(r.claim, r.citations[0].located[0].section, r.verdict) for r in results] == PARTS


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("O limite é de 12%.", "matched"),
        ("O limite é de 5%.", "unverified"),
        ("O STJ fixou o limite de 5%.", "unverified"),
        ("O STJ acolheu a alegação de que o limite é de 5%.", "unverified"),
        ("A recorrente pediu o limite de 5%.", "matched"),
        ("The appellant argued for a limit of 5%.", "matched"),
        ("O auto de infração é de R$ 48.300,00.", "matched"),
        ("O STJ decidiu que são devidos R$ 48.300,00.", "unverified"),
    ],
)
def test_a_figure_counts_for_whoever_said_it(claim, verdict):
    assert check(claim, context=RUN_IN).verdict == verdict


@pytest.mark.parametrize(
    ("claim", "doubted"),
    [
        ("O voto vencido afastou a multa de mora.", False),
        ("Vencido o relator, o CARF afastou a multa de mora.", True),
    ],
)
def test_a_dissent_backs_only_a_claim_about_it(claim, doubted):
    findings = check(claim, OUTVOTED, TITLED).findings
    assert [f.evidence.section for f in findings if f.evidence] == ["dissent"] * doubted


def test_words_that_the_court_repeats_are_its_own():
    result = check(ARGUED, ARGUED, RUN_IN.replace(HELD, ARGUED))
    assert (result.verdict, result.citations[0].located[0].section) == ("supported", "opinion")


@pytest.mark.parametrize(
    ("marked", "section"),
    [
        ("A recorrente alega que |a taxa é indevida|, mas não tem razão.", "argument"),
        ("A recorrente alega que a taxa é indevida, mas |o serviço foi prestado|.", "opinion"),
        ("Ao contrário do que alega a recorrente, |o serviço foi prestado|.", "opinion"),
        ("A recorrente não apontou |o dispositivo violado|.", "opinion"),
        ("Não prospera a alegação de que |a taxa é indevida|.", "argument"),
        ("O Tribunal de origem concluiu que |a taxa é devida|.", "appealed"),
        (
            "O Tribunal de origem assim decidiu: Há lei. |A taxa é devida| (fl. 4). Sem razão.",
            "appealed",
        ),
        ("O Tribunal de origem assim decidiu: A taxa é devida (fl. 4). |Falta lei|.", "opinion"),
        ("Ficou vencido o Ministro Fulano, para quem |a taxa é indevida|.", "dissent"),
        ("Adoto as razões da decisão recorrida: |a taxa é devida|.", "opinion"),
    ],
)
def test_voices_inside_an_opinion(marked, section):
    source = RUN_IN.replace(HELD, marked.replace("|", ""))
    assert (
        check("Assim consta.", marked.split("|")[1], source).citations[0].located[0].section
        == section
    )


def test_the_finding_names_the_part_in_the_readers_language():
    (finding,) = check(OUTVOTED, OUTVOTED, TITLED, lang="pt").findings
    assert "voto que ficou vencido" in finding.message


@pytest.mark.parametrize(
    "source",
    [
        "RELATÓRIO\nO lucro recorrente subiu. A empresa alega que cresceu. A margem foi de 12%.",
        "The company argues that the margin was 12%.",
    ],
)
def test_other_texts_have_no_parts(source):
    result = check("A margem foi de 12%.", context=source)
    assert (result.verdict, result.evidence[0].section) == ("matched", None)
