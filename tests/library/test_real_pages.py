"""The publishers' saved pages, served from loopback."""

import json

import pytest

from lastro._home import library_path
from lastro.corpus.court_pages import listed_sumulas, rows_of_booklet, rows_of_page
from lastro.corpus.index import Index
from lastro.library import fetch
from lastro.library.names import sources_named
from tests.publishers import ESPELHOS, catalogue_url


@pytest.fixture
def saved(shared):
    return lambda name: (shared / "data/pt" / name).read_bytes()


def fetched(publishers, name, page):
    url = sources_named(name)[0].url
    publishers.pages[url], publishers.cuts[url] = page, [len(page) // 2]
    (outcome,) = fetch([name])
    assert outcome.status == "fetched", outcome.message
    return Index(library_path())


@pytest.mark.parametrize(
    ("name", "file", "key", "last"),
    [
        ("CF", "Constituicao", "Constituição 1988", "250"),
        ("CP", "DEL2848compilado", "Decreto-Lei 2848", "361"),
    ],
)
def test_a_statute(publishers, saved, name, file, key, last):
    index = fetched(publishers, name, saved(f"statutes/planalto/{file}.html"))
    assert last in {own.number for own in index.articles(key)}


def test_the_stfs_temas(publishers, saved):
    index = fetched(publishers, "stf-temas", saved("official/rg_exportar_trecho.xls.html"))
    temas = index.statements("Tema", "STF")
    (first,) = index.led_by("re:559937")
    assert (len(temas), first.label, first.dated) == (14, "Tema 1/STF", "2013-03-21")
    assert first.ementa[: first.thesis_length].endswith("o valor das próprias contribuições.")
    assert not any("Ã£" in own.ementa + own.status for own in temas)


def test_the_stfs_sumulas(publishers, saved):
    url, listing = catalogue_url("stf-vinculantes"), saved("official/stf-sumarios-26.html").decode()
    listed = listed_sumulas(listing)
    assert [own.number for own in listed] == list(range(1, 64)) and listed[8].status == "cancelada"
    page = saved("official/stf-sv-63.html")
    for own in listed:
        address = f"{url.rpartition('/')[0]}/{own.link}"
        publishers.pages[address] = page.replace(b"Vinculante 63", b"Vinculante %d" % own.number)
    entries = fetched(publishers, "stf-vinculantes", listing.encode()).statements(
        "Súmula Vinculante", "STF"
    )
    assert (len(entries), entries[0].dated) == (63, "2025-10-22")
    assert entries[0].ementa.endswith("livramento condicional.")
    (altered,) = rows_of_page(saved("official/stf-sum-359.html").decode())
    assert (altered["situacao"], altered["enunciado"][-12:]) == ("alterada", "necessários.")
    sample = listed_sumulas(saved("official/stf-sumarios-30-amostra.html").decode())
    assert [own.status for own in sample[1:4]] == ["", "superada", "cancelada"]


def test_the_text_of_the_stjs_sumulas(saved):
    rows = rows_of_booklet(saved("official/stj-verbetes-p30-p73.txt").decode())
    by_number = {row["sumula"]: row for row in rows}
    assert (len(rows), by_number["222"]["situacao"]) == (13, "cancelada")
    assert by_number["545"]["enunciado"].endswith("convencimento do julgador.")


def test_the_stjs_temas(publishers, saved):
    index = fetched(publishers, "stj-temas", saved("precedentes-raw/temas.csv"))
    assert len(index.statements("Tema", "STJ")) > 1000


def test_an_acordao_and_an_espelho(publishers, saved):
    reply = saved("carf-solr-raw/select-response.json")
    fetched(publishers, json.loads(reply)["response"]["docs"][0]["numero_decisao_s"], reply)
    listing = saved("official/pagina_precedentes.html").replace(b"/temas.csv", b"/20260131.json", 1)
    (link,) = (own for own in listing.decode().split('"') if own.endswith("20260131.json"))
    publishers.pages |= {ESPELHOS: listing, link: saved("stj-espelho-raw/espelho-2026.json")}
    outcomes = fetch(["espelhos/primeira-turma/2026-01", "espelhos/primeira-turma/2026-02"])
    assert outcomes[0].status == "fetched" and "no file for that month" in outcomes[1].message


def test_every_known_address_is_among_those_tried(saved):
    known = [json.loads(line) for line in saved("statutes/addresses.jsonl").splitlines()]
    assert [own for own in known if own["url"] not in sources_named(own["norma"])[0].urls] == []
