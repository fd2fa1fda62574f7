"""Citations against statutes and whole catalogues. Every text and number here is fictional."""

import json
import pickle
import sqlite3
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lastro
from lastro.corpus.building import RecordReader, add_records
from lastro.corpus.index import Index
from lastro.corpus.tables import Columns
from lastro.facts.references.types import Path
from lastro.law.statutes.parts import find_part
from tests.fictional import build_index

THINGS = ["balsa", "farol", "cais", "draga", "boia", "eclusa", "estaleiro", "rebocador"]
DUTIES = ["vistoria", "pintura", "seguro", "registro", "limpeza"]
FILLERS = [f"Exige-se {duty} de {thing}." for thing, duty in product(THINGS, DUTIES)]
TOLL = "Não incide pedágio fluvial sobre canoa artesanal de pescador ribeirinho."
CREW = "O armador responde pelo salário atrasado da tripulação embarcada."
LAW = "Lei 9.990/2029"
ARTICLES = {
    "41": "Art. 41. O pedido de restituição do pedágio fluvial prescreve em cinco anos.",
    "42": "Art. 42. São isentos do pedágio:\n\nI - a canoa artesanal do pescador ribeirinho;\n\n"
    "II - o navio hospital em missão humanitária;\n\nIII - (Revogado pela Lei nº 9.991, de 2030)"
    "\n\n§ 1 o A isenção depende de cadastro. (Incluído pela Lei nº 9.991, de 2030) § 2º É anual.",
    "43": "Art. 43. (Revogado pela Lei nº 9.991, de 2030)",
    "45": f"Art. 45. {CREW}",
}


def table(folder, name, rows):
    (folder / name).write_text("\n".join(map(json.dumps, rows)))
    return folder / name


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    wordings = [*FILLERS, TOLL, CREW, "O prático cobra honorário dobrado em manobra noturna."]
    sumulas = [{"numero": n, "enunciado": own} for n, own in enumerate(wordings, 1)]
    sumulas[-1]["status"] = "cancelada"
    temas = [
        {"numero": 1, "teseFirmada": TOLL, "processo": "REsp 9000001/PR"},
        {"numero": 2, "teseFirmada": CREW, "processo": "REsp 9000002/PR"},
        {"numero": 3, "teseFirmada": "", "questao": "Saber se cabe multa.", "situacao": "Afetado"},
    ]
    texts = {str(n): f"Art. {n}. {own}" for n, own in enumerate(FILLERS, 1)} | ARTICLES
    articles = [{"norma": LAW, "artigo": n, "texto": own} for n, own in texts.items()]
    files = [
        table(folder, "stj-sumulas.jsonl", sumulas),
        table(folder, "stf-sumulas.jsonl", [{"numero": 41, "enunciado": "O farol é da União."}]),
        table(folder, "stj-temas.jsonl", temas),
        table(folder, "articles.jsonl", articles),
    ]
    add_records(folder / "library.db", RecordReader(files, Columns({})))
    return folder / "library.db"


def results(index, text):
    return list(lastro.check_many([{"answer": text}], index=index))


def outcome(result):
    return " ".join([result.verdict, *(f.kind for f in result.findings if f.kind != "other_form")])


ON_TOLLS = "a canoa artesanal do pescador ribeirinho não paga o pedágio fluvial"
ON_CREWS = "pelo salário atrasado da tripulação embarcada responde o armador"
PILOTS = "o prático cobra honorário dobrado em manobra noturna"
REFUND = "o pedido de restituição do pedágio prescreve em"
HOSPITAL = "O navio hospital em missão humanitária é isento"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Conforme a Súmula 41 do STJ, {ON_TOLLS}.", "matched"),
        (f"Conforme a Súmula 42 do STJ, {ON_TOLLS}.", "unsupported unrelated"),
        (
            "Ausente o prequestionamento dos dispositivos legais apontados como violados pela parte"
            " recorrente, incide a Súmula 42 do STJ.",
            "unverified unconfirmed",
        ),
        ("Veja a Súmula 41 do STJ.", "unverified unconfirmed"),
        (f"Para o Superior Tribunal de Justiça, {ON_TOLLS} (Súmula 41).", "matched"),
        (f"Conforme a Súmula 900 do STJ, {ON_TOLLS}.", "unsupported nonexistent"),
        # It may be newer than the copy, and the STF's catalogue is not held whole.
        (f"Conforme a Súmula 45 do STJ, {ON_TOLLS}.", "unverified unknown_decision"),
        (f"Conforme a Súmula 900 do STF, {ON_TOLLS}.", "unverified unknown_decision"),
        (f"Pela Súmula 43 do STJ, {PILOTS}.", "unsupported not_in_force"),
        (f"Pela Súmula 43 do STJ, hoje cancelada, {PILOTS}.", "matched cancelled"),
        ("No Tema 3, o STJ firmou que se deve saber da multa.", "unsupported not_in_force"),
        ("O Tema 3 do STJ, pendente, vai dizer se cabe multa.", "matched"),
        (f"No REsp 9.000.002/PR, o STJ decidiu que {ON_CREWS}.", "matched"),
        (f"No REsp 9.000.001/PR, o STJ decidiu que {ON_CREWS}.", "unverified unconfirmed"),
        (
            f"Pela Súmula 42 do STJ, {CREW.replace('O armador', 'o prático')}",
            "unverified unconfirmed",
        ),
        ("(REsp 9.000.009, Sétima Turma, j. 3/2/2029)", "unsupported impossible_reference"),
        ("(REsp 9.000.009, j. 3/2/2029, DJe 1/2/2029)", "unsupported impossible_reference"),
        ("O STF, no REsp 9.000.009, afastou a multa.", "unsupported impossible_reference"),
        ("(REsp 9.000.009, Sexta Turma, j. 3/2/2099, DJe 4/2/2099)", "unverified unknown_decision"),
        (f"Pelo art. 45 da {LAW}, {ON_CREWS}.", "matched"),
        (f"Under art. 45 of Law 9.990/2029, {ON_CREWS}.", "matched"),
        (f"Pelo art. 3º da {LAW}, {ON_CREWS}.", "unsupported unrelated"),
        (f"Pelo art. 41 da {LAW}, {REFUND} cinco anos.", "matched"),
        (f"Pelo art. 41 da {LAW}, {REFUND} dez anos.", "unsupported wrong_value"),
        (
            f"O autor pediu a restituição do pedágio em dois anos (art. 41 da {LAW}).",
            "unverified unconfirmed",
        ),
        (
            f"Condeno o réu à pena de dois anos pelo pedágio sem restituição (art. 41 da {LAW}).",
            "unverified unconfirmed",
        ),
        (f"Pelo art. 400 da {LAW}, {ON_CREWS}.", "unsupported nonexistent"),
        (f"Pelo art. 44 da {LAW}, {ON_CREWS}.", "unverified unknown_decision"),
        (f"Pelo art. 45 da Lei 9.000/2001, {ON_CREWS}.", "unverified unknown_decision"),
        (f"Pelo art. 45 da Lei Estadual 9.990/2029, {ON_CREWS}.", "unverified unknown_decision"),
        (f"Pelo art. 43 da {LAW}, {ON_CREWS}.", "unsupported not_in_force"),
        (f"O art. 43 da {LAW} foi revogado.", "matched cancelled"),
        (f"{HOSPITAL} (art. 42, II, da {LAW}).", "matched"),
        (f"{HOSPITAL} (art. 42, I, da {LAW}).", "unverified unconfirmed"),
        (f"{HOSPITAL} (art. 42, III, da {LAW}).", "unsupported not_in_force"),
        (f"{HOSPITAL} (art. 42, IX, da {LAW}).", "unsupported nonexistent"),
        (f"A isenção depende de cadastro (art. 42, § 1º, da {LAW}).", "matched"),
        (f"A isenção depende de cadastro (art. 42, § 7º, da {LAW}).", "unsupported nonexistent"),
        (f'O art. 45 da {LAW} consagra que "{CREW}"', "matched"),
        (
            f'O art. 45 da {LAW} consagra que "{CREW.replace("armador", "prático")}"',
            "unsupported quote_altered",
        ),
        (f'A Súmula 41 do STJ consagra que "{TOLL[4:]}"', "unsupported quote_clipped"),
    ],
)
def test_a_citation(library, text, expected):
    (result,) = results(library, text)
    assert outcome(result) == expected
    assert any(map(str.isdigit, text[slice(*result.position.reference)]))


@pytest.mark.parametrize("source", ["REsp X.XXX.XXX/SP", "REsp 9.000.009, julgado em 30/02/2029"])
def test_a_placeholder_or_a_day_that_no_month_has(library, source):
    (result,) = lastro.check_many([{"source": source, "claim": CREW}], index=library)
    assert [fault.kind for fault in result.faults] == ["impossible_reference"]


def test_a_decision_does_not_pass_for_existing(fictional_index):
    text = "A inscrição indevida em cadastro de inadimplentes gera dano moral (REsp 9.100.001/PR)."
    assert list(map(outcome, results(fictional_index, text))) == ["unsupported unrelated"]
    text = "O ágio interno é amortizável com propósito (REsp 9.100.001/PR)."
    assert list(map(outcome, results(fictional_index, text))) == ["unverified unconfirmed"]


THESIS = f"{ON_TOLLS.capitalize()}."


@pytest.mark.parametrize(
    "pointer",
    [
        " Nesse sentido: Súmula 41/STJ; Súmula 42/STJ.",
        "\n\nVeja-se:\n\n- Súmula 41/STJ\n- Súmula 42/STJ",
        " É o que dizem a Súmula 41 do STJ e a Súmula 42 do STJ.",
    ],
)
def test_citations_that_only_point_are_cited_for_the_thesis_before_them(library, pointer):
    right, wrong = results(library, THESIS + pointer)
    assert right.claim == wrong.claim
    assert (outcome(right), outcome(wrong)) == ("matched", "unsupported unrelated")


def test_a_citation_is_not_paired_with_the_paragraph_about_another(library):
    text = f"Pela Súmula 41 do STJ, {ON_TOLLS}.\n\nVeja-se também:\n\nSúmula 42/STJ."
    assert list(map(outcome, results(library, text))) == ["matched", "unverified unconfirmed"]


@pytest.mark.parametrize(
    "cited", ["REsp XXXXX/SP", "Súmula nº XX", "REsp X.XXX.XXX", "HC [número]"]
)
def test_a_number_that_was_never_filled_in(library, cited):
    (result,) = results(library, f"Processo nº XXXX. O dano é presumido ({cited}).")
    assert (result.source, outcome(result)) == (cited, "unsupported impossible_reference")


def test_a_case_told_as_binding_that_settled_no_tema(tmp_path):
    tema = {"numero": 1, "teseFirmada": CREW, "processo": "REsp 9000001/PR"}
    decision = {"case": "REsp 9.000.002/PR", "ementa": TOLL}
    files = table(tmp_path, "stj-temas.jsonl", [tema]), table(tmp_path, "d.jsonl", [decision])
    add_records(tmp_path / "i.db", RecordReader(files, Columns({})))
    text = f"No REsp 9.000.002/PR, {{}}decidiu-se que {ON_TOLLS}."
    plain, binding = (results(tmp_path / "i.db", text.format(own)) for own in ("", "repetitivo, "))
    assert (outcome(*plain), outcome(*binding)) == ("matched", "unverified unconfirmed")


def test_an_unrelated_citation_shows_its_text_and_a_likelier_number(library):
    (result,) = results(library, f"Conforme a Súmula 42 do STJ, {ON_TOLLS}.")
    (finding,) = result.faults
    assert (finding.evidence.text, finding.suggestions) == (CREW, ("Súmula 41/STJ",))


def test_a_tema_with_anothers_leading_case(library):
    text = "No REsp {} (Tema 2), o STJ decidiu que " + ON_CREWS + "."
    assert not any(result.faults for result in results(library, text.format("9.000.002")))
    *_, tema = results(library, text.format("9.000.001"))
    assert [fault.kind for fault in tema.faults] == ["wrong_reference"]


def test_an_article_takes_its_statute_from_its_list_or_from_earlier(library):
    text = (
        f"Aplicam-se o art. 41 c/c o art. 45 da {LAW}. Vale ainda o art. 400 do mesmo diploma."
        " Vale também o art. 500."
    )
    checked = results(library, text)
    assert [r.source for r in checked] == [f"art. {n} da {LAW}" for n in (41, 45, 400, 500)]
    # A statute that is only a guess accuses no one.
    assert [r.verdict for r in checked[2:]] == ["unsupported", "unverified"]


def test_a_statute_that_is_only_named_next_or_is_one_of_two_accuses_no_one(library):
    for text in (
        f"Valem a Lei 9.000/2001 e, nela, o art. 400, e a {LAW}.",
        f"Vale o art. 1º da Lei 9.000/2001, o art. 45 da {LAW} e ainda o art. 400 da mesma lei.",
    ):
        assert not any(result.faults for result in results(library, text))


def test_a_row_may_name_a_provision_as_its_source(library):
    row = {"source": f"art. 45 da {LAW}", "claim": CREW, "citation": CREW}
    (result,) = lastro.check_many([row], index=library)
    assert result.verdict == "supported"
    assert pickle.loads(pickle.dumps(Index(library))).has_statutes


def test_another_spelling_of_a_reference_in_a_quote_is_form():
    source = "Não há crime do art. 1º da Lei 9.137/1990 antes do lançamento do tributo."
    quote = source.replace("Lei 9.137/1990", "Lei nº 9.137/90")
    assert not lastro.check("É o que diz.", quote, source).faults
    assert lastro.check("É o que diz.", quote.replace("/90", "/91"), source).faults


PAGE = """<p>Presidência da República<br>Casa Civil</p>
<p>LEI N<sup>o</sup> 9.992, DE 3 DE MAIO DE 2029</p>
<p>CAPÍTULO I</p><p>Art. 1<sup>o</sup> Toda balsa terá registro no porto.</p>
<p><strike>Art. 2º A taxa de farol é paga pelo armador no ato da atracação.</strike></p>
<p>Art. 2º A taxa de farol é paga pelo prático ao fim de cada mês.
(Redação dada pela Lei nº 9.993)</p>
<p>Das Multas</p><p><span style="text-decoration: line-through">Art. 3º A multa dobra.</span>
<a>(Revogado pela Lei nº 9.993)</a></p><p>Art. 4º A Lei nº 1 passa a dizer:</p>
<p>Art. 900. O cais é público.</p><p>Art. 4º-A. O cais terá guarda.</p>"""


def test_a_page_of_planalto(tmp_path, lastro_command):
    (tmp_path / "lei.html").write_text(PAGE, "cp1252")
    add_records(tmp_path / "a.db", RecordReader([tmp_path / "lei.html"], Columns({})))
    articles = {own.number: own for own in Index(tmp_path / "a.db").articles("Lei 9992")}
    assert list(articles) == ["1", "2", "3", "4", "4-A"]
    assert articles["2"].text.endswith("(Redação dada pela Lei nº 9.993)")
    quote = "A taxa de farol é paga pelo armador no ato da atracação."
    old = f'Diz o art. 2º da Lei 9.992/2029: "{quote}"'
    (result,) = results(tmp_path / "a.db", old)
    assert [f.message for f in result.faults] == [
        "The quote is of a wording that art. 2º da Lei 9.992/2029 no longer has."
    ]
    (tmp_path / "peca.md").write_text(old, "utf-8")
    shown = lastro_command("check", "peca.md", "--index", "a.db", "-o", "run").stdout
    assert "former wording" in (tmp_path / "run/report.html").read_text("utf-8"), shown
    (result,) = results(tmp_path / "a.db", "A multa dobra (art. 3º da Lei 9.992/2029).")
    assert outcome(result) == "unsupported not_in_force"


def test_catalogues_as_they_are_published(tmp_path):
    (tmp_path / "temas.csv").write_text(
        "tipoPrecedente;numeroPrecedente;situacao;questaoSubmetidaAJulgamento;teseFirmada\n"
        f"Controvérsia;1;Controvérsia Cancelada;Outra.;\nTema;1;Julgado;Pedágio.;{TOLL}\n",
        "cp1252",
    )
    (tmp_path / "processos.csv").write_text(
        "tipoPrecedente;numeroPrecedente;Processo;leadingCase\nTema;1;REsp 9000001;S\n"
    )
    about = {"tribunal": "STF", "tipo": "Súmulas Vinculantes"}
    export = {"_meta": about, "sumulas": {"7": {"numero": 7, "enunciado": CREW}}}
    (tmp_path / "export.json").write_text(json.dumps(export))
    espelho = {"siglaClasse": "REsp", "numeroProcesso": "9000002", "ementa": "ARMADOR."}
    table(tmp_path, "espelhos.jsonl", [espelho | {"teseJuridica": CREW, "tema": "Tema 2"}])
    files = sorted(tmp_path.iterdir())
    tally = add_records(tmp_path / "a.db", RecordReader(files, Columns({})))
    assert tally.skipped == {"index.not_a_tema": 1}
    for text in (
        f"Pelo Tema 1 do STJ, {ON_TOLLS}.",
        f"Pelo REsp 9.000.001, {ON_TOLLS}.",
        f"Pelo Tema 2 do STJ, {ON_CREWS}.",
        f"Pela Súmula Vinculante 7, {ON_CREWS}.",
    ):
        assert list(map(outcome, results(tmp_path / "a.db", text))) == ["matched"]


def test_an_index_of_version_1_opens_unchanged_and_can_gain_statutes(tmp_path):
    path = build_index(tmp_path)
    with sqlite3.connect(path) as connection:
        connection.executescript("DROP TABLE articles; PRAGMA user_version = 1;")
    before, text = path.read_bytes(), f"Pelo art. 45 da {LAW} e o REsp 9.100.001/PR, {ON_CREWS}."
    assert outcome(results(path, text)[0]) == "unverified unknown_decision"
    assert path.read_bytes() == before
    records = len(Index(path).digests())
    for wording in ("Art. 45. O cais é público.", ARTICLES["45"]):
        file = table(tmp_path, "lei.jsonl", [{"norma": LAW, "artigo": 45, "texto": wording}])
        assert add_records(path, RecordReader([file], Columns({}))).in_the_index == records + 1
    assert results(path, text)[0].verdict == "matched"


@given(st.integers(1, 4), st.integers(1, 5), st.sampled_from(["\n", "\n\n", " "]), st.booleans())
def test_each_part_is_found_however_the_article_is_laid_out(paragraphs, incisos, gap, spaced):
    romans = ["I", "II", "III", "IV", "V", "VI"]
    lines = ["Art. 9º Regra geral."]
    for paragraph in range(1, paragraphs + 1):
        lines.append(f"§ {paragraph}{' o' if spaced else 'º'} São casos:")
        lines += (f"{roman} - caso {paragraph}{roman.lower()}x;" for roman in romans[:incisos])
    text = gap.join(lines)
    for paragraph, roman in product(range(1, paragraphs + 1), romans[:incisos]):
        ((start, end),) = find_part(text, Path(str(paragraph), roman)).spans
        assert text[start:end].strip() == f"{roman} - caso {paragraph}{roman.lower()}x;"
    assert find_part(text, Path(str(paragraphs + 1))).status == "absent"
    assert find_part(text, Path("1", romans[incisos])).status == "absent"


def test_each_inciso_of_a_list_keeps_its_own_paragraph():
    cited = lastro.extract_facts("o inciso II do § 2º e o inciso I do § 2º-A do art. 157 do CP")
    assert [own.value for own in cited] == [
        "art. 157, § 2º, II, do CP",
        "art. 157, § 2º-A, I, do CP",
    ]


def test_a_provision_has_a_result_though_the_index_has_no_statute(fictional_index):
    (result,) = results(fictional_index, "O prazo é o do art. 168 do CTN.")
    assert (result.source, outcome(result)) == ("art. 168 do CTN", "unverified unknown_decision")


@pytest.mark.parametrize(("panel", "faults"), [("3ª Turma da CSRF", 1), ("1ª Turma Ordinária", 0)])
def test_a_carf_number_tells_its_panel(tmp_path, panel, faults):
    file = table(tmp_path, "d.jsonl", [{"numero_decisao": "3401-900.001", "ementa": TOLL}])
    add_records(tmp_path / "i.db", RecordReader([file], Columns({})))
    (result,) = results(tmp_path / "i.db", f"{TOLL[:-1]} (Acórdão 3401-900.001, {panel}).")
    assert [own.kind for own in result.faults] == ["wrong_metadata"] * faults


def test_the_summary_says_what_was_cited_and_what_the_index_holds(library, command, tmp_path):
    text = f"{THESIS} Veja-se: Súmula 41/STJ; Súmula 45/STJ; REsp 9.999.999/PR. Art. 45 da {LAW}."
    (tmp_path / "brief.txt").write_text(text)
    command("check", "brief.txt", "--index", library, "-o", "run", "--judge", "none")
    coverage = json.loads((tmp_path / "run/summary.json").read_text())["coverage"]
    counts = {kind: tuple(own.values()) for kind, own in coverage["citations"].items()}
    assert counts == {"case": (1, 0), "sumula": (2, 1), "tema": (0, 0), "provision": (1, 1)}
    (statute,) = coverage["index"]["statutes"]
    assert (statute["label"], statute["articles"]) == (LAW, 44) and statute["indexed"]


@pytest.mark.parametrize(("name", "is_accused"), [("Lei do Sossego", False), ("LEP", True)])
def test_an_unknown_name_contradicts_no_number(name, is_accused):
    text = "O art. 3º da {} fixa multa de 10%."
    result = lastro.check(text.format(name), context=text.format("Lei 9.999/2020"))
    assert (bool(result.faults), result.verdict == "matched") == (is_accused, False)


@pytest.mark.parametrize(("day", "faults"), [(14, []), (21, []), (15, ["wrong_metadata"])])
def test_a_date_right_after_the_number_is_checked(fictional_index, day, faults):
    (result,) = results(fictional_index, f"Veja-se (REsp 9.100.001/PR, de {day}/3/2029).")
    assert [own.kind for own in result.faults] == faults


def test_a_statute_of_one_article(tmp_path):
    file = table(tmp_path, "lei.jsonl", [{"norma": LAW, "artigo": 1, "texto": f"Art. 1º {CREW}"}])
    add_records(tmp_path / "i.db", RecordReader([file], Columns({})))
    assert outcome(*results(tmp_path / "i.db", f"Veja o art. 2º da {LAW}.")).startswith(
        "unverified"
    )


def test_a_label_is_for_the_sentence_under_it(library):
    text = f"1. **Do salário**\n   - {CREW}\n2. **Súmula 41 do STJ:**\n   - {THESIS}"
    (result,) = results(library, text)
    assert outcome(result) == "matched" and CREW not in result.claim


def test_the_statement_of_a_conference_is_no_sumula(library):
    text = f"Para o STJ, e pelo enunciado 42 da IX Jornada de Direito Civil, {ON_TOLLS}."
    assert not results(library, text)[0].is_of_a_brief


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"O art. 43 da {LAW} garantia o cais público.", "cancelled"),
        (f"O art. 43 da {LAW} garante o cais público.", "not_in_force"),
        (f"A Súmula 41 do STJ, pela qual {ON_TOLLS}, foi cancelada.", "unconfirmed"),
        (f"O art. 45 da {LAW}, que diz que {ON_CREWS}, foi revogado.", "unconfirmed"),
    ],
)
def test_what_a_sentence_says_of_a_texts_force(library, text, expected):
    assert [own.kind for own in results(library, text)[0].findings] == [expected]


def test_a_provision_in_a_footnote_is_for_the_sentence_with_its_mark(library, tmp_path):
    path = tmp_path / "brief.md"
    path.write_text(f"Logo, {REFUND} dez anos.[^1] Nada mais.\n\n[^1]: Art. 41 da {LAW}.\n")
    (result,) = lastro.Checker(index=library, judge="none").check_document(path).claims
    assert outcome(result) == "unsupported wrong_value" and "Nada" not in result.claim


def test_a_number_that_two_courts_have_is_of_the_one_on_the_subject(library):
    (fitting,), (neither,) = (results(library, f"Pela Súmula 41, {x}.") for x in (ON_TOLLS, PILOTS))
    assert (outcome(fitting), fitting.passages[0].source) == ("matched", "Súmula 41/STJ")
    assert outcome(neither) == "unverified ambiguous_reference"


def test_a_last_article_that_ends_in_a_huge_number(tmp_path):
    row = {"norma": LAW, "artigo": 1, "texto": f"Art. 1º Cais. Art. {'9' * 5000}"}
    add_records(tmp_path / "i.db", RecordReader([table(tmp_path, "l.jsonl", [row])], Columns({})))
    assert results(tmp_path / "i.db", f"Veja o art. 3º da {LAW}.")[0].verdict == "unverified"


def test_a_term_is_compared_even_where_an_older_code_may_be_meant(tmp_path):
    wording = "Art. 9.023. Os embargos serão opostos no prazo de 5 (cinco) dias."
    articles = [{"norma": "Lei 13.105/2015", "artigo": "9.023", "texto": wording}]
    files = [table(tmp_path, "articles.jsonl", articles)]
    add_records(tmp_path / "index.db", RecordReader(files, Columns({})))
    said = "Os embargos de declaração serão opostos no prazo de {} dias (art. 9.023 do CPC)."
    verdicts = [results(tmp_path / "index.db", said.format(n))[0].verdict for n in (5, 15)]
    assert verdicts == ["matched", "unverified"]
