import pytest

from lastro.facts.extract import read_facts
from lastro.facts.scan import Scan
from lastro.text.folding import Folded


def facts(text, language=None, **options):
    return read_facts(Scan(Folded(text), language), **options)


def values(text, language=None):
    return [fact.value for fact in facts(text, language)]


CASES = [
    ("Recurso Especial nº 1234567 - PR", ["REsp 1.234.567/PR"]),
    ("REsp 1234567 / pr", ["REsp 1.234.567/PR"]),
    ("REsp n.º 1.234.567 (Paraná)", ["REsp 1.234.567/PR"]),
    ("Agravo em Recurso Especial n. 765.432/GO", ["AREsp 765.432/GO"]),
    ("EDcl nos EDcl no AgInt no REsp 765.432", ["EDcl nos EDcl no AgInt no REsp 765.432"]),
    ("AGRAVO INTERNO NA RECLAMAÇÃO Nº 4321 - BA", ["AgInt na Rcl 4.321/BA"]),
    ("EMBARGOS DE DECLARAÇÃONO RECURSO\nESPECIAL Nº 765432", ["EDcl no REsp 765.432"]),
    ("Ag Int no AR Esp 765.432/SE", ["AgInt no AREsp 765.432/SE"]),
    ("AgRg noREsp765.432", ["AgRg no REsp 765.432"]),
    ("AIRESP 765432", ["AgInt no REsp 765.432"]),
    ("EAINTARESP 765432", ["EDcl no AgInt no AREsp 765.432"]),
    ("EARESP 765432", ["EAREsp 765.432"]),
    ("RE 654321 AgR-ED/MG", ["EDcl no AgRg no RE 654.321/MG"]),
    ("RE-AgR 654321", ["AgRg no RE 654.321"]),
    ("ARE 654321", ["ARE 654.321"]),
    ("ADI 1234-5/DF", ["ADI 1.234/DF"]),
    ("REsps 111.222/SP e 333.444/RJ", ["REsp 111.222/SP", "REsp 333.444/RJ"]),
    ("RESP 111.222/SP E RESP 333.444/RJ", ["REsp 111.222/SP", "REsp 333.444/RJ"]),
    ("REsp 111.222, 15% do valor", ["REsp 111.222", "15"]),
    ("AgR-REspe nº 123-45/PI", ["AgRg no REspe 123-45/PI"]),
    ("TST-RR-123-45.2019.5.02.0001", ["RR 0000123-45.2019.5.02.0001"]),
    ("00001234520198260100", ["0000123-45.2019.8.26.0100"]),
    ("processo 12345678901201234", ["12345.678901/2012-34"]),
    ("Acórdão CARF nº 2401\u00ad00556", ["Acórdão 2401-000.556"]),
    ("Acórdão nº 9202004321", ["Acórdão 9202-004.321"]),
    ("Ac. 103-12.345", ["Acórdão 103-12.345"]),
    ("Resolução nº 3401-000.123", ["Resolução 3401-000.123"]),
    ("Acórdão 987/2016 - TCU - Segunda Câmara", ["Acórdão 987/2016-2ª Câmara"]),
    ("TC 012.345/2014-6", ["TC 012.345/2014-6"]),
]
STATEMENTS = [
    ("SÚM. 282/STF", ["Súmula 282/STF"]),
    ("Súmulas 05 e 07/STJ", ["Súmula 5/STJ", "Súmula 7/STJ"]),
    ("STJ, Súmulas nº 5 e 7", ["Súmula 5/STJ", "Súmula 7/STJ"]),
    ("Súmulas 8 e 9 do STF e 21 do STJ", ["Súmula 8/STF", "Súmula 9/STF", "Súmula 21/STJ"]),
    ("Enunciado 7 da Súmula do Superior Tribunal de Justiça", ["Súmula 7/STJ"]),
    ("Súmula CARF nº 02", ["Súmula 2/CARF"]),
    ("enunciado da Súmula Vinculante 8", ["Súmula Vinculante 8"]),
    ("item IV da Súmula nº 331 do C. TST", ["Súmula 331/TST, IV"]),
    ("a Súmula 7 e 10 dias de prazo", ["Súmula 7", "10"]),
    ("Tema Repetitivo n. 1033", ["Tema 1.033/STJ"]),
    ("Tema 69 da repercussão geral", ["Tema 69/STF"]),
]
PROVISIONS = [
    ("artigo 173, inciso I, da Lei 5.172/66", ["art. 173, I, do CTN"]),
    ("§ 8o do art. 226 da Carta Magna", ["art. 226, § 8º, da CF/1988"]),
    ("alínea c do inciso III do art. 105 da CF", ['art. 105, III, "c", da CF/1988']),
    ("CF/88, art. 5°, caput", ["art. 5º, caput, da CF/1988"]),
    ("art. 1º-F da Lei n° 9.494, de 10 de setembro de 1997", ["art. 1º-F da Lei 9.494/1997"]),
    ("art. 86, par. único, do NCPC", ["art. 86, parágrafo único, do CPC/2015"]),
    ("arts. 458, II, e 535 do CPC/73", ["art. 458, II, do CPC/1973", "art. 535 do CPC/1973"]),
    ("art. 85, §§ 2º e 11, do CPC", ["art. 85, § 2º, do CPC", "art. 85, § 11, do CPC"]),
    ("arts. 85, § 2º, e 86 do CPC", ["art. 85, § 2º, do CPC", "art. 86 do CPC"]),
    ("art. 3º c/c o art. 4º, ambos do CDC", ["art. 3º do CDC", "art. 4º do CDC"]),
    ("arts. 405 do CC e 240 do CPC", ["art. 405 do CC", "art. 240 do CPC"]),
    ("incisos I e II do art. 9º da CLT", ["art. 9º, I, da CLT", "art. 9º, II, da CLT"]),
    ("o art. 5º e 10 dias", ["art. 5º", "10"]),
    ("art. 12 da Constituição Estadual", ["art. 12 da Constituição Estadual"]),
    ("Leis 10.637/02 e 10.833/03", ["Lei 10.637/2002", "Lei 10.833/2003"]),
    ("Lei Estadual nº 5.172/2001", ["Lei estadual 5.172/2001"]),
    ("MP 2.200-2/2001", ["MP 2.200-2/2001"]),
    ("IN RFB nº 1234/2012", ["IN RFB 1.234/2012"]),
    ("conforme o CPC 27", ["Pronunciamento CPC 27"]),
    ("o CC/2002 e o CC 123.456/SP", ["CC/2002", "CC 123.456/SP"]),
]
IN_ENGLISH = [
    ("The court applied REsp 1.234.567/PR to the case.", ["REsp 1.234.567/PR"]),
    ("The appeal is barred by Súmula 7.", ["Súmula 7"]),
    ("It follows from Article 173, I of the CTN.", ["art. 173, I, do CTN"]),
    ("The credit is denied by Law 10.833/2003.", ["Lei 10.833/2003"]),
    ("See Article 3, item IX, of Law No. 10,833/2003.", ["art. 3º, IX, da Lei 10.833/2003"]),
    ("Here Súmula 7 points to the same result.", ["Súmula 7"]),
    ("It was settled in RE 574.706 by the court.", ["RE 574.706"]),
]
NO_REFERENCES = [
    "We shipped the MS 500 and AI 2 in the quarter.",
    "MS 500",
    "The invoice 12345678901201234 was paid.",
    "Our CC 2021 sales are 120000 units, and we're 30% ahead.",
    "The CDC 2020 guidance cut our CPC 15%.",
    "Under Article 11 of the charter, the law 3 years ago changed.",
    "The plant is state of the art. 20 more will open.",
    "RECURSO ESPECIAL. 2. Agravo não provido.",
    "Negado o recurso especial\n3. A ré 200 vezes pagou.",
    "A constituição do crédito ocorreu em 2019.",
    "A lei 5 anos depois foi revogada.",
]


@pytest.mark.parametrize(("text", "expected"), CASES + STATEMENTS + PROVISIONS)
def test_canonical_spelling(text, expected):
    assert values(text, "pt") == expected


@pytest.mark.parametrize("text", [v for _, e in CASES + STATEMENTS + PROVISIONS for v in e])
def test_a_canonical_spelling_reads_as_itself(text):
    assert values(text, "pt") == [text]


@pytest.mark.parametrize(("text", "expected"), IN_ENGLISH)
def test_references_in_english(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize("text", NO_REFERENCES)
def test_lookalikes(text):
    assert not {fact.kind for fact in facts(text)} & {"case", "sumula", "tema", "provision"}


@pytest.mark.parametrize(
    ("text", "urn"),
    [
        ("art. 173, I, do CTN", "lei:1966-10-25;5172!art173_cpt_inc1"),
        ('art. 61, § 1º, II, "c", da CF', "constituicao:1988-10-05;1988!art61_par1_inc2_ali3"),
        ("art. 1º-F da Lei 9.494/97", "lei:1997;9494!art1-6"),
        ("LC 116/2003", "lei.complementar:2003;116"),
        ("art. 535 do CPC", None),
        ("Lei estadual 1.234/2001", None),
    ],
)
def test_urn(text, urn):
    assert facts(text)[0].to_dict()["urn"] == (urn and f"urn:lex:br:federal:{urn}")


@pytest.mark.parametrize(
    ("text", "scheme", "court"),
    [
        ("REsp 1.234.567", "class", "STJ"),
        ("HC 123.456/SP", "class", None),
        ("STF, HC 123.456/SP", "class", "STF"),
        ("1234567-00.2019.8.26.0100", "cnj", "TJSP"),
        ("1234567-00.2019.8.07.0001", "cnj", "TJDFT"),
        ("1234567-00.2019.4.04.7000", "cnj", "TRF4"),
        ("2019/0123456-7", "stj_registro", "STJ"),
        ("9303-001.234", "carf_acordao", "CARF"),
        ("Acórdão 1.234/2015-Plenário", "tcu_acordao", "TCU"),
    ],
)
def test_scheme_and_court(text, scheme, court):
    (case,) = facts(text)
    assert (case.scheme, case.court) == (scheme, court)


@pytest.mark.parametrize("shape", ["1234567-{:02}.2019.8.26.0100", "12345.678901/2012-{:02}"])
def test_one_pair_of_check_digits_passes(shape):
    assert sum(not facts(shape.format(n))[0].check_fails for n in range(2, 99)) == 1


def test_a_registro_never_fails():
    assert {facts(f"2019/0123456-{n}")[0].check_fails for n in range(10)} == {False, None}


def test_a_heading_is_evidence_but_no_citation():
    text = "Art. 12 Os termos da lei não mudam."
    assert values(text) == []
    assert [fact.value for fact in facts(text, with_doubtful=True)] == ["art. 12"]
