"""`fetch`, against a mirror on loopback. The texts are fictional."""

import hashlib
import json
import shlex
import sqlite3
import threading
from contextlib import closing
from datetime import date

import pytest
from filelock import FileLock

from lastro import InputError
from lastro._home import home, library_path
from lastro.corpus.index import Index
from lastro.library import Progress, fetch
from lastro.library.names import sources_named
from tests import publishers as pages
from tests.publishers import ACORDAO, ARTICLES, CTN, ESPELHOS, PLANALTO, catalogue_url, statute_page

MONTH = "espelhos/primeira-turma/2024-03"
TEMAS, STF_LIST = catalogue_url("stj-temas"), catalogue_url("stf-sumulas")
FIRST_PAGE, SECOND_PAGE = f"{STF_LIST}&sumula=901", f"{STF_LIST}&sumula=902"
MONTH_FILE = f"{ESPELHOS}/resource/1/download/20240331.json"
MAINTENANCE = "<html><body><p>Portal em manutenção.</p></body></html>".encode()


def statuses(*what, **options):
    return [outcome.status for outcome in fetch(what, **options)]


def articles(key="Lei 5172"):
    return [own.text for own in Index(library_path()).articles(key)]


def test_with_no_name_it_gets_the_main_texts_and_no_judge(publishers):
    assert {own.status for own in fetch()} == {"fetched"}
    contents = Index(library_path()).contents()
    assert {"CF/1988", "CTN", "CPC/2015", "Lei 9.430/1996"} < {s.label for s in contents.statutes}
    assert {(own.series, own.court) for own in contents.catalogues} == {
        *(("Súmula", court) for court in ("STJ", "STF", "CARF")),
        *(("Tema", court) for court in ("STJ", "STF")),
        ("Súmula Vinculante", "STF"),
    }
    assert not (home() / "judge").exists()


def test_a_text_keeps_its_address_date_and_hash(publishers):
    fetch(["ctn"])
    with closing(sqlite3.connect(library_path())) as connection:
        kept = connection.execute("SELECT source, url, fetched, sha256 FROM downloads").fetchall()
    digest = hashlib.sha256(publishers.pages[CTN]).hexdigest()
    assert kept == [("CTN", CTN, str(date.today()), digest)]


def test_a_changed_page_replaces_all_that_it_gave(publishers):
    publishers.pages[CTN] = statute_page("CTN", ARTICLES * 4)
    fetch(["CTN"])
    publishers.pages[CTN] = statute_page("CTN", ["A taxa foi extinta."] * 11, "utf-16")
    assert statuses("CTN") == ["fetched"]
    assert len(articles()) == 11 and all("extinta" in text for text in articles())


def test_a_sumula_that_the_list_cancels_is_replaced(publishers):
    fetch(["stf-sumulas"])
    publishers.pages[STF_LIST] = publishers.pages[STF_LIST].replace(b";1<", b";1 (superada)<")
    assert statuses("stf-sumulas") == ["fetched"]
    held = Index(library_path()).statements("Súmula", "STF")
    assert [(own.status, own.url) for own in held] == [
        ("superada", FIRST_PAGE),
        ("cancelada", SECOND_PAGE),
    ]


def test_a_statute_fetched_by_name_is_updated_with_the_main_ones(publishers):
    url = f"{PLANALTO}_ato2019-2022/2020/lei/l13999.htm"
    publishers.pages[url] = statute_page("Lei 13.999/2020")
    assert statuses("Lei 13.999", "3909-900.123", MONTH) == ["fetched"] * 3
    publishers.requests.clear()
    fetch()
    assert url in publishers.asked() and not {ACORDAO, MONTH_FILE} & set(publishers.asked())


@pytest.mark.parametrize(
    ("name", "url", "page", "told"),
    [
        ("CTN", CTN, 403, "refused the request (HTTP 403)"),
        ("CTN", CTN, 504, "out of order (HTTP 504)"),
        ("CTN", CTN, 404, "none of Planalto's usual addresses"),
        ("CTN", CTN, MAINTENANCE, "not of the shape"),
        ("CTN", CTN, b"", "not of the shape"),
        ("CTN", CTN, bytes(range(256)), "not of the shape"),
        ("CTN", CTN, statute_page("CTN")[:-30], "not of the shape"),
        ("CTN", CTN, statute_page("CTN").replace(b"Art. 3", b"Art. 90"), "not of the shape"),
        ("CTN", CTN, statute_page("CDC"), "is of CDC, and not of CTN"),
        ("CTN", CTN, statute_page("Lei 5.172/1999"), "is of Lei 5.172/1999"),
        ("CTN", CTN, statute_page("CTN", ARTICLES[:1]), "gives 1 texts, where the library has 3"),
        ("stj-temas", TEMAS, MAINTENANCE, "not of the shape"),
        ("stj-temas", TEMAS, pages.stj_temas().replace(b"teseF", b"novaT"), "not of the shape"),
        ("stj-temas", TEMAS, pages.stj_temas().replace(b"situacao", b"fase"), "not of the shape"),
        ("stj-sumulas", catalogue_url("stj-sumulas"), MAINTENANCE, "not of the shape"),
        ("carf-sumulas", catalogue_url("carf-sumulas"), pages.stf_temas(), "not of the shape"),
        (
            "stf-temas",
            catalogue_url("stf-temas"),
            pages.stf_temas().replace(b">Tese<", b">Enunciado<"),
            "not of the shape",
        ),
        ("stf-sumulas", STF_LIST, MAINTENANCE, "not of the shape"),
        ("stf-sumulas", SECOND_PAGE, 403, "refused"),
        ("stf-sumulas", SECOND_PAGE, pages.stf_sumula("Súmula 7", "Outra."), "not of the shape"),
        ("3909-900.123", ACORDAO, pages.solr_reply(), "does not prove"),
        ("3909-900.123", ACORDAO, pages.solr_reply("3909-900.999"), "does not prove"),
        ("3909-900.123", ACORDAO, MAINTENANCE, "not of the shape"),
        (MONTH, ESPELHOS, MAINTENANCE, "not of the shape"),
        (MONTH, MONTH_FILE, b'[{"siglaClasse": "REsp", "numeroPro', "not of the shape"),
        (
            MONTH,
            MONTH_FILE,
            json.dumps([{"siglaClasse": "REsp", "numeroProcesso": "9100001"}]).encode(),
            "not of the shape",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and "/" not in value else "",
)
def test_a_source_that_fails_changes_nothing_and_stops_no_other(publishers, name, url, page, told):
    fetch([name])
    before, sound = library_path().read_bytes(), publishers.pages[url]
    publishers.pages[url] = page
    (outcome,) = fetch([name])
    assert outcome.status == "failed" and told in outcome.message
    assert library_path().read_bytes() == before
    assert statuses(name, "CDC") == ["failed", "fetched"]
    publishers.pages[url] = sound
    assert statuses(name) == ["unchanged"]


def test_a_first_fetch_that_fails_makes_no_library(publishers):
    publishers.pages[CTN] = 403
    assert (statuses("CTN"), library_path().exists()) == (["failed"], False)
    assert publishers.asked() == [CTN]


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        *((name, None) for name in ("CTN", "stj-temas", "stj-sumulas", "stf-temas")),
        *((name, None) for name in ("carf-sumulas", "3909-900.123")),
        ("stf-sumulas", FIRST_PAGE),
        (MONTH, MONTH_FILE),
    ],
)
def test_the_command_in_a_refusal_reads_the_saved_page(publishers, command, tmp_path, name, saved):
    (source,) = sources_named(name)
    page, publishers.pages[source.url] = publishers.pages[saved or source.url], 403
    (outcome,) = fetch([name], lang="pt")
    assert source.url in outcome.message
    _, *arguments = shlex.split(outcome.message.partition("digite: ")[2])
    file = tmp_path / arguments[1]
    if saved:
        file.mkdir()
        file /= "saved.json" if name == MONTH else "saved.html"
    file.write_bytes(page)
    command(*arguments)
    by_hand = Index(library_path()).digest
    publishers.pages = pages.fictional_pages()
    library_path().unlink()
    fetch([name])
    assert name == "stf-sumulas" or Index(library_path()).digest == by_hand


def test_progress_counts_sources_and_bytes(publishers):
    told = []
    fetch(["CTN", "ctn", "stf-sumulas"], progress=told.append)
    size = len(publishers.pages[CTN])
    assert told[0] == Progress("CTN", 1, 2, 0, None) and Progress("CTN", 1, 2, size, size) in told
    size = len(publishers.pages[FIRST_PAGE] + publishers.pages[SECOND_PAGE])
    assert told[-1] == Progress("stf-sumulas", 2, 2, size, size)


def test_a_cancelled_fetch_keeps_what_is_whole_and_goes_on_from_there(publishers):
    cancel = threading.Event()
    publishers.before_sending = lambda url: url == SECOND_PAGE and cancel.set()
    assert statuses("CTN", "stf-sumulas", "CDC", cancel=cancel) == ["fetched", *["cancelled"] * 2]
    assert list(Index(library_path()).sources()) == ["CTN"]
    publishers.requests.clear()
    assert statuses("stf-sumulas") == ["fetched"]
    assert publishers.asked() == [STF_LIST, SECOND_PAGE]


def test_a_second_fetch_waits_for_the_first(publishers):
    cancel = threading.Event()
    home().mkdir()
    with FileLock(home() / "fetch.lock"):
        threading.Timer(0.05, cancel.set).start()
        assert (statuses("CTN", cancel=cancel), publishers.requests) == (["cancelled"], [])


def test_a_deleted_library_and_a_damaged_copy_are_mended(publishers):
    fetch(["CTN"])
    library_path().unlink()
    assert statuses("CTN") == ["fetched"]
    next(home().glob("downloads/*/state.json")).write_text("{")
    assert statuses("CTN") == ["unchanged"]


def test_a_home_that_cannot_be_written_is_explained(publishers):
    home().write_text("a file")
    (outcome,) = fetch(["CTN"])
    assert outcome.status == "failed" and str(home()) in outcome.message


@pytest.mark.parametrize(
    "name",
    [
        "farol",
        "",
        "Lei estadual 6.374/1989",
        "Lei 6.374/1989 do Estado de São Paulo",
        "IN RFB 1.700/2017",
        "CF/1967",
        "REsp 9.100.001",
        "espelhos/setima-turma/2024-03",
        "espelhos/primeira-turma/2024-13",
        "../../library",
    ],
)
def test_an_unknown_name_is_refused_before_any_request(publishers, name):
    with pytest.raises(InputError, match="nothing called"):
        fetch(["CTN", name])
    assert (publishers.requests, home().exists()) == ([], False)


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("Código Civil", "leis/2002/l10406compilada.htm"),
        ("adct", "constituicao/constituicao.htm"),
        ("CPC/1973", "leis/l5869.htm"),
        ("lei 999/1949", "leis/l0999.htm"),
        ("Lei 10.777", "leis/2003/l10.777.htm"),
        ("Lei 11.111/2005", "_ato2004-2006/2005/lei/l11111.htm"),
        ("RIR", "_ato2015-2018/2018/decreto/d9580.htm"),
        ("Lei Complementar 7/1970", "leis/lcp/lcp07.htm"),
        ("EC 132/2023", "constituicao/emendas/emc/emc132.htm"),
        ("MP 2.158-35/2001", "mpv/2158-35.htm"),
        ("Acórdão 201-99.999", "%22201-99999%22"),
        ("3909-900123", "%223909-900.123%22"),
        ("stj-espelhos corte especial 202403", "espelhos-de-acordaos-corte-especial"),
    ],
)
def test_a_name_has_an_address(name, ending):
    (source,) = sources_named(name)
    assert source.url.endswith(ending)


def test_an_acordao_is_sought_in_its_other_spelling(publishers):
    (source,) = sources_named("3909-000.123")
    publishers.pages[source.url] = pages.solr_reply()
    publishers.pages[source.url.replace("000.", "00.")] = pages.solr_reply("3909-00.123")
    assert statuses("3909-000.123") == ["fetched"]


def test_the_command_tells_each_source_and_fails_if_one_did(publishers, lastro_command):
    publishers.pages[TEMAS] = 403
    done = lastro_command("fetch", "stj", "CTN")
    assert (done.returncode, done.stderr.splitlines()[-1]) == (2, "Not fetched: 1 of 3.")
    assert "CTN: Fetched." in done.stdout and TEMAS in done.stdout
