"""The forms in which answers and sources reach a checker, each with a true and a false claim."""

import pytest

import lastro

PASSES = ("supported", "matched")
PASSAGES = ["The Tarn mill employs 215 people.", "A day ticket costs $18.", "Ferries leave hourly."]

# A source, a claim that it backs, and one that it does not.
FORMS = [
    # Currencies
    ("Sales were PHP4.7 billion.", "Sales were PHP 4.7 billion.", "Sales were PHP7.4 billion."),
    ("Sales were TRY 90 million.", "Sales were TRY90 million.", "Sales were PHP 90 million."),
    (
        "The loan was UZS6,420 billion.",
        "The loan was UZS6.42 trillion.",
        "The loan was 420 billion.",
    ),
    ("Profit was RM31.5 million.", "Profit was MYR 31.5 million.", "Profit was $31.5 million."),
    (
        "The road cost Rp12.5 trillion.",
        "The road cost IDR 12.5 trillion.",
        "The road cost Rp5 trillion.",
    ),
    (
        "The fine was R48.2 million.",
        "The fine was 48.2 million rand.",
        "The fine was R58.2 million.",
    ),
    ("The fee is ₦2,500.", "The fee is 2,500 naira.", "The fee is ₱2,500."),
    ("Debt is EGP8.1bn.", "Debt is EGP 8.1 billion.", "Debt is EGP 8.1 million."),
    ("Capex was PEN312 million.", "Capex was about PEN 310 million.", "Capex was PEN 310 million."),
    (
        "A dívida é de PYG3,2 bilhões.",
        "A dívida é de PYG 3,2 bilhões.",
        "A dívida é de UYU 3,2 bilhões.",
    ),
    (
        "Sales were Rs.64 Cr last year.",
        "Sales were ₹640 million last year.",
        "Sales were Rs 64 last year.",
    ),
    ("The flat cost Rs 45 lacs.", "The flat cost ₹4.5 million.", "The flat cost Rs 45 crore."),
    ("The balance is $500 CR.", "The balance is $500.", "The balance is $5 billion."),
    ("The fee is PHP500.", "The fee is PHP 500.", "The fee is PHP900."),
    ("Sales were kr40 million.", "Sales were kr 40 million.", "Sales were kr50 million."),
    # Scores
    ("The F1 score was 0.872.", "The F1 score was 87.2%.", "The F1 score was 82.7%."),
    ("Accuracy was 91.3%.", "Accuracy was 0.913.", "Accuracy was 0.92."),
    ("A acurácia foi de 0,76.", "A acurácia foi de 76%.", "A acurácia foi de 67%."),
    ("The rate rose 0.25.", "The rate rose 0.25.", "The rate rose 25%."),
    # Case numbers and statutes
    ("Cita-se o HC 987.654/BA.", "Cita-se o HC 987 654/BA.", "Cita-se o HC 987 645/BA."),
    ("Cita-se o REsp 9 300 417.", "Cita-se o REsp 9.300.417.", "Cita-se o REsp 9.300."),
    (
        "Cita-se o REsp 9\u00a0300\u00a0417/GO.",
        "Cita-se o REsp 9300417/GO.",
        "Cita-se o REsp 9300471/GO.",
    ),
    ("Cita-se o REsp 9 . 300 . 417/GO.", "Cita-se o REsp 9.300.417/GO.", "Cita-se o REsp 9/GO."),
    (
        "Cita-se o AgInt no REsp 9.300.417/GO.",
        "Cita-se o Ag.Int. no R.Esp. 9.300.417/GO.",
        "Cita-se o R.Esp. 9.300.418/GO.",
    ),
    (
        "Cita-se o AgRg no HC 987.654/BA.",
        "Cita-se o AgRgnoHC987.654/BA.",
        "Cita-se o AgRgnoHC987.655/BA.",
    ),
    (
        "Cita-se osEDclnoAREspnº9.300.417/GO.",
        "Cita-se os EDcl no AREsp 9.300.417/GO.",
        "Cita-se os EDcl no AREsp 9.300.471/GO.",
    ),
    ("Aplica-se a Lei 9 875/2029.", "Aplica-se a Lei 9.875/2029.", "Aplica-se a Lei 9.857/2029."),
    (
        "Incide o art. 3º do CDC. O prazo consta do art. 27 do referido código.",
        "O prazo consta do art. 27 do CDC.",
        "O prazo consta do art. 27 do CPC.",
    ),
    (
        "Rege a Lei 9.111/2028, e não o CPC. O prazo consta do art. 4º da lei citada.",
        "O prazo consta do art. 4º da Lei 9.111/2028.",
        "O prazo consta do art. 4º do CPC.",
    ),
    (
        "Incide o art. 5º do Código Penal português.",
        "Incide o art. 5º do Código Penal português.",
        "Incide o art. 5º do Código Penal.",
    ),
    (
        "Incide o art. 20 da Lei 8.742/1993.",
        "Incide o art. 20 da LOAS.",
        "Incide o art. 20 da Lei de Custeio.",
    ),
    ("Incide o art. 1.022 do CPC.", "Incide o art. 1 022 do CPC.", "Incide o art. 1 021 do CPC."),
    ("Incide o Tema 1 246/STJ.", "Incide o Tema 1.246/STJ.", "Incide o Tema 1/STJ."),
    (
        "Autos 0000123 45 2029 8 26 0100.",
        "Autos 0000123-45.2029.8.26.0100.",
        "Autos 0000128-45.2029.8.26.0100.",
    ),
    # Entities and escapes
    ("The toll is &euro;12.", "The toll is €12.", "The toll is $12."),
    ("The margin was &#8722;4%.", "The margin was -4%.", "The margin was 4%."),
    ("Sales were $7&amp;nbsp;million.", "Sales were $7 million.", "Sales were $7."),
    ("O lucro foi de R$ 4 milh&otilde;es.", "O lucro foi de R$ 4 milhões.", "O lucro foi de R$ 4."),
    ("The fleet has &#8220;60 vans&#8221;.", "The fleet has 60 vans.", "The fleet has 8221 vans."),
    (
        '{"text": "The toll is \\u00a312.\\nThe ferry takes 40 minutes."}',
        "The toll is £12.",
        "The toll is £40.",
    ),
    ('{"text": "Rates:\\n\\t15% on wine"}', "The rate on wine is 15%.", "The rate on wine is 5%."),
    (
        "{'text': 'O lucro foi de R$\\xa04 bilh\\xf5es.'}",
        "O lucro foi de R$ 4 bilhões.",
        "O lucro foi de R$ 4 milhões.",
    ),
    (
        '{"text": "The hearing was on 12\\/25\\/2030."}',
        "The hearing was on December 25, 2030.",
        "The hearing was on December 12, 2030.",
    ),
    # Markup in a passage
    ("The fee is ~~$480~~ $360.", "The fee is $360.", "The fee is $480."),
    ("The fee is <s>$480</s> <b>$360</b>.", "The fee is $360.", "The fee is $480."),
    (
        'The fee is <span style="width:90px">$3</span> million.',
        "The fee is $3 million.",
        "The fee is $90.",
    ),
    # Superscripts
    ("The chain has 250³ stores.", "The chain has 250 stores.", "The chain has 2503 stores."),
    (
        "The chain has 250<sup>3</sup> stores.",
        "The chain has 250 stores.",
        "The chain has 3 stores.",
    ),
    ("The chain has 250^3^ stores.", "The chain has 250 stores.", "The chain has 3 stores."),
    ("The fee is $5<sup>b</sup> a day.", "The fee is $5 a day.", "The fee is $5 billion a day."),
    ("The fee is $10² a day.", "The fee is $10 a day.", "The fee is $100 a day."),
    ("Revenue was $4.2¹ billion.", "Revenue was $4.2 billion.", "Revenue was $4.2."),
    ("The vial held 10⁶ cells.", "The vial held 1 million cells.", "The vial held 10 cells."),
    ("The vial held 10⁶ cells.", "The vial held 10<sup>6</sup> cells.", "The vial held 10⁹ cells."),
    ("The dose is 3 × 10<sup>-4</sup> g.", "The dose is 0.0003 g.", "The dose is 3 g."),
    ("The tank holds 40 m³.", "The tank holds 40 cubic meters.", "The tank holds 40 m²."),
    ("O lote tem 300 m^2.", "O lote tem 300 metros quadrados.", "O lote tem 300 metros."),
    ("Incide o art. 1<sup>o</sup> do CTN.", "Incide o art. 1º do CTN.", "Incide o art. 10 do CTN."),
    ("The notes pay 6<sup>1</sup>/<sub>4</sub>%.", "The notes pay 6.25%.", "The notes pay 6.14%."),
    (
        "Sales were $8 million.² Costs were $3 million.",
        "Costs were $3 million.",
        "Sales were $3 million.",
    ),
]


@pytest.mark.parametrize(("source", "true", "false"), FORMS)
def test_a_form_is_read_as_a_person_reads_it(source, true, false):
    assert lastro.check_answer(true, context=source).verdict in PASSES
    assert lastro.check_answer(false, context=source).verdict == "unsupported"


@pytest.mark.parametrize(
    "text", ["the A380 jet", "Q3 million-dollar deals", "PHP 8 is out", "FY2030 million", "TOP 10"]
)
def test_a_name_is_no_currency(text):
    assert not [fact for fact in lastro.extract_facts(text) if fact.kind == "money"]


def test_a_count_after_a_case_is_no_part_of_its_number():
    facts = lastro.extract_facts("Julgou-se a ADI 912 180 dias depois.", language="pt")
    assert [fact.value for fact in facts] == ["ADI 912", "180"]


def test_of_two_statutes_in_its_sentence_an_anaphor_takes_neither():
    text = "Vale a Lei 9.111/2028, alterada pela Lei 9.875/2029, e o art. 4º da mesma lei."
    assert lastro.extract_facts(text, language="pt")[-1].value == "art. 4º"


QUOTE = "The tenant shall not sublet the yard without written consent."
STAMPS = [
    "\n\nPage 2 of 7\n\n",
    "\nNum. 99123456 - Pág. 3\n\n",
    "\nDocumento: 9900001 - Inteiro Teor do Acórdão - DJe: 01/02/2030 Página 2 de 7\n",
]


@pytest.mark.parametrize(
    "between",
    [
        *STAMPS,
        "\n- page 2 / 7 -\n",
        "\n\nPage 12\n\n",
        "\nYard Lease | Page 2 of 7\n",
        "&nbsp;",
        "<sup>4</sup> ",
        "<br>",
        "\\n",
    ],
)
def test_a_quote_reads_on_across_what_is_not_text(between):
    source = QUOTE.replace("sublet ", f"sublet{between}")
    result = lastro.check(QUOTE, citation=QUOTE, context=source)
    assert result.verdict == "supported"
    (found,) = result.citations[0].located
    assert found.text == source[:-1]


@pytest.mark.parametrize("stamp", STAMPS)
def test_a_quote_may_have_copied_the_stamp(stamp):
    source = QUOTE.replace("sublet ", f"sublet{stamp}")
    result = lastro.check(QUOTE, citation=" ".join(source.split()), context=source)
    assert result.relations.citation_source == "holds"


@pytest.mark.parametrize("text", [r"O caf\u00e9 \u00e9 bom \u00e9", f"Em 3/4/2030{STAMPS[2]}"])
def test_digits_that_are_no_words_may_end_a_text(text):
    assert lastro.check(text, citation=text, context=f"Ata 5. {text}").verdict == "supported"


def test_a_line_of_text_that_ends_in_a_page_is_still_text():
    source = "The tenant shall\nnot, save as shown on page 2 of 7\nsublet the yard."
    quote = "The tenant shall sublet the yard."
    assert lastro.check(quote, citation=quote, context=source).verdict == "unsupported"


@pytest.mark.parametrize(
    "marker",
    [
        "[[2]]",
        "[cite: 2]",
        "[citation:2]",
        "[^2^]",
        "[2†source]",
        "[S2]",
        "[[2]](https://example.org/a/17)",
        "[2](notes.md)",
        "([2](#ref-2))",
        "<sup>[2]</sup>",
        "<sup>2</sup>",
        "##1$$",
        "[web:14]",
        "[tariffs-2031.pdf#page=14]",
        "[Data: Sources (12, 47); Entities (5)]",
        "\ue200cite\ue202turn0search14\ue201",
        "citeturn0file12",
        ":contentReference[oaicite:14]{index=14}",
        '<cite index="1-14"></cite>',
        "［2］",
    ],
)
@pytest.mark.parametrize("layout", ["A day ticket costs {} {}.", "A day ticket costs {}.{}"])
def test_a_marker_is_no_part_of_a_claim(marker, layout):
    true, false = (layout.format(price, marker) for price in ("$18", "$14"))
    assert lastro.check_answer(true, context=PASSAGES).verdict in PASSES
    assert lastro.check_answer(false, context=PASSAGES).verdict == "unsupported"


@pytest.mark.parametrize("marker", ["[[1]]", "[cite: 1]", "[citation:3]", "[1†source]", "[^1^]"])
def test_a_numbered_marker_must_name_the_right_passage(marker):
    answer = f"A day ticket costs $18 {marker}."
    assert lastro.check_answer(answer, context=PASSAGES).verdict == "unsupported"


@pytest.mark.parametrize(
    ("note", "verdicts"),
    [
        ("Fare guide, revision 27", PASSES),
        ("Tarn Ferries. Fare guide. 14th ed., 2031", PASSES),
        ("A week's ticket costs $70.", ["unsupported"]),
    ],
)
def test_a_footnote_is_a_claim_only_if_it_gives_a_sum(note, verdicts):
    answer = f"A day ticket costs $18.[^2]\n\n[^2]: {note}"
    assert lastro.check_answer(answer, context=PASSAGES).verdict in verdicts


def test_a_short_sentence_that_ends_in_a_marker_is_no_title():
    answer = "Ferries leave daily.[3]\n\nA day ticket costs $18.[2]"
    result = lastro.check_answer(answer, context=PASSAGES)
    assert [claim.verdict in PASSES for claim in result.claims] == [False, True]


@pytest.mark.parametrize(
    "refusal",
    [
        "No relevant documents were found.",
        "Empty Response",
        "Sorry, no results found for your query.",
        "The search returned no results.",
        "Your query did not match any documents.",
        "Nothing relevant was found in the knowledge base.",
        "There is no relevant information in the uploaded files.",
        "I couldn't find anything about that in the knowledge base.",
        "The requested information is not available in the retrieved data. "
        "Please try another query or topic.",
        "Sorry, I'm not able to provide an answer to that question.[no-context]",
        "Nenhum documento relevante foi encontrado.",
        "Não foram encontrados resultados para a sua pergunta.",
        "A busca não retornou nenhum resultado.",
        "A resposta que você procura não foi encontrada na base de conhecimento!",
        "Desculpe, não há informações relevantes na base de conhecimento.",
    ],
)
def test_a_retriever_s_refusal_abstains(refusal):
    assert lastro.check_answer(refusal, context=PASSAGES).verdict == "abstained"


@pytest.mark.parametrize(
    "claim",
    [
        "No documents were found in the suspect's car.",
        "No relevant side effects were found.",
        "The search of the warehouse returned no weapons.",
        "Nenhum documento foi encontrado na sede da empresa.",
        "No relevant documents were found, but a day ticket costs $14.",
    ],
)
def test_a_denial_about_the_world_is_no_refusal(claim):
    assert lastro.check_answer(claim, context=PASSAGES).verdict in ("unverified", "unsupported")
