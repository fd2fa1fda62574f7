MARKUP = "<img src=x onerror=\"document.title='run'\"></p>"
FIELD = 'the "fee" <b>'


def rows(*fees):
    return [
        {
            "id": n,
            "by": MARKUP,
            "gold": {FIELD: 7, "note": None},
            "answer": {FIELD: fee, "note": MARKUP},
        }
        for n, fee in enumerate(fees)
    ]


def opened(browser, path):
    page = browser.new_page(viewport={"width": 375, "height": 700})
    page.goto(path.as_uri())
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    return page


def test_each_cell_opens_its_examples(browser, lastro_command, write_rows, tmp_path):
    lastro_command("grade", write_rows(*rows(7, 8, None)), "--by", "by", "-o", "run")
    page = opened(browser, tmp_path / "run/report.html")
    for cell, keys in {
        f"{FIELD}, wrong: 1": [f"1#{FIELD}"],
        f"{FIELD}, omitted: 1": [f"2#{FIELD}"],
        "note, invented: 3": ["0#note", "1#note", "2#note"],
    }.items():
        page.get_by_role("button", name=cell).click()
        assert page.locator("article:visible h3 a").all_text_contents() == keys


def test_each_move_opens_its_examples(browser, lastro_command, write_rows, tmp_path):
    lastro_command("grade", write_rows(*rows(7, 8)), "-o", "a")
    lastro_command("grade", write_rows(*rows(MARKUP, 7, 7)), "-o", "b")
    lastro_command("compare", "a", "b", "-o", "diff")
    page = opened(browser, tmp_path / "diff/report.html")
    page.get_by_role("button", name="exact, wrong: 1").click()
    assert page.locator("article:visible h3 a").all_text_contents() == [f"0#{FIELD}"]
    assert MARKUP in page.locator("article:visible").text_content()
