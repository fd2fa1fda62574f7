"""The page's downloads, from a mirror and a hub on loopback."""

import sys
from threading import Event

import pytest
from playwright.sync_api import expect

from lastro.models.hub import has_the_extra
from tests.cli.test_fetch import FETCH_TINY, hub_server  # noqa: F401
from tests.publishers import CTN, catalogue_url
from tests.service.served import Served, eventually

PATIENTLY = {"timeout": 60_000}


def test_the_library_is_fetched_and_used_at_once(publishers, opened, tmp_path):
    refused = catalogue_url("stf-temas")
    publishers.pages[refused] = 403
    with Served(tmp_path) as served:
        page = opened(served)
        assert not publishers.requests
        page.get_by_role("button", name="Download the library").click()
        expect(page.locator("#fetch-outcome")).to_contain_text(refused, **PATIENTLY)
        expect(page.locator("#fetch-outcome .notice")).to_contain_text("the others are ready")
        expect(page.locator("#library-holding")).to_contain_text("oldest copy")
        page.fill("#text", "O prazo para pagar a taxa de farol é de 90 dias (art. 2º do CTN).")
        page.click("#check")
        expect(page.locator(".note.bad")).to_contain_text("30 dias", **PATIENTLY)
        expect(page.locator(".note h4 a").first).to_have_attribute("href", CTN)


def test_a_fetch_shows_its_progress_and_can_be_cancelled(publishers, opened, tmp_path):
    go_on = Event()
    publishers.before_sending = lambda address: address == CTN and go_on.wait(60)
    with Served(tmp_path) as served:
        page = opened(served)
        page.get_by_role("button", name="Download the library").click()
        expect(page.locator("#fetch-working p")).to_contain_text("CTN", **PATIENTLY)
        assert served.ask("fetch/library", {}).json["code"] == "fetch_busy"
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator("#fetch-outcome")).to_contain_text("cancelled")
        eventually(served.is_idle)
        go_on.set()
        eventually(lambda: CTN in publishers.asked() and served.is_idle())
        assert publishers.asked()[-1] == CTN
        page.locator("[data-fetch=library]").click()
        expect(page.locator("#fetch-outcome")).to_contain_text("finished", **PATIENTLY)


@pytest.mark.skipif(not has_the_extra(), reason="needs the models extra")
@pytest.mark.usefixtures("publishers", "hub_server")
def test_the_judge_is_fetched_and_turned_on(opened, tmp_path):
    with Served(tmp_path, command=[sys.executable, "-c", FETCH_TINY]) as served:
        page = opened(served)
        page.get_by_role("button", name="Download the judge").click()
        expect(page.locator("#holdings")).to_contain_text("The judge is on", **PATIENTLY)
        assert page.locator("[data-fetch=judge]").count() == 0
