"""Every fault can be reached, in any group, and an address keeps the filter and the place."""

import csv
import io
from math import inf
from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect

from lastro.report import examples, html

ROWS, FAULTY = 900, range(0, 900, 3)
MARKUP = "<img src=x onerror=alert(1)></script> & ação"


def row(n):
    fee, note = (8, f"zq{n}z {MARKUP}") if n in FAULTY else (7, "")
    claim = {"claim": f"The fee came to ${fee}.", "context": "The fee is $7."}
    return {"id": n, **claim, "note": note, "model": "a&b=c" if n % 2 else "large"}


@pytest.fixture
def run(command, write_rows, monkeypatch):
    """A run that is large for a page with these small limits."""
    monkeypatch.setattr(examples, "_QUOTAS", ((30, inf), (inf, 0)))
    monkeypatch.setattr(examples, "_FIRST_CARDS", 60)
    monkeypatch.setattr(html, "_CARDS_IN_A_CHUNK", 40)
    command("check", write_rows(*map(row, range(ROWS))), "--by", "model", "-o", "run")


def keys(page):
    return page.locator("article:visible h3 a")


def top_card(page):
    return page.evaluate(
        """[...document.querySelectorAll("article:not([hidden])")]
        .map(card => [card.id, Math.round(card.getBoundingClientRect().top)])
        .find(([, top]) => top > 0)"""
    )


def test_every_fault_is_in_the_list_and_in_its_download(run, visit):
    page = visit(fragment="#verdict=unsupported")
    for shown in (150, 250, 300):
        page.locator("#more").click()
        expect(keys(page)).to_have_count(shown)
    assert keys(page).all_text_contents() == [f"{n}#1" for n in FAULTY]
    assert page.locator("img").count() == 0
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this list").click()
    text = Path(download.value.path()).read_text("utf-8-sig")
    assert [line[0] for line in csv.reader(io.StringIO(text))][1:] == [f"{n}#1" for n in FAULTY]


def test_a_search_and_a_link_find_the_last_fault(run, visit):
    page = visit()
    page.locator("#search").press_sequentially("ZQ897Z </script> & acao")
    expect(keys(page)).to_have_text(["897#1"])
    expect(page.locator("article:visible")).to_contain_text(MARKUP)
    expect(visit(fragment="#item-897%231").locator("article:focus h3 a")).to_have_text("897#1")


def test_a_group_filters_the_list_also_when_the_page_is_redrawn(run, visit, command):
    drawn = Path("run/report.html").read_bytes()
    command("report", "run")
    assert Path("run/report.html").read_bytes() == drawn
    page = visit()
    page.get_by_role("button", name="a&b=c, unsupported").click()
    expect(page.locator("#status")).to_have_text("Showing 50 of 150.")
    assert keys(page).all_text_contents() == [f"{n}#1" for n in range(3, 300, 6)]
    page.get_by_role("combobox", name="model").select_option("large")
    expect(keys(page).first).to_have_text("0#1")


def test_a_reload_and_a_link_keep_the_filter_and_the_place(run, visit):
    page = visit(fragment="#verdict=unsupported&by.model=large&q=fee")
    page.locator("#more").click()
    page.locator('[id="item-600#1"]').evaluate("card => { card.scrollIntoView(); scrollBy(0, 30) }")
    page.wait_for_url("**at=item-600*")
    page.wait_for_timeout(500)
    before, fragment = top_card(page), "#" + page.url.partition("#")[2]
    page.reload()
    for opened in (page, visit(fragment=fragment)):
        expect(opened.locator('[id="item-600#1"]')).to_be_in_viewport()
        expect(opened.locator("#status")).to_contain_text("of 150.")
        expect(opened.locator("#search")).to_have_value("fee")
    assert top_card(page) == before


def test_following_a_cards_link_keeps_the_filter(run, visit):
    page = visit(fragment="#by.model=large")
    page.get_by_role("link", name="12#1", exact=True).click()
    page.reload()
    expect(page.locator("article:focus h3 a")).to_have_text("12#1")
    expect(page.get_by_role("combobox", name="model")).to_have_value("large")


def test_a_link_far_down_leaves_the_earlier_cards_a_click_away(command, write_rows, visit):
    command("check", write_rows(*({**row(0), "id": n} for n in range(620))), "-o", "run")
    page = visit(fragment="#item-610%231")
    expect(page.locator("#status")).to_contain_text("The first shown is number 601.")
    page.locator("#earlier").click()
    expect(keys(page).first).to_have_text("500#1")


def printed(page):
    """The words that stand inside the margins of the page's PDF."""
    sheets = pypdfium2.PdfDocument(page.pdf(format="A4", margin={"left": "1cm", "right": "1cm"}))
    return "".join(
        sheet.get_textpage().get_text_bounded(right=sheet.get_width() - 20) for sheet in sheets
    )


def test_printing_takes_the_whole_list(run, visit):
    page = visit(fragment="#verdict=unsupported&by.model=large")
    page.wait_for_timeout(1000)
    text = printed(page)
    assert [n for n in range(0, ROWS, 6) if f"zq{n}z" not in text] == []


def test_printing_loses_no_column(command, write_rows, visit):
    years = range(2011, 2025)
    lines = (
        ["", *years],
        ["---"] * 15,
        ["Revenue", *(f"${year - 1000},456,789" for year in years)],
    )
    table = "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
    claim = {"claim": "Revenue was $5 in 2024.", "context": table, "modelo": "pequeno"}
    command("check", write_rows(claim), "--by", "modelo", "--lang", "pt", "-o", "run")
    page = visit()
    page.set_viewport_size({"width": 718, "height": 1000})  # A4 within its margins.
    cells = page.locator(".wide :is(th, td)").all_text_contents()
    text = "".join(printed(page).split())
    assert [cell for cell in cells if "".join(cell.split()) not in text] == []
    page.emulate_media(media="print")
    overflows = "all => all.filter(own => own.scrollWidth > own.clientWidth + 1).length"
    assert page.locator(".wide").evaluate_all(overflows) == 0
