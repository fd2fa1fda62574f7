import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro.files.documents.html import read_html


def seen(markup):
    return read_html(markup).text


@pytest.mark.parametrize(
    ("sheet", "word"),
    [
        ("", "<span hidden>not </span>"),
        ("", "<s>not </s>"),
        ("", "<strike><b>not</b> </strike>"),
        ("", "<del>not </del>"),
        ("", '<span style="DISPLAY : None !important">not </span>'),
        ("", '<span style="visibility:hidden">not </span>'),
        ("", '<span style="text-decoration: underline line-through red">not </span>'),
        ("", '<span style="font-size:0px">not </span>'),
        ("", '<span style="opacity:0">not </span>'),
        ("", '<span style="position:absolute;left:-9999px">not </span>'),
        ("", '<font color="#FFFFFF">not </font>'),
        ("", "<!-- not -->"),
        ("", '<s><span style="text-decoration:none">not </span></s>'),
        (".a{display:none}", '<span class="b a">not </span>'),
        (
            "<!-- p span.a, .z {text-decoration-line:line-through} -->",
            '<span class="a">not </span>',
        ),
        ("#a{display:none} span.b{display:inline}", '<span id="a" class="b">not </span>'),
        (".a{display:none!important}", '<span class="a" style="display:inline">not </span>'),
        ("@import 'x.css'; @media screen{.a{display:none}}", '<span class="a">not </span>'),
        (".z:bad(){color:red} /* } */ .a{display:none}", '<span class="a">not </span>'),
        (".a{position:absolute;clip:rect(0,0,0,0)}", '<span class="a">not </span>'),
    ],
)
def test_what_cannot_be_seen_or_is_struck_is_not_there(sheet, word):
    assert seen(f"<style>{sheet}</style><p>It is {word}due.</p>") == "It is due."


@pytest.mark.parametrize(
    ("sheet", "word"),
    [
        ("", "<ins>not</ins>"),
        ("", '<span aria-hidden="true">not</span>'),
        ("", '<span hidden="until-found">not</span>'),
        ("", '<span style="opacity:0.5;font-size:0.8em">not</span>'),
        ("", '<span style="color:white;background-color:navy">not</span>'),
        ("", '<i style="visibility:hidden">x<b style="visibility:visible">not</b></i>'),
        ("", '<s style="text-decoration:none">not</s>'),
        ("@media print{.a{display:none}}", '<span class="a">not</span>'),
        ("@media (max-width:400px){.a{display:none}}", '<span class="a">not</span>'),
        (".a::after, .a:hover{display:none}", '<span class="a">not</span>'),
        (".a{display:none} .a.open{display:inline}", '<span class="a open">not</span>'),
        ("body{display:none}", "not"),
    ],
)
def test_what_can_be_seen_is_kept(sheet, word):
    assert seen(f"<style>{sheet}</style><p>It is {word} due.</p>") == "It is not due."


@pytest.mark.parametrize(
    "markup",
    [
        "<details><summary>tier 3</summary>5 days</details>",
        "<figure><figcaption>tier 3</figcaption>5 days</figure>",
        "<fieldset><legend>tier 3</legend>5 days</fieldset>",
        "<table><caption>tier 3</caption><tr><td>5 days</table>",
        "<table><tr><td>tier 3<td>5 days</table>",
        "<center>tier 3</center>5 days",
        "tier 3<hr>5 days",
        "tier 3<br>5 days",
        "tier 3<img src=a.png>5 days",
        "<button>tier 3</button><button>5 days</button>",
        '<span style="display:block">tier 3</span>5 days',
        '<div style="display:flex"><span>tier 3</span><span>5 days</span></div>',
        '<span style="margin-right:8px">tier 3</span>5 days',
        "tier 3<s> or 4 </s>5 days",
        "tier <select><option>2<option selected>3</select><input value=5> days",
    ],
)
def test_blocks_and_boxes_never_glue(markup):
    assert seen(markup).split() == ["tier", "3", "5", "days"]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<b>3</b><i>5</i> days", "35 days"),
        ('<span style="float:left">T</span>he inde&shy;nity', "The indenity"),
        ("250<sup>3</sup>", "250³"),
        ('250<sup><a href="#n">1</a>,<a href="#m">12</a></sup> stores', "250¹,¹² stores"),
        ('250<span style="vertical-align:super">3</span>', "250³"),
        ('250<span style="position:relative;top:-3pt">3</span>', "250³"),
        ('<p><span style="position:relative;top:-1pt">250</span></p>', "250"),
        ("10<sup>&minus;6</sup> m<sup>2</sup> of CO<sub>2</sub>", "10⁻⁶ m² of CO₂"),
        ("$5<sup>b</sup> on the 3<sup>rd</sup>", "$5 on the 3rd"),
        ("art. 1<sup><u>o</u></sup> da Lei n<sup>o</sup> 9", "art. 1º da Lei nº 9"),
        ("art. 1<s>º</s> da Lei n<strike>º</strike> 9", "art. 1º da Lei nº 9"),
        ('<font face="Symbol">-</font>5% <font face="Symbol">&#179;</font> x', "−5% ≥ x"),
        ("He said <q>no</q>.", "He said “no”."),
        ("<pre>a  1\nb  2</pre>", "a  1\nb  2"),
        ("<math><mn>6</mn><mfrac><mn>1</mn><mn>4</mn></mfrac><mo>%</mo></math>", "6 1/4%"),
        ("<math><msup><mn>10</mn><mn>6</mn></msup></math> cells", "10⁶ cells"),
        (
            "<math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow>"
            "<msqrt><mn>2</mn></msqrt></mfrac></math>",
            "(a+1)/(√2)",
        ),
        (
            '<span style="display:none"><math><semantics><mn>12.5</mn><annotation>12.5</annotation>'
            '</semantics></math></span><span aria-hidden="true">12.5</span>%',
            "12.5%",
        ),
    ],
)
def test_superscripts_symbols_and_equations(markup, text):
    assert seen(markup) == text


def test_a_site_s_banner_and_footer_are_not_its_text():
    page = (
        "<header>Call 555</header><div title=header>Draft 7</div>"
        "<article><header>By Ana</header><p>Body.</p></article>"
        "<blockquote>Said.<footer>REsp 9.100.001</footer></blockquote><footer>© 2031</footer>"
    )
    assert seen(page).split("\n\n") == ["By Ana", "Body.", "Said.", "REsp 9.100.001"]
    assert seen("<header><h1>Acme</h1></header><p>Body.</p>") == "Acme\n\nBody."


def test_a_hidden_row_or_cell_is_no_part_of_its_table():
    (grid,) = read_html(
        "<table><tr><th>Item<th hidden>Key<th>2030<tr hidden><td>Old<td>9<td>9"
        "<tr><td>Sales<td hidden>7<td><s>40</s> 41</table>"
    ).grids
    cells = [(cell.text, cell.column) for row in grid.rows for cell in row]
    assert cells == [("Item", 0), ("2030", 1), ("Sales", 0), ("41", 1)]


def test_a_page_may_nest_without_limit():
    assert seen("<span>" * 5000 + "<math>" + "<mrow>" * 2000 + "<mn>7") == "7"


PIECES = (
    "<p> <li> <h2> <td> <table> <sup> </sup> <s> </s> <blockquote> <math> <mfrac> <pre> <q> <br>"
)
PIECES += " <style> </style> { } @media .a ; display:none 12 word &nbsp;"


@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=30).map("".join))
def test_any_page_s_structure_lies_within_its_text(markup):
    layout = read_html(markup)
    assert all(0 <= start < end <= len(layout.text) for start, end in layout.indented)
    assert all(start < len(layout.text) for start, _ in (*layout.headings, *layout.items))
