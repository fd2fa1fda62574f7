import json
import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from lastro.service.limits import LARGEST_UPLOAD, PAGE_CHECKS
from tests import pdf_pages
from tests.fictional import THESIS, write_docx
from tests.service.served import LONG, Served, eventually
from tests.service.small_library import TOLL, build_library

MARKUP = "<img src=x onerror=\"document.title='run'\">"
PATIENTLY = {"timeout": 30_000}
DROP = """([target, name, content]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], name));
  const event = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
  document.querySelector(target).dispatchEvent(event);
}"""


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("empty")) as served:
        yield served
    assert served.said.count("\n") == 3


@pytest.fixture(scope="module")
def stocked(tmp_path_factory, fictional_index):
    folder = tmp_path_factory.mktemp("stocked")
    (folder / "sources").mkdir()
    (folder / "sources" / "call.txt").write_text("Revenue was $12 million.")
    with Served(folder, "--index", fictional_index, "--sources", "sources") as served:
        yield served
    assert [path.name for path in folder.rglob("*") if path.is_file()] == ["call.txt"]


def drop(page, target, name, content):
    page.evaluate(DROP, [target, name, b64encode(content).decode()])


def paste(page, text, source):
    page.fill("#text", text)
    page.check("[value=sources]")
    page.fill("#source-text", source)


def checked(page):
    """The headline, or the problem."""
    page.click("#check")
    return page.wait_for_selector("#headline, #problem p").inner_text()


@pytest.mark.parametrize(
    ("locale", "lang"), [("pt-BR", "pt"), ("pt-PT", "pt"), ("en-GB", "en"), ("de-DE", "en")]
)
def test_the_page_is_in_the_browsers_language(empty, locale, lang):
    assert f'<html lang="{lang}">' in empty.ask("", Accept_Language=f"{locale},fr;q=0.5").text


def test_the_example_works_with_an_empty_library_and_fits_a_phone(empty, opened):
    page = opened(empty, locale="pt-BR", viewport={"width": 340, "height": 700})
    expect(page.get_by_role("button", name="Baixar a biblioteca")).to_be_visible()
    page.get_by_role("button", name="uma petição").click()
    expect(page.locator("#headline")).to_have_text("4 de 7 citações têm falha", **PATIENTLY)
    row = page.locator(".row", has_text="A Primeira Seção tratou")
    expect(row.locator(".fix")).to_contain_text("“Fulana Exemplar” por “Ministro Sicrano Modelo”")
    expect(row.locator("blockquote mark.fault")).to_have_text("Ministro Sicrano Modelo")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340

    page.fill("#text", "")
    page.fill("#text", "Veja o REsp 9.100.001/PR.")
    expect(page.locator("#stale")).to_be_visible()
    assert "A biblioteca está vazia" in checked(page)
    page.get_by_role("button", name="uma petição").click()  # Its question is dismissed.
    expect(page.locator("#text")).to_have_value("Veja o REsp 9.100.001/PR.")


def test_a_check_by_keyboard_alone_and_its_report(empty, opened):
    page = opened(empty)
    expect(page.locator("#text")).to_be_focused()
    page.keyboard.insert_text("Costs were $3 million.\n\nRevenue was $21 million.")
    for key in "Tab", "Tab", "ArrowDown", "Tab":
        page.keyboard.press(key)
    page.keyboard.insert_text("Costs were $3 million. Revenue was $12 million.")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#headline")).to_be_focused(**PATIENTLY)
    said, note = (page.locator(own).bounding_box() for own in ("#mark-2", "#note-2"))
    assert (note["x"] > said["x"] + said["width"], abs(note["y"] - said["y"]) < 20) == (True, True)
    page.keyboard.press("Tab")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert "1 of 2 claims has a fault" in download.value.path().read_text("utf-8")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#note-2")).to_be_focused()


def test_users_text_stays_text_and_comes_back_whole(empty, opened):
    page = opened(empty)
    text = f"Hello! 😀 {MARKUP} Revenue was $21 million {{{{ 7 * 7 }}}}.\n\n</p> Costs fell 3%."
    paste(page, text, "Costs fell 3%.")
    drop(page, "#sources-zone", f"{MARKUP}.txt", f"{MARKUP} Revenue was $12 million.".encode())
    assert "a fault" in checked(page)
    assert (page.locator("img").count(), page.title() == "run") == (0, False)
    page.eval_on_selector_all(".prose .verdict", "all => all.forEach(own => own.remove())")
    shown = "".join(page.locator(".prose").all_text_contents())
    assert re.sub(r"\s", "", shown) == re.sub(r"\s", "", text)


def test_dropped_files_are_checked_against_the_library_or_each_other(stocked, opened, tmp_path):
    altered = THESIS.replace("não ", "")
    write_docx(tmp_path / "a.docx", [f"Decidiu-se que “{altered}” (REsp 9.100.001/PR)."])
    page = opened(stocked)
    assert page.locator("[data-fetch=library]").count() == 0
    drop(page, "h1", "peça.docx", (tmp_path / "a.docx").read_bytes())
    assert checked(page) == "1 of 1 citation has a fault"
    expect(page.locator(".fix")).to_contain_text(THESIS)

    for name, figure in ("answer", 21), ("source", 12):
        line = pdf_pages.lines(f"Revenue was ${figure} million.")
        pdf_pages.write(tmp_path / f"{name}.pdf", [line])
    page.set_input_files("#text-picker", tmp_path / "answer.pdf")
    drop(page, "#sources-zone", "source.pdf", (tmp_path / "source.pdf").read_bytes())
    assert checked(page) == "1 of 1 claim has a fault"
    expect(page.locator(".note h4")).to_have_text("source.pdf · page 1")
    page.check("[value=folder]")
    assert checked(page) == "1 of 1 claim has a fault"
    expect(page.locator(".note h4")).to_have_text("call.txt")


def test_a_text_that_cites_nothing_does_not_pass(stocked):
    told = stocked.ask("check", {"against": "library", "text": "O farol é bonito."}).json
    assert "html" not in told
    assert "cites no" in told["problem"]


def test_two_sources_of_one_name_are_both_read(stocked):
    texts = (b"Revenue was $12 million.", b"Costs were $3 million.")
    files = [{"name": "../a.txt", "content": b64encode(text).decode()} for text in texts]
    given = {"against": "sources", "text": b" ".join(texts).decode(), "source_files": files}
    html = stocked.ask("check", given).json["html"]
    assert re.findall(r'class="note (\w+)"', html) == ["matched", "matched"]


def test_every_error_is_a_sentence_that_says_what_to_do(empty, opened, tmp_path):
    page = opened(empty)
    assert "Paste a text" in checked(page)
    paste(page, "It rose 5%.", " ")
    assert "Paste one" in checked(page)
    page.fill("#source-text", "It rose 5%.")
    for name, content, told in (
        ("a.pdf", b"no PDF", "a.pdf: this is not a PDF"),
        ("a.docx", b"", "a.docx: this is not a DOCX"),
        ("a.png", b"\x89PNG", "DOCX or PDF"),
        ("a.txt", b"", "no text"),
    ):
        drop(page, "#text-zone", name, content)
        assert told in checked(page)
    with (tmp_path / "large.pdf").open("wb") as file:
        file.truncate(LARGEST_UPLOAD + 1)
    page.set_input_files("#text-picker", tmp_path / "large.pdf")
    assert "limit of 32 MiB" in checked(page)
    page.get_by_role("button", name="Remove").click()
    assert "no fault" in checked(page)
    page.context.set_offline(True)
    assert "start “lastro serve” again" in checked(page)


def test_a_cancelled_check_stops_taking_the_processor(empty, opened):
    page = opened(empty)
    paste(page, *LONG.values())
    page.click("#check")
    expect(page.locator("#check-working p")).to_contain_text("of 4,000", **PATIENTLY)
    assert not empty.is_idle()
    page.keyboard.press("Escape")
    expect(page.locator("#problem")).to_contain_text("cancelled")
    expect(page.locator("#check")).to_be_focused()
    eventually(empty.is_idle, 5)
    paste(page, "It rose 5%.", "It rose 5%.")
    assert "no fault" in checked(page)


def test_checks_are_limited_and_one_that_dies_is_told(empty):
    given = {"against": "sources", "text": LONG["answer"], "source_text": LONG["context"]}
    running = [empty.send("check", given).getresponse() for _ in range(PAGE_CHECKS)]
    assert all(json.loads(lines.readline())["progress"] for lines in running)
    assert empty.ask("check", given).json["code"] == "page_busy"
    for child in empty.family()[1:]:
        if "spawn_main" in " ".join(child.cmdline()):
            child.kill()
    assert all("ended abruptly" in lines.read().decode() for lines in running)
    assert empty.ask("check", given | {"text": "Store 1 sold 1 boat."}).json["html"]


def test_cancelling_ends_the_ocr_too(tmp_path):
    scan = pdf_pages.scan_of(tmp_path / "page.pdf", pdf_pages.lines("Revenue rose 5%. " * 30))
    pdf = pdf_pages.write(tmp_path / "scan.pdf", [[pdf_pages.image()]], images=[scan])
    (tmp_path / "tesseract").write_text("#!/bin/sh\nexec /bin/sleep 100\n")
    (tmp_path / "tesseract").chmod(0o700)
    file = {"name": "scan.pdf", "content": b64encode(pdf.read_bytes()).decode()}
    with Served(tmp_path, PATH=tmp_path) as served:
        connection = served.send("check", {"against": "example", "file": file})
        eventually(lambda: any(own.name() == "sleep" for own in served.family()))
        [ocr] = (own for own in served.family() if own.name() == "sleep")
        connection.close()
        eventually(lambda: not ocr.is_running() or ocr.status() == "zombie", 5)


def test_a_suggestion_comes_with_its_text_and_a_text_with_no_citation_is_told(tmp_path, opened):
    with Served(tmp_path, "--index", build_library(tmp_path / "library.db")) as served:
        page = opened(served)
        page.fill("#text", f"{TOLL[:-1]} (Súmula 3/STJ).")
        assert checked(page) == "1 of 1 citation has a fault"
        expect(page.locator(".suggested li").first).to_have_text(f"Súmula 41/STJ {TOLL}")
        page.fill("#text", "Revenue was $5 million.")
        assert "choose “My sources”" in checked(page)


def test_the_other_language_leaves_the_users_text_where_it_is(empty, opened):
    page = opened(empty, locale="pt-BR")
    page.fill("#text", "A multa foi de R$ 6 mil.")
    with page.expect_popup() as other:
        page.get_by_role("link", name="English").click()
    expect(other.value.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("#text")).to_have_value("A multa foi de R$ 6 mil.")


def test_a_text_typed_over_the_example_is_not_checked_against_its_decisions(empty, opened):
    page = opened(empty, locale="pt-BR")
    page.get_by_role("button", name="uma petição").click()
    expect(page.locator("[value=example]")).to_be_checked()
    page.fill("#text", "A cobrança prescreve em dez anos (art. 174 do CTN).")
    expect(page.locator("[value=library]")).to_be_checked()
