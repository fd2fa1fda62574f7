import csv
from math import inf
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lastro.report import examples

MARKUP = "<img src=x onerror=\"document.title='run'\"></script></p>"
ODD_ID = '"><b> a+b&c/d%'
HINDI, ARABIC = "शुल्क $7 है।", "الرسوم هي $7 فقط"


def fee(claim, **more):
    return {"claim": claim, "context": "The fee is $7. A cobrança é anual.", **more}


def keys(page):
    return page.locator("article:visible h3 a").all_text_contents()


@pytest.fixture
def run(command, write_rows):
    rows = write_rows(
        fee(f"{MARKUP} The fee is $8.", id=ODD_ID, note=MARKUP),
        fee("The fee came to $7.", id="ok"),
        fee("=A cobrança é de $7 million.", id="scale"),
        {"id": "hi", "claim": HINDI, "context": f"{HINDI} नमस्ते"},
        {"id": "ar", "claim": ARABIC, "context": f"{ARABIC} مرحبا"},
    )
    command("check", rows, "-o", "run")


def test_the_first_screen_says_what_went_wrong_and_a_click_shows_it(run, visit):
    page = visit()
    expect(page.locator("h1")).to_have_text("2 of 5 claims have a fault")
    faults = page.get_by_role("table", name="What went wrong")
    expect(faults).to_be_in_viewport(ratio=1)
    expect(faults.locator("tr", has_text="Wrong value")).to_contain_text("20.0%3.6%–62.4%")

    faults.get_by_role("button", name="Wrong value").click()
    assert keys(page) == [f"{ODD_ID}#1"]
    shown = page.locator("article:visible")
    expect(shown).to_be_in_viewport()
    assert shown.locator("mark.fault").all_text_contents() == ["$8", "$7"]
    assert shown.text_content().count(MARKUP) == 2
    expect(shown.locator("blockquote")).to_contain_text("A cobrança é anual.")

    page.go_back()
    expect(page.locator("article:visible")).to_have_count(5)


def test_the_keyboard_is_enough(run, visit):
    page = visit()
    unsupported = page.get_by_role("button", name="unsupported")
    for _ in range(10):
        if not unsupported.evaluate("button => button === document.activeElement"):
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert keys(page) == [f"{ODD_ID}#1", "scale#1"]
    expect(unsupported).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("/")
    page.keyboard.type("MILLION cobranca")
    assert keys(page) == ["scale#1"]
    page.keyboard.type(" nowhere")
    expect(page.get_by_role("status")).to_have_text("Nothing matches.")
    page.get_by_role("button", name="Show all").press("Enter")
    assert len(keys(page)) == 5


def test_an_address_leads_to_an_item_or_a_filter(run, visit):
    page = visit(fragment="#verdict=unsupported&q=million")
    assert keys(page) == ["scale#1"]
    link = page.locator("article h3 a").first.get_attribute("href")
    page.goto(page.url.partition("#")[0] + link)
    expect(page.locator("article:focus h3 a")).to_have_text(f"{ODD_ID}#1")
    expect(visit(fragment="#item-ar%231").locator("article:focus")).to_be_in_viewport()


def test_each_text_runs_in_its_own_direction_on_a_phone(run, visit):
    page = visit(width=360)
    for text, direction in ((HINDI, "ltr"), (ARABIC, "rtl")):
        expect(page.locator("p.text", has_text=text)).to_have_css("direction", direction)


def test_verdicts_differ_without_colour_and_dark_is_dark(command, write_rows, visit):
    quoted = fee("The fee is $7.", citation="The fee is $7.")
    command(
        "check", write_rows(quoted, fee("The fee came to $7."), fee("The fee is $9.")), "-o", "run"
    )
    page = visit()
    badges = page.locator("article .verdict")
    assert badges.all_text_contents() == [
        "unsupported",
        "figures match; meaning not read",
        "supported",
    ]
    signs = badges.evaluate_all("all => all.map(b => getComputedStyle(b, '::before').content)")
    assert len(set(signs)) == 3
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 21, 24)")
    page.emulate_media(color_scheme="dark", media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_tables_and_the_list_download_from_the_page(run, visit):
    page = visit(fragment="#finding=wrong_unit")

    def downloaded(link):
        with page.expect_download() as download:
            link.click()
        text = Path(download.value.path()).read_text("utf-8-sig")
        return list(csv.reader(text.splitlines(keepends=True)))

    _, row = downloaded(page.get_by_role("button", name="Download this list"))
    assert row[:2] == ["scale#1", "unsupported"]
    assert row[3] == "Claim: =A cobrança é de $7 million."
    page.locator("#block-faults summary").click()
    rows = downloaded(page.locator("#block-faults").get_by_role("link", name="CSV"))
    assert [row[:2] for row in rows[1:]] == [["Wrong value", "0.2"], ["Wrong scale or unit", "0.2"]]


def test_a_large_run_keeps_its_rare_kinds_and_says_what_it_left_out(
    command, write_rows, visit, monkeypatch
):
    monkeypatch.setattr(examples, "_QUOTAS", ((60, inf), (inf, 0)))
    rows = [fee("The fee came to $7.")] * 80 + [fee("The fee is $7 million.", id="rare")]
    command("check", write_rows(*rows), "-o", "run")
    page = visit()
    expect(page.locator("#examples .notice")).to_contain_text("holds 61 of the 81 results")
    assert (keys(page)[0], len(keys(page))) == ("rare#1", 50)
    page.get_by_role("button", name="figures match").click()
    expect(page.locator("#status")).to_have_text("Showing 50 of 60. The whole run has 80.")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("article:not([hidden])").count() == 60
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.locator("#more").click()
    expect(page.locator("article:focus h3 a")).to_have_text("51#1")

    expect(visit(fragment="#item-58%231").locator("article:focus")).to_be_in_viewport()
    expect(visit(fragment="#item-70%231").locator("#status")).to_contain_text("not among")


def test_a_brief_links_each_citation_to_its_findings(command, visit):
    command("demo", "--lang", "pt", "-o", ".")
    page = visit("brief", width=360)
    page.locator(".brief a", has_text="REsp 9.300.003/CE").click()
    expect(page.locator("article:focus")).to_contain_text("Dados do julgado errados")


def test_a_briefs_report_opens_with_what_to_fix_and_then_what_was_not_checked(command, visit):
    command("demo", "-o", ".")
    page = visit("brief")
    assert page.locator("main h2").all_inner_texts()[:2] == [
        "O que corrigir",
        "O que não foi conferido, e por quê",
    ]
    to_fix = page.locator("#to-fix li")
    assert to_fix.count() == 4 and "%" not in page.locator("#to-fix").inner_text()
    expect(to_fix.first.locator("blockquote")).to_contain_text("pescadores não basta para provar")
    expect(page.locator("#unchecked li")).to_contain_text("REsp 9.400.004/RJ não está no índice")
    expect(page.locator("#block-index")).to_contain_text("até o número 991")


def test_marks_and_findings_link_both_ways_under_any_filter(command, visit):
    command("demo", "-o", ".")
    page = visit("brief", "#verdict=unverified")
    page.locator("article:visible").get_by_text("Ver no texto").click()
    expect(page.locator(".brief :target")).to_contain_text("REsp 9.400.004/RJ")
    expect(page.locator(".brief :target")).to_be_in_viewport()
    page.locator("article:visible").get_by_text("Próxima falha").click()
    expect(page.locator("article:focus")).to_contain_text("Súmula 991/STJ")
    page.locator("article:focus").get_by_text("Próxima falha").click()
    expect(page.locator("article:focus")).to_contain_text("AREsp 9.200.002/BA")
    page.locator(".brief").get_by_text("Próxima falha").first.click()
    expect(page.locator(".brief :target")).to_contain_text("REsp 9.100.001/PR, Primeira Turma")
