from concurrent.futures import ProcessPoolExecutor

import pytest

from lastro import check, check_many
from tests.fictional import HEADINGS, INTEREST, OFFICIAL, SUMULA, TERM, THESIS

INVENTED = "O pedágio fluvial depende de lei complementar estadual"


def checked(index, source, quote, claim=None, **options):
    row = {"source": source, "citation": quote, "claim": claim or quote or "Assim se decidiu."}
    (result,) = check_many([row], index=index, **options)
    return result


def outcome(result):
    return " ".join([result.verdict, *(f.kind for f in result.findings if f.kind != "other_form")])


@pytest.mark.parametrize(
    ("source", "quote", "expected"),
    [
        (OFFICIAL, TERM, "supported"),
        ("Recurso Especial nº 9100001 - PR, Rel. Min. Exemplar, 1ª T.", TERM, "supported"),
        ("REsp 9.100.001", f"{HEADINGS} [...] 2. {TERM}.", "supported elided"),
        (OFFICIAL, THESIS.replace("não ", ""), "unsupported quote_altered"),
        (OFFICIAL, INTEREST, "unsupported quote_misattributed"),
        (OFFICIAL, INVENTED, "unsupported quote_missing"),
        ("REsp 9.100.001/PR, trecho do voto", INVENTED, "unverified unconfirmed"),
        ("AREsp 9.100.001/PR", TERM, "unverified unknown_decision"),
        ("o julgado de ontem", TERM, "unverified unknown_decision"),
        # Another appeal in the same case.
        ("REsp 9.300.003/CE", INTEREST, "supported"),
        ("REsp 9.300.003/CE", INVENTED, "unverified unknown_decision"),
        ("EDcl no REsp 9.100.001/PR, j. 1/8/2029", TERM, "unverified unknown_decision"),
        ("AgRg no REsp 9.300.003/CE, j. 9/10/2030", INTEREST, "unsupported wrong_metadata"),
        ("AgInt no REsp 9.300.003/CE, Rel. Min. Beltrano Fictício", INTEREST, "supported"),
        # The record itself writes this number with digits that fail.
        ("Acórdão 3909-900123, processo 10880.900123/2029-11", "Afasta-se a multa.", "supported"),
        ("processo 10880.900123/2029-11", "Afasta-se a multa.", "supported"),
        ("processo 10880.900123/2029-11", None, "unverified ambiguous_reference"),
        ("processo 10880.900124/2029-11", None, "unsupported invalid_identifier unknown_decision"),
        ("Súmula 991/STJ", SUMULA, "unsupported not_in_force"),
        ("Súmula 991", SUMULA, "unsupported not_in_force"),
        ("Súmula 991", None, "unverified ambiguous_reference"),
        ("Súmula 991 do STF", SUMULA, "unsupported quote_misattributed"),
        ("Súmula 991 do TST", SUMULA, "unverified unknown_decision"),
        (
            "Tema 9.001/STJ",
            "A taxa de farol é tributo sujeito a declaração.",
            "unsupported quote_altered",
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_resolves(fictional_index, source, quote, expected):
    assert outcome(checked(fictional_index, source, quote)) == expected


@pytest.mark.parametrize(
    ("written", "wrong", "right"),
    [
        ("Fulana Exemplar", "Sicrano Modelo", "Ministra FULANA EXEMPLAR (9001)"),
        ("Primeira Turma", "Primeira Seção", "T1 - PRIMEIRA TURMA"),
        ("14/3/2029", "14/3/2028", "14/03/2029"),
        ("21/3/2029", "14/3/2029", "21/03/2029"),
        ("PR", "PA", "PR"),
    ],
)
def test_wrong_metadata_gives_the_right_value(fictional_index, written, wrong, right):
    source = OFFICIAL.replace(written, wrong)
    (finding,) = checked(fictional_index, source, TERM).findings
    assert (finding.kind, finding.evidence.text) == ("wrong_metadata", right)
    assert source[finding.span.start : finding.span.end] == wrong


@pytest.mark.parametrize(
    ("source", "quote", "told"),
    [
        (OFFICIAL, INTEREST, "It is in AgInt no REsp 9.300.003/CE"),
        (OFFICIAL, INVENTED, "Only its ementa was there to search"),
        (
            "REsp 9.300.003, j. 1/1/2029",
            None,
            "the index has: AgInt no REsp 9.300.003/CE (09/10/2030)",
        ),
        ("processo 10880.900123/2029-11", None, "Acórdão 3909-900.123; Acórdão 3909-900.456"),
    ],
)
def test_messages_name_what_the_index_has(fictional_index, source, quote, told):
    assert told in checked(fictional_index, source, quote).findings[0].message


def test_a_closed_index_makes_absence_a_fault(fictional_index):
    assert (
        outcome(checked(fictional_index, "REsp 9.999.999/SP", TERM, closed=True))
        == "unsupported unknown_decision"
    )


def test_a_claim_may_name_its_own_decision(fictional_index):
    claim = "O REsp 9.100.001, julgado em 14/03/2029, fixou o prazo de 5 anos."
    assert outcome(checked(fictional_index, OFFICIAL, TERM, claim)) == "matched"
    assert (
        outcome(checked(fictional_index, OFFICIAL, TERM, claim.replace("5 anos", "10 anos")))
        == "unsupported wrong_value"
    )


def test_failed_check_digits_are_a_fault_unless_the_source_writes_them():
    claim = "Trata-se do processo 5000123-00.2031.4.04.7000."
    assert check(claim, context=f"Vistos. {claim}").verdict == "matched"
    assert "invalid_identifier" in outcome(check(claim, context="Vistos os autos."))


def test_the_index_travels_to_other_processes(fictional_index):
    with ProcessPoolExecutor(1) as executor:
        assert checked(fictional_index, OFFICIAL, TERM, executor=executor).verdict == "supported"
