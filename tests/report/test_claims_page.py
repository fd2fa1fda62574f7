MARKUP = "<img src=x onerror=\"document.title='run'\"></p>"


def test_the_page_highlights_filters_and_keeps_markup_as_text(
    browser, lastro_command, write_rows, tmp_path
):
    source = f"{MARKUP} The fee is $7."
    rows = write_rows(
        {
            "id": '"><b>',
            "claim": f"{MARKUP} The fee is $8.",
            "citation": "The fee is $7.",
            "context": source,
        },
        {"claim": "The fee is $7.", "context": source},
    )
    lastro_command("check", rows, "-o", "run")
    page = browser.new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "run/report.html").as_uri())

    worst = page.locator("article").first
    assert worst.locator("mark.fault").all_text_contents() == ["$8", "$7"]
    assert MARKUP in worst.locator("blockquote").text_content()
    assert (page.locator("img").count(), len(requests)) == (0, 1)
    page.get_by_role("button", name="matched").click()
    assert page.locator("article:visible .verdict").all_text_contents() == ["matched"]
    page.get_by_role("button", name="Show all").click()
    assert page.locator("article:visible").count() == 2
