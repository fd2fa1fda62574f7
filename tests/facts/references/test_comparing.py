import pytest

from lastro.facts.compare import compare, same_dimension
from lastro.facts.extract import read_facts
from lastro.facts.references.judges import compare_judges, is_placeholder
from lastro.facts.references.panels import compare_panels, compare_states
from lastro.facts.scan import Scan
from lastro.text.folding import Folded


def fact(text):
    (only,) = read_facts(Scan(Folded(text), "pt"))
    return only


def outcome(comparison):
    return comparison.reason or comparison.agreement


@pytest.mark.parametrize(
    ("claimed", "evidence", "expected"),
    [
        ("REsp 123.456/PR", "REsp 123.456/PR", "identical"),
        ("Recurso Especial nº 123456 - PR", "REsp 123.456/PR", "other_form"),
        ("REsp 123.456", "REsp 123.456/PR", "less_specific"),
        ("REsp 123.456/PR", "REsp 123.456", "detail_unstated"),
        ("REsp 123.456/PA", "REsp 123.456/PR", "state"),
        ("AREsp 123.456", "REsp 123.456", "class"),
        ("REsp 123.465", "REsp 123.456", "value"),
        ("REsp 123.456", "AgInt no REsp 123.456", "less_specific"),
        ("AgInt no REsp 123.456", "REsp 123.456", "precision"),
        ("AgInt no REsp 123.456", "EDcl no REsp 123.456", "chain"),
        ("AgInt no REsp 123.456", "EDcl no AgInt no REsp 123.456", "chain"),
        ("RE 123456 AgR", "AgRg no RE 123.456", "other_form"),
        ("Acórdão 1804-00.041", "Ac. 1804-000.041", "other_form"),
        ("Resolução 1804-000.041", "Acórdão 1804-000.041", "class"),
        ("Súmula 7/STJ", "Súmula 7", "detail_unstated"),
        ("Súmula 7/STF", "Súmula 7/STJ", "court"),
        ("Súmula Vinculante 7", "Súmula 7/STF", "class"),
        ("Tema 7", "Súmula 7", "kind"),
        ("art. 173 da Lei 5.172/66", "art. 173, I, do CTN", "less_specific"),
        ("art. 173, I, do CTN", "art. 173 do CTN", "precision"),
        ("art. 173, II, do CTN", "art. 173, I, do CTN", "subdivision"),
        ("art. 9º, I, do CTN", "art. 9º, § 1º, I, do CTN", "subdivision"),
        ("art. 173, I, do CPC", "art. 173 do CTN", "statute"),
        ("art. 5º da CF", "art. 5º", "detail_unstated"),
        ("art. 20 do CPC", "art. 20 da Lei 5.869/73", "less_specific"),
        ("art. 20 do CPC/2015", "art. 20 do CPC/73", "statute"),
        ("Lei 9.430", "art. 74 da Lei 9.430/96", "less_specific"),
        ("art. 74 da Lei 9.430/96", "Lei 9.430/96", "precision"),
        ("Lei 5.172/67", "CTN", "statute"),
        ("Decreto 9.430/96", "Lei 9.430/96", "statute"),
    ],
)
def test_references(claimed, evidence, expected):
    result = compare(fact(claimed), fact(evidence))
    assert outcome(result) == expected
    assert result.agrees == (
        expected in ("identical", "other_form", "less_specific", "detail_unstated")
    )


def test_only_like_references_misstate_each_other():
    assert same_dimension(fact("REsp 123.456"), fact("HC 654.321"))
    assert not same_dimension(fact("REsp 123.456"), fact("9303-001.234"))
    assert not same_dimension(fact("art. 5º"), fact("Lei 9.430/96"))


@pytest.mark.parametrize(
    ("claimed", "evidence", "expected"),
    [
        ("Rel. Min. Inês de Araújo", "Ministra INES ARAUJO (1234)", "other_form"),
        ("Otávio Campbel Reis", "Otávio Campbell Reis", "other_form"),
        ("Ana P. Torres", "Ana Paula Torres", "other_form"),
        ("Luiz Prado Jr.", "Luís Prado Júnior", "other_form"),
        ("Torres", "Ana Paula Torres", "less_specific"),
        ("Ana Torres", "Ana Paula Torres", "less_specific"),
        ("Des. Federal Ana Paula Torres", "Ana Torres", "detail_unstated"),
        ("Ana", "Ana Paula Torres", "value"),
        ("Filho", "Rui Maia Filho", "value"),
        ("Rui Maia Neto", "Rui Maia Filho", "value"),
        ("Paula Torres", "Paulo Torres", "value"),
        ("Rui Lima", "Rui Lira", "value"),
        ("Marco Aurélio Bellizze", "Marco Buzzi", "value"),
        ("Ana Torres", "Não se aplica", "kind"),
    ],
)
def test_judges(claimed, evidence, expected):
    assert outcome(compare_judges(claimed, evidence)) == expected


@pytest.mark.parametrize("name", ["Não se aplica", "NÃO INFORMADO", "Relator", "", "-"])
def test_placeholders(name):
    assert is_placeholder(name)


@pytest.mark.parametrize(
    ("claimed", "evidence", "expected"),
    [
        ("1ª Seção", "S1 - PRIMEIRA SEÇÃO", "other_form"),
        ("3ª T.", "Terceira Turma", "other_form"),
        ("Pleno", "Tribunal Pleno", "other_form"),
        ("12ª Câmara Cível", "Décima Segunda Câmara Cível", "other_form"),
        ("Primeira Turma", "Primeira Seção", "value"),
        ("Corte Especial", "Segunda Turma", "value"),
        ("2ª TO-4ª CAMARA-3ªSEÇÃO", "3ª Seção / 4ª Câmara / 2ª Turma Ordinária", "other_form"),
        ("3ª Seção", "Segunda Turma Ordinária da Quarta Câmara da Terceira Seção", "less_specific"),
        ("2ª Turma da 4ª Câmara", "2ª Turma", "precision"),
        ("1ª Turma Ordinária", "1ª Turma Extraordinária", "value"),
        ("3ª Turma da Câmara Superior", "CSRF / 3ª Turma", "other_form"),
    ],
)
def test_panels(claimed, evidence, expected):
    assert outcome(compare_panels(claimed, evidence)) == expected


@pytest.mark.parametrize(
    ("claimed", "evidence", "expected"),
    [
        ("Paraná", "PR", "other_form"),
        ("Estado do Pará (PA)", "pa", "other_form"),
        ("Paraná", "PA", "value"),
        ("Mato Grosso", "Mato Grosso do Sul", "value"),
        ("Lisboa", "PR", "kind"),
    ],
)
def test_states(claimed, evidence, expected):
    assert outcome(compare_states(claimed, evidence)) == expected
