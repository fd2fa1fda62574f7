import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro import check_many
from tests.fictional import EMENTA, HEADINGS, INNER, INTEREST, OFFICIAL, SUMULA, TERM, THESIS

SECOND = f"TRIBUTÁRIO. JUROS. 1. {INTEREST}. 2. Agravo interno não provido."
SECOND_CITED = "(AgInt no REsp 9.300.003/CE, Rel. Min. Sicrano Modelo, j. 9/10/2030)"
LEAD = "A pesca artesanal está fora do alcance da taxa de farol."


def results(index, text):
    """Less those of provisions, as this index has no statute."""
    every = check_many([{"answer": text}], index=index)
    return [own for own in every if not (own.source or "").startswith("art. ")]


def pairs(index, text):
    return [(r.source, [citation.text for citation in r.citations]) for r in results(index, text)]


@pytest.mark.parametrize(
    "text",
    [
        f"{LEAD} Confira-se: {EMENTA} {OFFICIAL} Logo, nada é devido.",
        f"{LEAD} Confira-se:\n\n{EMENTA}\n{OFFICIAL}\n\nLogo, nada é devido.",
        f"{LEAD} Confira-se:\n\n> {EMENTA} {OFFICIAL}\n\nLogo, nada é devido.",
        f"{LEAD} Confira-se:\n\n> “{EMENTA}”\n\n{OFFICIAL}\n\nLogo, nada é devido.",
        f"{LEAD} Confira-se: “{EMENTA}” (grifei) {OFFICIAL} Logo, nada é devido.",
        f'{LEAD} Confira-se: "EMENTA: {EMENTA} {OFFICIAL}" Logo, nada é devido.',
    ],
    ids=["flat", "paragraphs", "block", "block-then-citation", "marks", "marks-around-both"],
)
def test_an_ementa_is_paired_however_it_is_set(fictional_index, text):
    (result,) = results(fictional_index, text)
    assert (result.source, result.citations[0].text) == (OFFICIAL, EMENTA)
    assert (result.verdict, result.claim) == ("matched", f"{LEAD} Confira-se:")
    assert text[slice(*result.position.reference)] == OFFICIAL


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            f"Nesse sentido: {EMENTA} {OFFICIAL} [grifou-se] {SECOND} {SECOND_CITED}. Fim.",
            [(OFFICIAL, [EMENTA]), (SECOND_CITED, [SECOND])],
        ),
        (
            f"No REsp 9.100.001/PR, o STJ decidiu que “{THESIS}” e que “{TERM}”.",
            [("REsp 9.100.001/PR", [THESIS, TERM])],
        ),
        (f"“{TERM}”, conforme o REsp 9.100.001/PR.", [("REsp 9.100.001/PR", [TERM])]),
        (f"Ora, “{TERM}”.[^a]\n\n[^a]: STJ, REsp 9.100.001/PR.", [("REsp 9.100.001/PR", [TERM])]),
        (
            f"Veja-se o REsp 9.100.001/PR, assim ementado:\n\n{EMENTA}\n\nLogo, nada é devido.",
            [("REsp 9.100.001/PR", [EMENTA])],
        ),
        (
            f"Incidem as Súmulas 991 e 992 do STJ: “{SUMULA}”.",
            [("Súmula 991/STJ", [SUMULA]), ("Súmula 992/STJ", [])],
        ),
        (f"Diz a Súmula 991/STJ: “{SUMULA} (Súmula 991).”", [("Súmula 991/STJ", [SUMULA])]),
        (f"Diz a Súmula 991/STJ: “Súmula 991. {SUMULA}”", [("Súmula 991/STJ", [SUMULA])]),
        # Words that are not the precedent's.
        (
            "A frase “pedágio de farol fluvial” foi lida no REsp 9.100.001/PR.",
            [("REsp 9.100.001/PR", [])],
        ),
        (
            "Contra o REsp 9.100.001/PR, a recorrente alega que “a taxa é sempre devida”.",
            [("REsp 9.100.001/PR", [])],
        ),
        (
            "O REsp 9.100.001/PR cita o art. 77 do CTN, que dispõe: “as taxas têm fato gerador”.",
            [("REsp 9.100.001/PR", [])],
        ),
        (
            f"O acórdão foi assim ementado (fl. 9): {HEADINGS} 1. Incide {INNER}."
            f" 2. Apelo negado. Decido. O prazo é quinquenal. {OFFICIAL}",
            [(OFFICIAL, [])],
        ),
        # The brief's own number.
        (
            "RECURSO ESPECIAL Nº 9500005 - SP (2031/0000001-1) DECISÃO Aplica-se ao REsp 9.500.005"
            " o REsp 9.100.001/PR.",
            [("REsp 9.100.001/PR", [])],
        ),
        (
            "Autos nº 5000123-00.2031.4.04.7000\n\nCita-se o REsp 9.100.001/PR.",
            [("REsp 9.100.001/PR", [])],
        ),
        (
            "REsp 9.100.001/PR\nREsp 9.400.004/RJ",
            [("REsp 9.100.001/PR", []), ("REsp 9.400.004/RJ", [])],
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_pairs(fictional_index, text, expected):
    assert pairs(fictional_index, text) == expected


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (f"{EMENTA} {OFFICIAL}", "supported"),
        (f"A restituição da taxa prescreve em 5 anos {OFFICIAL}", "matched"),
        (f"A restituição da taxa prescreve em dez anos {OFFICIAL}", "unsupported"),
        (
            f"No caso, a restituição da taxa prescreve em dois anos {OFFICIAL}",
            "matched",
        ),
        (f"Cabe multa de 30%, nos termos do art. 44 da Lei 9.430/96 {OFFICIAL}", "unverified"),
        (f"Lê-se no voto condutor: “a pesca é atividade de subsistência” {OFFICIAL}", "unverified"),
        (f"Lê-se na ementa: “a pesca é atividade de subsistência” {OFFICIAL}", "unsupported"),
        ("Nada se cita aqui.", "unverified"),
    ],
)
def test_verdicts(fictional_index, text, verdict):
    assert [result.verdict for result in results(fictional_index, text)] == [verdict]


FALSE = THESIS.replace("não ", "")
CASE = "REsp 9.100.001/PR"


@pytest.mark.parametrize(
    "text",
    [
        f"O STJ viu o tema no {CASE}. Disse, então, que “{FALSE}”.",
        f"“{FALSE}”. Foi o que decidiu o STJ no {CASE}.",
        f"No {CASE}, à luz do art. 77 do CTN, a Turma rejeitou a tese do recorrente: “{FALSE}”.",
        f"### {CASE}\n\n> {FALSE}",
        f"> {FALSE}\n>\n> — STJ, {CASE}",
        f"> {CASE}: {FALSE}",
        f"“{CASE} - {FALSE}.”",
        f"| “{FALSE}” | {CASE} |",
        f"Ora, “{FALSE}” [1].\n\n## Referências\n\n[1] STJ, {CASE}.",
        f"Ora, “{FALSE}”¹.\n\n¹ STJ, {CASE}.",
        f"No {CASE} consta que ‘{FALSE}’.",
        f"No {CASE} consta que *{FALSE}*.",
        f"É o {CASE}: {FALSE}. Logo, é devida.",
        f"Veja-se o {CASE}:\n\n1. {FALSE}.\n\n2. {TERM}.\n\nLogo, é devida.",
        f"“Recurso especial desprovido.” ({CASE})",
    ],
    ids=range(15),
)
def test_a_falsified_quote_is_caught_however_it_is_set(fictional_index, text):
    (result,) = results(fictional_index, text)
    assert [finding.kind for finding in result.faults] == ["quote_altered"]


def test_a_quotation_of_unclear_origin_leaves_the_citation_unverified(fictional_index):
    (result,) = results(
        fictional_index, f"Cabe lembrar o {CASE}. Ora, “todo pedágio fluvial é ilegal”."
    )
    assert (result.verdict, result.findings[0].kind) == ("unverified", "unconfirmed")


def test_a_block_of_several_lines_is_one_quote(fictional_index):
    (result,) = results(fictional_index, f"{LEAD}\n\n> {HEADINGS}\n>\n> 1. {THESIS}.\n> {OFFICIAL}")
    assert (result.faults, len(result.citations[0].located)) == ((), 1)


PARTS = [
    EMENTA,
    OFFICIAL,
    INNER,
    TERM,
    "Confira-se:",
    "Súmulas 991 e 7",
    "[^1]",
    "\n[^1]: ",
    "\n> ",
    "\n\n",
    *'“”"(.: ',
]


@given(st.lists(st.sampled_from(PARTS), max_size=12).map("".join))
def test_any_brief_gives_true_positions(fictional_index, parts):
    text = f"A{parts}"
    for result in results(fictional_index, text):
        if position := result.position:
            assert text[slice(*position.claim)] == result.claim
            assert [text[a:b] for a, b in position.quotes] == [c.text for c in result.citations]
