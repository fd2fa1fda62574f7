"""A PDF is read as a person sees it."""

import random
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lastro._errors import InputError
from tests.pdf_pages import flat, lines, read, text, write

_SUBJECTS = ("tenant", "carrier", "insurer", "bank", "seller", "builder", "airline", "hospital")
_DUTIES = (
    "pay the rent",
    "repair the roof",
    "return the deposit",
    "give fair notice",
    "keep books",
)
SENTENCES = [
    f"The {subject} must {duty} whenever the other party has asked for it in good time."
    for duty in _DUTIES
    for subject in _SUBJECTS
]
PROSE = " ".join(SENTENCES)
WORDS = PROSE.split()
THIRDS = [" ".join(WORDS[at : at + 230]) for at in range(0, len(WORDS), 230)]
STAMP = "Signed electronically by Ana Example on 03/04/2024, case 1000123-45.2024.8.26.0100"
NAMES = ("Ana Example", "Bruno Sample", "Carla Model", "Davi Instance")

# What is drawn on page n, beside the text.
FURNITURE = {
    "running head": lambda n: [text(72, 800, "Example & Sample LLP", 9)],
    "head in the text's own type and spacing": lambda n: [text(72, 754, "Example & Sample LLP")],
    "head that ends as a sentence": lambda n: [text(72, 754, "Civil and commercial law.")],
    "heads that alternate": lambda n: [text(72, 800, "Appeal brief" if n != 2 else "Example", 8)],
    "head with a changing part": lambda n: [
        text(72, 800, "Annual review"),
        text(450, 800, ("Duties", "Notices", "Remedies")[n - 1]),
    ],
    "numbered foot": lambda n: [text(72, 40, f"Doc. 4471 - Page {n} of 3", 9)],
    "page number": lambda n: [text(290, 40, f"- {n + 11} -")],
    "first page's own foot": lambda n: [text(72, 40, "12 Fictional Street, Lisbon", 8)] * (n == 1),
    "stamp up the margin": lambda n: [text(570, 100, STAMP, 7, matrix="0 1 -1 0")],
    "stamp down the margin": lambda n: [text(30, 760, STAMP, 7, matrix="0 -1 1 0")] * (n == 2),
    "slanted watermark": lambda n: [text(150, 520, "DRAFT COPY", 60, matrix=".7 .7 -.7 .7")],
    "level watermark": lambda n: [text(150, 640, "DRAFT", 70, "0.8 g")] * (n == 2),
    "watermark under the text": lambda n: [text(150, 300, "DRAFT", 70, "0.8 g")],
    "small pale watermark": lambda n: [text(150, 684, "licensed to Ana Example", 11, "0.8 g")],
    "side letterhead": lambda n: [text(8, 700 - 14 * at, own, 7) for at, own in enumerate(NAMES)],
    "first page's side letterhead": lambda n: (
        [text(510, 700 - 10 * at, own, 7) for at, own in enumerate(NAMES)] * (n == 1)
    ),
    "line numbers": lambda n: [text(40, 740 - 14 * at, str(at + 1)) for at in range(14)],
    "every fifth line number": lambda n: [
        text(520, 740 - 14 * at, str(15 * (n - 1) + at + 1), 8) for at in (4, 9, 14)
    ],
    "ruler of a pleading": lambda n: [text(40, 760 - 24 * at, str(at + 1)) for at in range(28)],
}


@pytest.mark.parametrize("drawn_first", [True, False])
@pytest.mark.parametrize("kind", FURNITURE)
def test_furniture_never_interrupts_the_text(tmp_path, kind, drawn_first):
    parts = [(FURNITURE[kind](n), lines(own)) for n, own in enumerate(THIRDS, 1)]
    found = flat(write(tmp_path / "a.pdf", [a + b if drawn_first else b + a for a, b in parts]))
    assert PROSE in found
    assert "Signed" not in found and "DRAFT" not in found


def test_lines_of_the_text_that_repeat_stay(tmp_path):
    """The same citation, or the same words, may open two pages."""
    openings = ["(Case 1,830, decided on 17/11/2020).", "(Case 1,999, decided on 10/03/2021)."]
    for tops in (openings, openings[:1] * 2):
        pages = [
            [text(72, 740 - 30 * at, own) for at, own in enumerate([top, *SENTENCES[n : n + 3]])]
            for n, top in zip((0, 3, 6), [SENTENCES[9], *tops], strict=True)
        ]
        assert flat(write(tmp_path / "a.pdf", pages)).count("(Case") == 2


def test_a_page_that_is_a_copy_of_another_is_read_whole(tmp_path):
    page = lines(THIRDS[0], step=24)
    assert flat(write(tmp_path / "a.pdf", [page, page])) == f"{THIRDS[0]} {THIRDS[0]}"


def test_a_table_keeps_its_unit_on_every_page(tmp_path):
    pages = [
        [text(250, 740, "(in millions)", 9)]
        + [text(72 + 150 * x, 700, cell) for x, cell in enumerate((label, figure, f"{figure}5"))]
        for label, figure in (("Revenue", "120"), ("Debt", "47"))
    ]
    assert flat(write(tmp_path / "a.pdf", pages)).count("(in millions)") == 2


def test_a_like_footnote_on_each_page_is_no_running_foot(tmp_path):
    pages = [
        [*lines(f"{SENTENCES[n]}{n}"), text(72, 60, f"{n} Case 1,830, cited above.", 8)]
        for n in (1, 2, 3)
    ]
    assert len(read(write(tmp_path / "a.pdf", pages)).footnotes) == 3


def test_numbered_paragraphs_and_rows_keep_their_numbers(tmp_path):
    paragraphs = [
        [text(50, 740 - 40 * n, str(n + 1)), *lines(SENTENCES[n], y=740 - 40 * n, width=60)]
        for n in range(4)
    ]
    rows = [
        text(x, 500 - 14 * n, cell)
        for n in range(24)
        for x, cell in ((150, str(n + 1)), (200, "rent of the shop floor"), (400, f"{n * 7}.50"))
    ]
    found = flat(write(tmp_path / "a.pdf", [chain(*paragraphs), rows]))
    assert f"3 {SENTENCES[2]}" in found
    assert "9 rent of the shop floor 56.50" in found


@pytest.mark.parametrize("order", ["by column", "by row", "shuffled"])
@pytest.mark.parametrize("count", [2, 3])
def test_columns_are_read_in_turn_whatever_the_order_of_drawing(tmp_path, count, order):
    parts, pitch = THIRDS[:count], 480 // count
    columns = [
        lines(own, 60 + pitch * at, 700, width=96 // count, step=11, size=9)
        for at, own in enumerate(parts)
    ]
    drawn = list(chain(*columns))
    if order == "by row":
        drawn = [own[at] for at in range(70) for own in columns if at < len(own)]
    elif order == "shuffled":
        random.Random(0).shuffle(drawn)
    above, below = lines(SENTENCES[0], size=12, width=90), lines(SENTENCES[1], y=130, width=90)
    layout = read(write(tmp_path / "a.pdf", [above + drawn + below]))
    assert layout.text.split() == " ".join([SENTENCES[0], *parts, SENTENCES[1]]).split()
    assert not layout.indented


def test_columns_in_capitals(tmp_path):
    """Their paragraphs end at the same heights, as the rows of a table would."""
    cells = [
        lines(own.upper(), 72 + 240 * (at // 8), 740 - 60 * (at % 8), width=30)
        for at, own in enumerate(SENTENCES[:16])
    ]
    assert flat(write(tmp_path / "a.pdf", [chain(*cells)])) == " ".join(SENTENCES[:16]).upper()


def test_each_column_may_number_its_lines(tmp_path):
    columns = [lines(THIRDS[at], 72 + 260 * at, width=40) for at in (0, 1)]
    numbers = [text(45 + 260 * (n // 30), 740 - 14 * (n % 30), str(n + 1)) for n in range(60)]
    found = flat(write(tmp_path / "a.pdf", [chain(*columns, numbers)]))
    assert found == " ".join(THIRDS[:2])


def test_a_table_of_text_is_read_by_rows(tmp_path):
    cells = [
        lines(own, 72 + 240 * (at % 2), 740 - 50 * (at // 2), width=36)
        for at, own in enumerate(SENTENCES[:8])
    ]
    assert flat(write(tmp_path / "a.pdf", [chain(*cells)])) == " ".join(SENTENCES[:8])


def test_a_table_drawn_by_columns_is_read_by_rows(tmp_path):
    columns = (("Revenue", "Costs", "Profit"), ("120", "80", "40"), ("110", "75", "35"))
    drawn = [
        text(72 + 150 * x, 700 - 14 * y, cell)
        for x, column in enumerate(columns)
        for y, cell in enumerate(column)
    ]
    found = read(write(tmp_path / "a.pdf", [drawn])).text
    assert found == "Revenue 120 110\nCosts 80 75\nProfit 40 35\n"


@pytest.mark.parametrize("shown", [0, 90, 180, 270])
@pytest.mark.parametrize("turn", ["1 0 0 1 0 0", "0 1 -1 0 842 0", "-1 0 0 -1 595 842"])
def test_a_turned_page_reads_the_same(tmp_path, shown, turn):
    page = [f"{turn} cm\n", *lines(THIRDS[0], y=600)]
    assert flat(write(tmp_path / "a.pdf", [page], f"/Rotate {shown}")) == THIRDS[0]


UNSEEN = {
    "off the page": text(700, 400, "Revenue fell"),
    "outside the crop box": text(72, 10, "Revenue fell"),
    "white on white": text(72, 400, "Revenue fell", before="1 g"),
    "unpainted": text(72, 400, "Revenue fell", before="3 Tr"),
    "unpainted, over the text": text(72, 740, "Revenue fell", before="3 Tr"),
    "white, over the text": text(72, 740, "Revenue fell", before="1 g"),
    "too small to see": text(72, 400, "Revenue fell", 0.5),
    "covered": text(72, 400, "Revenue fell") + "q 1 g 60 390 200 30 re f Q\n",
    "blacked out": text(72, 400, "Revenue fell") + "60 390 200 30 re f\n",
    "clipped": "q 0 0 50 50 re W n\n" + text(72, 400, "Revenue fell") + "Q\n",
}


@pytest.mark.parametrize("kind", UNSEEN)
def test_what_does_not_show_is_left_out(tmp_path, kind):
    page = [UNSEEN[kind], *lines(SENTENCES[0])]
    assert flat(write(tmp_path / "a.pdf", [page], "/CropBox[20 30 595 842]")) == SENTENCES[0]


def test_white_on_a_dark_band_shows(tmp_path):
    page = ["60 390 200 30 re f\n", text(72, 400, "Revenue rose", before="1 g")]
    assert flat(write(tmp_path / "a.pdf", [page])) == "Revenue rose"


@pytest.mark.parametrize(
    ("raised", "expected"),
    [
        ("/F 7 Tf 4 Ts (3) Tj", "250³"),
        ("4 Ts (3) Tj", "250³"),
        ("/F 7 Tf 4 Ts (1,2) Tj", "250¹,²"),
        ("/F 7 Tf 4 Ts (-3) Tj", "250⁻³"),
        ("/F 7 Tf 4 Ts (th) Tj", "250th"),
        ("/F 9 Tf (3) Tj", "2503"),
    ],
)
def test_a_superscript_is_no_digit_of_its_number(tmp_path, raised, expected):
    page = f"BT /F 11 Tf 72 700 Td (It had 250) Tj {raised} /F 11 Tf 0 Ts (, all leased.) Tj ET"
    assert flat(write(tmp_path / "a.pdf", [page])) == f"It had {expected}, all leased."


def test_a_forms_values_stand_beside_their_labels(tmp_path):
    field = "<</Type/Annot/Subtype/Widget/DA(/F 11 Tf 0 g)/T({})/Rect[{}]{}>>"
    objects = [
        field.format("amount", "180 694 300 714", "/FT/Tx/F 4/V(R$ 7.350,00)"),
        field.format("hidden", "180 674 300 694", "/FT/Tx/F 2/V(R$ 9.999,00)"),
        field.format(
            "urgent", "180 658 191 669", "/FT/Btn/F 4/V/Yes/AS/Yes/AP<</N<</Yes 7 0 R>>>>"
        ),
        "<</Subtype/Form/BBox[0 0 11 11]/Length 0>>stream\n\nendstream",
    ]
    fields = "[4 0 R 5 0 R 6 0 R]"
    page = [text(72, 700, "Amount claimed:"), text(72, 680, "Costs:"), text(72, 660, "Urgent:")]
    form = f"/AcroForm<</Fields{fields}/NeedAppearances true/DR<</Font<</F 3 0 R>>>>>>"
    path = write(tmp_path / "a.pdf", [page], f"/Annots{fields}", form, objects)
    assert flat(path) == "Amount claimed: R$ 7.350,00 Costs: Urgent: ☒"


def test_wide_spacing_beside_close_spacing_parts_no_paragraph(tmp_path):
    page = [*lines(THIRDS[0], 130, step=12, size=9), *lines(THIRDS[1], y=500, step=24)]
    assert read(write(tmp_path / "a.pdf", [page])).text.count("\n\n") == 1


def test_a_browsers_columns_and_notes(browser, tmp_path):
    page = browser.new_page()
    page.set_content(
        "<div style='position:fixed;top:40%;left:20%;font-size:90px;opacity:.2'>DRAFT</div>"
        f"<p style='columns:2;text-align:justify;line-height:1.9'>{PROSE} 250<sup>3</sup></p>"
    )
    margin = dict.fromkeys(("top", "bottom", "left", "right"), "2cm")
    page.pdf(path=tmp_path / "a.pdf", format="A5", margin=margin, display_header_footer=True)
    page.close()
    assert f"{PROSE} 250³" in flat(tmp_path / "a.pdf")


_PLACED = st.tuples(
    st.integers(-20, 620),
    st.integers(-20, 860),
    st.sampled_from(["1", "2", "3", "$", "12.5", "fls. 2", "Total:", "and so it runs on and on"]),
    st.sampled_from([0, 2, 7, 11, 40]),
    st.sampled_from(["", "1 g", "3 Tr", "0.8 g"]),
    st.sampled_from(["1 0 0 1", "1 0 0 1", "0 1 -1 0", "-1 0 0 1", "0 0 0 0"]),
)


@settings(max_examples=40)
@given(st.lists(st.lists(_PLACED, max_size=25), min_size=1, max_size=3))
def test_any_scatter_of_words_gives_a_layout(tmp_path_factory, pages):
    path = tmp_path_factory.getbasetemp() / "scatter.pdf"
    layout = read(write(path, [[text(*own) for own in page] for page in pages]))
    assert len(layout.page_starts) == len(pages)
    assert not layout.unread_pages
    assert all(0 <= start <= end <= len(layout.text) for start, end in layout.indented)


def test_a_damaged_file_is_refused(tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.7\nnothing more")
    with pytest.raises(InputError, match="damaged"):
        read(tmp_path / "a.pdf")


@pytest.mark.parametrize("name", ["watermark", "side-letterhead", "margin-stamp", "two-columns"])
def test_the_shared_briefs_read_as_the_plain_one(shared, name):
    own, plain = (flat(shared / f"files/briefs/{each}.pdf") for each in (name, "plain"))
    assert own.replace(" ", "").replace("-", "") == plain.replace(" ", "").replace("-", "")


@pytest.mark.parametrize(("ending", "is_a_quote"), [(".", False), (":", True)])
def test_a_page_with_a_wider_margin_is_a_quote_only_if_brought_in(tmp_path, ending, is_a_quote):
    first, second = " ".join(SENTENCES[:6])[:-1] + ending, " ".join(SENTENCES[6:12])
    layout = read(write(tmp_path / "a.pdf", [lines(first), lines(second, x=130, width=70)]))
    assert bool(layout.indented) == is_a_quote
