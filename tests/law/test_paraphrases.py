"""Claims in a reader's own words about fictional decisions, with no judge."""

import pytest

from lastro import check, check_many
from tests.fictional import TERM

DECISION = (
    "TAXA DE FAROL. VIOLAÇÃO DO ART. 1.022 DO CPC. NÃO OCORRÊNCIA. 1. Ação ajuizada em 3/5/2027,"
    " da qual veio este recurso, interposto em 9/4/2028. 2. A Lei 9.999/2026 não instituiu a taxa"
    " sobre balsas. 3. Cabe a aplicação da multa do art. 80 do CPC. 4. É ilegal a retenção do barco"
    " prevista no art. 7º da Lei 9.998/2026. 5. Exige-se crédito tributário no montante de"
    " R$ 9.120,55, sendo de imposto suplementar, o valor de R$ 4.010,20. 6. Fixados R$ 8.000,00 por"
    " danos morais e R$ 3.000,00 por danos estéticos. 7. Retêm-se 20% do preço."
    " 8. Recurso especial não provido."
)


def outcome(result):
    notes = (f.kind for f in result.findings if f.kind != "other_form")
    return " ".join([result.verdict, *notes])


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("A Lei 9.999/2026 não instituiu taxa.", "A Lei 9.999/2026 instituiu a taxa."),
        ("Aplicou-se a multa do art. 80 do CPC.", "Deixou de aplicar a multa do art. 80 do CPC."),
        ("Manteve a multa do art. 80 do CPC.", "A Turma afastou a multa do art. 80 do CPC."),
        ("Não houve violação do art. 1.022 do CPC.", "Houve violação do art. 1.022 do CPC."),
        (
            "Não é legal a retenção do art. 7º da Lei 9.998/2026.",
            "É legal a retenção do art. 7º da Lei 9.998/2026.",
        ),
        (
            "O recurso foi desprovido, com aplicação de multa.",
            "O recurso foi desprovido, sem aplicação de multa.",
        ),
        (
            "Negou provimento ao recurso e julgou ilegal a retenção do barco.",
            "Negou provimento ao recurso e julgou legal a retenção do barco.",
        ),
        ("O recurso foi interposto em 9/4/2028.", "O recurso foi interposto em 3/5/2027."),
        ("A ação foi proposta em 3/5/2027.", "A ação foi ajuizada em 9/4/2028."),
        (
            "O crédito tributário é de R$ 9.120,55, dos quais R$ 4.010,20 de imposto suplementar.",
            "O crédito tributário é de R$ 4.010,20, dos quais R$ 9.120,55 de imposto suplementar.",
        ),
    ],
)
def test_the_right_facts_do_not_pass_a_denied_or_swapped_claim(true, false):
    assert outcome(check(true, context=DECISION)) == "matched"
    assert check(false, context=DECISION).verdict in ("unverified", "unsupported")


def test_a_clipped_quote_does_not_show_that_the_source_backs_the_claim():
    claim, quote = "Instituiu a taxa do art. 80 do CPC.", "instituiu a taxa do art. 80 do CPC"
    result = check(claim, citation=quote, context=f"A lei não {quote}.")
    assert [fault.kind for fault in result.faults] == ["quote_clipped"]
    assert result.relations.claim_source == "unknown"


@pytest.mark.parametrize(
    ("vote", "verdict"), [("maioria", "matched"), ("unanimidade", "unsupported")]
)
def test_the_merits_may_be_voted_after_a_list_of_the_outvoted(vote, verdict):
    ruling = (
        "Acordam os membros do colegiado, por voto de qualidade, em rejeitar a preliminar. Vencido"
        " o conselheiro Fulano, que a acatava. No mérito, por maioria de votos, em negar provimento"
        " ao Recurso Voluntário, vencidos os Conselheiros Fulano de Tal Exemplar e Beltrano Modelo"
        " de Souza Fictício, que davam provimento ao recurso."
    )
    assert check(f"O recurso voluntário foi negado por {vote}.", context=ruling).verdict == verdict


def test_a_denial_is_shown_on_both_sides():
    result = check("A Lei 9.999/2026 instituiu a taxa.", context=DECISION)
    (doubt,) = (finding for finding in result.findings if finding.kind == "unconfirmed")
    assert doubt.span.text == "instituiu a taxa"
    assert doubt.evidence.text == "não instituiu a taxa sobre balsas"


@pytest.mark.parametrize(
    ("claim", "arithmetic"),
    [
        ("Os acréscimos legais chegam a R$ 5.110,35.", "R$ 9.120,55 \N{MINUS SIGN} R$ 4.010,20"),
        ("As verbas somam R$ 11.000,00.", "R$ 8.000,00 + R$ 3.000,00"),
        ("O comprador recebe de volta 80%.", "100% \N{MINUS SIGN} 20%"),
    ],
)
def test_a_figure_worked_out_from_two_is_not_accused(claim, arithmetic):
    result = check(claim, context=DECISION)
    assert not result.faults
    assert any(arithmetic in finding.message for finding in result.findings)


@pytest.mark.parametrize(
    "claim",
    [
        "Os acréscimos legais chegam a R$ 5.110,53.",
        "Fixados R$ 11.000,00 por danos morais.",
        "Retêm-se 80% do preço.",
    ],
)
def test_a_wrong_figure_is_not_excused_by_arithmetic(claim):
    assert check(claim, context=DECISION).verdict == "unsupported"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("A relatora foi a Ministra Fulana Exemplar, em 14/3/2029.", "matched"),
        ("O relator do caso foi o Ministro Beltrano Fictício.", "unsupported wrong_metadata"),
        ("O Ministro Beltrano Fictício relatou o caso.", "unsupported wrong_metadata"),
        ("Julgado sob a relatoria do Min. Beltrano Fictício.", "unsupported wrong_metadata"),
        ("O Ministro Beltrano Fictício votou com a relatora em 14/3/2029.", "matched"),
        ("A 1ª Turma deu provimento ao recurso.", "matched"),
        ("A Quarta Turma deu provimento ao recurso.", "unsupported wrong_metadata"),
        ("A Primeira Seção deu provimento ao recurso.", "unverified unconfirmed"),
        ("O recurso foi julgado em 2029 e foi publicado em 21/3/2029.", "matched"),
        ("O recurso foi julgado em 21 de março de 2029.", "unsupported wrong_metadata"),
        ("O acórdão foi publicado no DJe de 14/3/2029.", "unsupported wrong_metadata"),
        ("O recurso foi julgado em 2027.", "unverified unconfirmed"),
        ("O STJ deu provimento ao recurso.", "matched"),
        ("O STF deu provimento ao recurso.", "unverified unconfirmed"),
        # The ementa cites a decision of this panel.
        ("A Segunda Turma deu provimento ao recurso.", "unverified unconfirmed"),
        ("O REsp 9.000.777/SC foi relatado pelo Ministro Sicrano Modelo.", "matched"),
        ("Cita precedente cujo relator foi o Ministro Sicrano Modelo.", "unverified unconfirmed"),
    ],
)
def test_details_named_in_the_claim(fictional_index, claim, expected):
    (result,) = check_many([{"source": "REsp 9.100.001", "claim": claim}], index=fictional_index)
    assert outcome(result) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (", ao relatar o REsp 9.100.001/PR, afastou o tributo.", "unsupported wrong_metadata"),
        (" foi o relator, e afastou o tributo (REsp 9.100.001/PR).", "unverified unconfirmed"),
    ],
)
def test_in_a_brief_another_rapporteur_is_a_fault_only_if_tied_to_the_case(
    fictional_index, words, expected
):
    brief = f"O Ministro Beltrano Fictício{words}"
    (result,) = check_many([{"answer": brief}], index=fictional_index)
    assert outcome(result) == expected
    assert "FULANA EXEMPLAR" in result.findings[0].message


@pytest.mark.parametrize(("number", "verdict"), [("001", "matched"), ("002", "unsupported")])
def test_a_claim_may_name_the_decision_whose_text_is_given(number, verdict):
    claim = f"Segundo o REsp 9.100.{number}/PR, a restituição prescreve em 5 anos."
    (result,) = check_many([{"claim": claim, "context": TERM, "source": "REsp 9.100.001/PR"}])
    assert result.verdict == verdict


def test_a_column_of_decisions_that_was_not_read_is_named(fictional_index):
    row = {"Afirmação do modelo": "O prazo é de 5 anos.", "Precedente": "REsp 9.100.001/PR"}
    (result,) = check_many([row], index=fictional_index)
    assert result.verdict == "unverified"
    assert '--map "source=Precedente"' in result.findings[0].message
    row["Julgado citado"] = row.pop("Precedente")
    assert next(iter(check_many([row], index=fictional_index))).verdict == "matched"
