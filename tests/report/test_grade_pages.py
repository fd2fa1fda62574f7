MARKUP = "<img src=x onerror=\"document.title='run'\"></p>"
FIELD = 'the "fee" <b> & more'


def rows(*fees):
    return [
        {
            "id": n,
            "by": f"{MARKUP} {n}",
            "gold": {FIELD: 7, "note": None},
            "answer": {FIELD: fee, "note": MARKUP},
        }
        for n, fee in enumerate(fees)
    ]


def test_each_cell_opens_its_examples(command, write_rows, visit):
    command("grade", write_rows(*rows(7, 8, None)), "--by", "by", "-o", "run")
    page = visit(width=375)
    for cell, keys in {
        f"{FIELD}, wrong: 1": [f"1#{FIELD}"],
        f"{FIELD}, omitted: 1": [f"2#{FIELD}"],
        "note, invented: 3": ["0#note", "1#note", "2#note"],
    }.items():
        page.get_by_role("button", name=cell).click()
        assert page.locator("article:visible h3 a").all_text_contents() == keys


def test_a_near_miss_shows_its_differing_words(command, write_rows, visit):
    gold, answer = "AgInt no AREsp 9.654.321/SC", "Agint no AREsp 9.654.312/SC"
    command("grade", write_rows({"gold": {"case": gold}, "answer": {"case": answer}}), "-o", "run")
    assert visit().locator("article mark").all_text_contents() == ["9.654.312", "9.654.321"]


def test_each_move_opens_its_examples(command, write_rows, visit):
    command("grade", write_rows(*rows(7, 8)), "-o", "a")
    command("grade", write_rows(*rows(MARKUP, 7, 7)), "-o", "b")
    command("compare", "a", "b", "-o", "diff")
    page = visit("diff", width=375)
    assert page.locator("h1").text_content() == "2 of 4 results changed: 1 got worse, 1 got better"
    page.get_by_role("button", name="exact, wrong: 1").click()
    assert page.locator("article:visible h3 a").all_text_contents() == [f"0#{FIELD}"]
    assert MARKUP in page.locator("article:visible").text_content()
