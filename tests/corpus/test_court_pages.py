"""The courts' lists of súmulas. The texts are fictional."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro import InputError
from lastro.corpus.building import RecordReader
from lastro.corpus.court_pages import listed_sumulas, rows_of_booklet, rows_of_page
from lastro.corpus.tables import Columns
from tests import pdf_pages, publishers

RULE = "A taxa de farol, revogada pela Lei 9.999, não incide sobre balsas."
END = "<p>Acórdãos Precedentes: 3909-900.123</p>"
OTHERS = "".join(f"<h3>Súmula CARF nº {n}</h3><p>Outra regra.</p>{END}" for n in (1, 2))
TITLE = "<h3>Súmula CARF nº 3</h3>"
CREDIT = "(SÚMULA 1, PRIMEIRA SEÇÃO, julgado em 10/03/2021, DJe 25/03/2021)"


@pytest.mark.parametrize(
    ("entry", "status"),
    [
        (f"{TITLE}<p>{RULE}</p>{END}<p>Voltar ao topo</p>", ""),
        (f"{TITLE}<p>{RULE}</p><p>Voltar ao topo</p>", ""),
        (f"<p><b>Súmula CARF nº 3:</b> {RULE}</p>{END}", ""),
        (f"{TITLE}<p>Súmula aprovada em 2021</p><p>{RULE} (Vinculante, conforme…).</p>{END}", ""),
        (f"{TITLE}<p><s>A taxa incide.</s></p><p>{RULE}</p>{END}", ""),
        (f"{TITLE}<p>{RULE}</p><p>Redação anterior: A taxa incide.</p>{END}", ""),
        (f"{TITLE}<p>{RULE} (Súmula revogada pela Portaria 9)</p>{END}", "revogada"),
        (f"<h3>Súmula CARF nº 3 (REVOGADA)</h3><p>{RULE}</p>{END}", "revogada"),
        (f"<h3>Súmula CARF nº 3 - Revogada</h3><p>{RULE}</p>{END}", "revogada"),
        (f"{TITLE}<p>{RULE}</p>{END}<p>Revogada pela Portaria 9.</p>", "revogada"),
        (f"{TITLE}<p><s>{RULE}</s></p>{END}", "revogada"),
    ],
)
def test_a_carf_sumula_is_its_wording_less_the_notes(entry, status):
    row = rows_of_page(OTHERS + entry)[-1]
    assert (row["sumula"], row["enunciado"], row["situacao"]) == ("3", RULE, status)


def test_a_decision_that_transcribes_sumulas_is_no_list_of_them():
    assert rows_of_page(f"<p>Acórdão 3909-900.123</p><p>Relatório.</p>{OTHERS}") == []


@pytest.mark.parametrize(
    "page",
    [
        f"{OTHERS}{TITLE}{END}",
        publishers.stf_sumula('Súmula 1</div><div class="titulo">Precedentes', RULE).decode(),
        publishers.stf_temas().decode().replace("0001", "um"),
    ],
)
def test_a_list_that_cannot_be_read_whole_is_refused(page):
    with pytest.raises(InputError, match="shape"):
        rows_of_page(page)


def test_a_tema_that_is_encoded_twice_is_mended():
    (row,) = rows_of_page(publishers.stf_temas().decode())
    assert row["situacao"] == "Trânsito em Julgado"


def test_a_sumula_of_the_stj_runs_over_a_page_and_ends_at_its_credit():
    text = (
        f"l SÚMULA 1 VEJA MAIS\nA taxa (de farol)\nscon.stj.jus.br/SCON/sumstj/ 3\nincide. {CREDIT}"
    )
    (row,) = rows_of_booklet(f"{text} REDAÇÃO ANTERIOR: Não incide. {CREDIT}")
    assert (row["enunciado"], row["data"]) == ("A taxa (de farol) incide.", "10/03/2021")
    with pytest.raises(InputError, match="shape"):
        rows_of_booklet(text.replace("julgado em", "de"))


def test_a_title_at_the_top_of_a_page_is_no_running_head(tmp_path):
    def page(number):
        lines = (f"l SÚMULA {number} VEJA MAIS", "A taxa aplica-", f"se às balsas. {CREDIT}")
        return [pdf_pages.text(40, 800 - 14 * at, line) for at, line in enumerate(lines)]

    path = pdf_pages.write(tmp_path / "verbetes.pdf", [page(n) for n in range(1, 7)])
    read = [(own.label, own.ementa) for own in RecordReader([path], Columns({}))]
    assert read == [(f"Súmula {n}/STJ", "A taxa aplica-se às balsas.") for n in range(1, 7)]


PAGES = [page.decode() for page in (publishers.carf_sumulas(), publishers.stf_temas())] + [
    page.decode() for page in publishers.stf_sumulas("stf-sumulas", "Súmula").values()
]


@given(st.sampled_from(PAGES), st.integers(0, 500), st.integers(0, 60), st.text(max_size=4))
def test_a_damaged_page_gives_numbered_rows_or_a_refusal(page, at, length, text):
    assert listed_sumulas(page) or rows_of_page(page)
    page = page[:at] + text + page[at + length :]
    try:
        listed_sumulas(page)
        rows = rows_of_page(page)
    except InputError as error:
        assert error.key == "index.other_shape"
    else:
        assert all((row.get("sumula") or row["numero_tema"]).isdecimal() for row in rows)
