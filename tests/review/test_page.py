import shlex
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from lastro.files.labels.store import LabelStore, draw_sample
from lastro.files.runs import RunReader
from tests.agreement.test_runs import label
from tests.review.runs import BRIEF, SOURCE, claim, claims, command, make_run
from tests.review.served import Served

# A busy machine may take longer than the usual five seconds to load a page.
expect.set_options(timeout=30_000)


@pytest.fixture
def tabs(browser):
    """Opens tabs, and fails the test on a script error or a breach of the page's policy."""
    context, errors = browser.new_context(), []

    def open_tab(url):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        page.goto(url)
        return page

    yield open_tab
    context.close()
    assert not errors


def stored(folder):
    return LabelStore(RunReader(folder))


def said(folder, reviewer):
    """The reviewer's labels, in the order of the page."""
    store = stored(folder)
    given = store.labels().given
    return [given[key][reviewer] for key in store.items if reviewer in given.get(key, {})]


def ready(page):
    """Waits, as a reader would, until the page takes a label."""
    expect(page.locator("#labels [aria-disabled=true]")).to_have_count(0)


def press(page, key, then):
    ready(page)
    page.keyboard.press(key)
    on_screen(page, then)


def on_screen(page, text):
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()


def test_label_reload_kill_the_server_and_go_on(tmp_path, tabs):
    folder = make_run(tmp_path / "run", claims(2, 2))
    with Served(folder) as server:
        page = tabs(server.url)
        page.get_by_label("What is your name?").fill("Ana Lúcia")
        press(page, "Enter", "Item 1 of 4")
        for key in "qwwn":
            page.keyboard.press(key)
        page.keyboard.type("12 or 21? unclear")
        page.reload()
        expect(page.locator("#note")).to_have_value("12 or 21? unclear")
        press(page, "2", "Item 2 of 4")
        (first,) = said(folder, "Ana Lúcia")
        assert (first.label, first.note) == ("unsupported", "12 or 21? unclear")
        assert first.relations == {"citation_source": "holds", "claim_citation": "fails"}

        page.reload()
        on_screen(page, "Item 2 of 4")
        on_screen(page, "1 of 4 labelled")

        server.kill()
        press(page, "1", "Not saved. Lastro is not answering.")
        on_screen(page, "Item 2 of 4")
        server.start()
        press(page, "1", "Item 3 of 4")
        expect(page.get_by_role("alert")).to_be_hidden()

        press(page, "u", "Item 2 of 4")
        assert len(said(folder, "Ana Lúcia")) == 1
        press(page, "4", "Item 3 of 4")
        ready(page)
        page.get_by_role("button", name="abstained").dblclick(delay=150)
        on_screen(page, "Item 4 of 4")
        on_screen(tabs(f"{server.url}?reviewer=ana lucia"), "Item 4 of 4")
        press(page, "1", "All items are labelled")
    labels = [entry.label for entry in said(folder, "Ana Lúcia")]
    assert labels == ["unsupported", "unsure", "abstained", "supported"]
    assert sum(bool(entry.label) for entry in stored(folder).history.read()[0]) == 5


def test_two_tabs_a_lost_reply_a_failed_write_and_a_rerun_lose_nothing(tmp_path, tabs):
    rows = claims(0, 4)
    folder = make_run(tmp_path / "run", rows)
    with Served(folder, "--reviewer", "Ana") as server:
        one, other = tabs(server.url), tabs(server.url)
        on_screen(one, "Item 1 of 4")
        on_screen(other, "Item 1 of 4")
        one.locator("#note").fill("first tab")
        one.keyboard.press("Enter")
        press(one, "1", "Item 2 of 4")
        press(other, "2", "changed in another tab")
        press(other, "2", "Item 2 of 4")
        assert [(e.label, e.note) for e in said(folder, "Ana")] == [("unsupported", "first tab")]

        def lose_the_reply(route):
            route.fetch()
            route.abort()

        one.route("**/save?*", lose_the_reply, times=1)
        press(one, "1", "Not saved.")
        press(one, "1", "Item 3 of 4")
        history = stored(folder).history
        assert sum(bool(entry.label) for entry in history.read()[0]) == 3

        kept = history.path.rename(tmp_path / "kept")
        history.path.mkdir()
        press(one, "1", "Not saved. The run's folder cannot be used")
        on_screen(one, "Item 3 of 4")
        history.path.rmdir()
        kept.rename(history.path)

        changed = [row | {"context": f"{SOURCE} Or so it seemed."} for row in rows]
        make_run(folder, changed, "check", "--overwrite")
        press(one, "1", "this item has changed")
        on_screen(one, "Or so it seemed.")
        press(one, "ArrowLeft", "changed since you labelled it")
    assert (len(stored(folder).labels().stale), said(folder, "Ana")) == (2, [])


def test_the_last_pass_shows_the_disagreements_and_settles_them(tmp_path, tabs):
    folder = make_run(tmp_path / "run", [{"gold": "Lima", "answer": n} for n in "AB"], "grade")
    with Served(folder, "--lang", "pt") as server:
        for name, second in ("Ana", "1"), ("Bia", "3"):
            page = tabs(f"{server.url}?reviewer={name}")
            on_screen(page, "Gabarito")
            press(page, "2", "Item 2 de 2")
            press(page, second, "Todos os itens")
        server.kill()
        server.start("--settle", "--lang", "pt")
        page.reload()
        on_screen(page, "Item 1 de 1")
        on_screen(page, "Ana: correta")
        on_screen(page, "Bia: correta em parte")
        press(page, "2", "Todos os itens")
    store = stored(folder)
    settled = {key: entry.label for key, entry in store.labels().settled.items()}
    assert settled == {list(store.items)[1]: "wrong"}
    assert [entry.label for entry in said(folder, "Bia")] == ["wrong", "partial"]


def test_a_note_outlives_its_tab_with_no_label_and_with_no_server(tmp_path, tabs, browser):
    folder = make_run(tmp_path / "run", claims(2, 0))
    with Served(folder, "--reviewer", "Ana") as server:
        page = tabs(server.url)
        on_screen(page, "Item 1 of 2")
        page.locator("#note").fill("Ask Bia.")
        press(page, "Enter", "Saved: details of item 1")
        press(page, "ArrowRight", "Item 2 of 2")
        server.kill()
        page.locator("#note").fill("Typed with no server.")
        page.close()
        server.start()
        page = tabs(server.url)
        on_screen(page, "Saved: details of item 2")
        page.locator("#note").fill("Ask Bia today.")
        page.close()

        page = browser.new_page()  # With none of the first one's storage.
        page.goto(server.url)
        expect(page.locator("#note")).to_have_value("Ask Bia today.")
        on_screen(page, "0 of 2 labelled")
        press(page, "1", "Item 2 of 2")
        expect(page.locator("#note")).to_have_value("Typed with no server.")
        press(page, "u", "Item 1 of 2")
        expect(page.locator("#note")).to_have_value("Ask Bia today.")
        page.close()
    assert said(folder, "Ana") == []


def test_a_double_tap_or_a_held_key_labels_only_the_item_that_was_seen(tmp_path, tabs):
    folder = make_run(tmp_path / "run", claims(4, 0))
    with Served(folder, "--reviewer", "Ana") as server:
        page = tabs("about:blank")
        page.clock.install(time=0)  # So that a busy machine does not slow the taps.
        page.goto(server.url)
        on_screen(page, "Item 1 of 4")
        page.clock.pause_at(3600)
        press(page, "1", "Item 2 of 4")
        for key in "112":
            page.clock.run_for(300)
            page.keyboard.press(key)
            on_screen(page, "was not counted")
        page.clock.run_for(600)
        page.keyboard.down("2")
        on_screen(page, "Item 3 of 4")
        page.clock.run_for(600)
        page.keyboard.down("2")  # It repeats.
        page.keyboard.up("2")
        press(page, "4", "Item 4 of 4")
    assert [entry.label for entry in said(folder, "Ana")] == ["supported", "unsupported", "unsure"]


def test_the_last_pass_stays_on_an_item_whose_relation_is_in_dispute(tmp_path, tabs):
    folder = make_run(tmp_path / "run", claims(1, 0))
    store = draw_sample(RunReader(folder))
    for name, answer in ("Ana", "holds"), ("Bia", "fails"):
        label(store, name, {"r0#1": "supported"}, relations={"claim_source": answer})
    with Served(folder, "--settle", "--reviewer", "Caio") as server:
        page = tabs(server.url)
        on_screen(page, "answer it too: Is the claim in the source?")
        press(page, "1", "Saved: item 1")
        on_screen(page, "0 of 1 labelled")
        press(page, "e", "1 of 1 labelled")
        press(page, "ArrowRight", "All items are labelled")
        given = page.locator("#done code").first.inner_text()
    assert command(*shlex.split(given)[1:]).exit_code == 0
    assert RunReader(folder / "agreement").summary["unsettled"] == 0
    assert (folder / "agreement/report.html").is_file()


def test_an_open_page_stays_on_its_citation_when_one_is_added_above(check_brief, tabs):
    folder = check_brief(BRIEF)
    with Served(folder, "--reviewer", "Ana") as server:
        page = tabs(server.url)
        on_screen(page, "Item 1 de 7")
        cited = page.locator("[data-role=reference] p").inner_text()
        check_brief(f"A taxa é anual (REsp 9.700.007/SP).\n\n{BRIEF}")
        press(page, "2", "1 de 8 rotulados")
    store = stored(folder)
    assert [store.items[key].result.source for key in store.labels().given] == [cited]


MARKUP = "<img src=x onerror=\"document.title='owned'\"></p><script>alert(1)</script>"
HINDI, ARABIC = "राजस्व बारह मिलियन था", "بلغت الإيرادات اثني عشر مليونا"


@pytest.fixture(scope="module")
def foreign(tmp_path_factory):
    row = claim(MARKUP, MARKUP, ARABIC) | {"question": HINDI, "context": f"{ARABIC} {'x' * 300}"}
    with Served(make_run(tmp_path_factory.mktemp("foreign") / "run", [row]), "--unblind") as server:
        yield f"{server.url}?reviewer=<b>Ana</b>"


def test_markup_stays_text_and_a_phone_needs_no_sideways_scrolling(foreign, tabs):
    page = tabs(foreign)
    expect(page.locator("[data-role=claim] p")).to_have_text(MARKUP)
    on_screen(page, "<b>Ana</b>")
    on_screen(page, "Lastro says")
    assert page.locator("body img, body script").count() == 0
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(
    ("role", "language", "direction"), [("question", "hi", "ltr"), ("citation", "ar", "rtl")]
)
def test_devanagari_and_arabic_render(foreign, tabs, role, language, direction):
    page, selector = tabs(foreign), f"[data-role={role}] p"
    expect(page.locator(selector)).to_have_css("direction", direction)
    if not shutil.which("fc-list"):
        pytest.skip("needs fontconfig")
    families = subprocess.check_output(["fc-list", f":lang={language}", "family"], text=True)
    if not families:
        pytest.skip("needs fonts for this script, such as fonts-noto-core")
    session = page.context.new_cdp_session(page)
    session.send("DOM.enable")
    session.send("CSS.enable")
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    node = session.send("DOM.querySelector", {"nodeId": root, "selector": selector})
    fonts = session.send("CSS.getPlatformFontsForNode", node)["fonts"]
    drawn_with = max(fonts, key=lambda font: font["glyphCount"])["familyName"]
    assert drawn_with in families.replace(",", "\n").splitlines()
