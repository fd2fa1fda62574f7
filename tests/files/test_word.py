import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from lastro.files.documents import read_document
from lastro.files.inputs import Input
from tests.fictional import write_docx

NAMES = nsdecls("w", "m", "wp") + (
    ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    ' xmlns:v="urn:schemas-microsoft-com:vml"'
)
STYLES = [
    ("character", "Gone", "", "<w:vanish/>"),
    ("character", "Heir", "Gone", "<w:b/>"),
    ("character", "Cut", "", "<w:strike/>"),
    ("character", "Up", "", '<w:vertAlign w:val="superscript"/>'),
    ("character", "Loop", "Loop", ""),
    ("paragraph", "Repealed", "", "<w:strike/>"),
    ("paragraph", "RepealedItem", "Repealed", ""),
]
RAISED = '<w:vertAlign w:val="superscript"/>'


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content, style=""):
    return f"<w:p><w:pPr>{style}</w:pPr>{''.join(content)}</w:p>"


def box(*paragraphs):
    content = f"<w:txbxContent>{''.join(paragraphs)}</w:txbxContent>"
    return (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{content}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{content}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def math(kind, **parts):
    inside = (f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>" for name, text in parts.items())
    return f"<m:oMath><m:{kind}>{''.join(inside)}</m:{kind}></m:oMath>"


@pytest.fixture
def read(tmp_path):
    def layout(*blocks):
        document = docx.Document()
        document.sections[0].header.add_paragraph("Letterhead 55")
        document.sections[0].footer.add_paragraph("Page 7")
        for kind, name, base, look in STYLES:
            document.styles.element.append(
                parse_xml(
                    f'<w:style {NAMES} w:type="{kind}" w:styleId="{name}"><w:name w:val="{name}"/>'
                    f'<w:basedOn w:val="{base}"/><w:rPr>{look}</w:rPr></w:style>'
                )
            )
        document.element.body[:0] = parse_xml(f"<w:body {NAMES}>{''.join(blocks)}</w:body>")
        document.save(tmp_path / "a.docx")
        return read_document(Input(tmp_path / "a.docx"))

    return layout


@pytest.mark.parametrize(
    "word",
    [
        run("not ", "<w:vanish/>"),
        run("not ", '<w:strike w:val="true"/>'),
        run("not ", "<w:dstrike/>"),
        run("not ", '<w:rStyle w:val="Heir"/>'),
        run("not ", '<w:rStyle w:val="Cut"/>'),
        run("not ", '<w:color w:val="FFFFFF"/>'),
        f"<w:moveFrom>{run('not ')}</w:moveFrom>",
        f"<w:ins><w:del>{run('not ')}</w:del></w:ins>",
        f"<w:hyperlink>{run('not ', '<w:vanish/>')}</w:hyperlink>",
        f"<w:del>{box(paragraph(run('not')))}{math('f', num=1, den=2)}</w:del>",
        field("begin") + run("not ") + field("separate") + field("end"),
    ],
)
def test_what_cannot_be_seen_or_is_struck_is_not_there(read, word):
    assert read(paragraph(run("It is "), word, run("due."))).text.split() == ["It", "is", "due."]


@pytest.mark.parametrize(
    "word",
    [
        run("not ", '<w:strike w:val="0"/>'),
        run("not ", '<w:rStyle w:val="Gone"/><w:vanish w:val="false"/>'),
        run("not ", '<w:rStyle w:val="Loop"/><w:webHidden/>'),
        run("not ", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"),
        run("not ", '<w:color w:val="FFFFFF"/><w:shd w:fill="000080"/>'),
        f"<w:moveTo>{run('not ')}</w:moveTo>",
        f"<w:sdt><w:sdtContent>{run('not ')}</w:sdtContent></w:sdt>",
        field("begin") + field("separate") + run("not ") + field("end"),
    ],
)
def test_what_can_be_seen_is_kept(read, word):
    assert read(paragraph(run("It is "), word, run("due."))).text.strip() == "It is not due."


def test_a_paragraph_s_style_strikes_it_unless_a_run_s_style_strikes_it_back(read):
    runs = run("Old. "), run("New.", '<w:rStyle w:val="Cut"/>')
    assert read(paragraph(*runs, style='<w:pStyle w:val="RepealedItem"/>')).text.strip() == "New."


def test_a_text_box_is_read_once_and_apart(read):
    layout = read(paragraph(run("tier 3"), box(paragraph(run("5 days")))), paragraph(run("End.")))
    assert layout.text == "tier 3\n\n5 days\n\nEnd.\n\n"


def test_a_paragraph_whose_mark_was_deleted_runs_on(read):
    first = paragraph(run("It is"), style="<w:rPr><w:del/></w:rPr>")
    assert read(first, paragraph(run("due."))).text.strip() == "It is due."


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (run("250") + run("1", RAISED) + run("2", '<w:rStyle w:val="Up"/>'), "250¹²"),
        (run("250") + run("3", '<w:position w:val="6"/>'), "250³"),
        (run("250", '<w:position w:val="6"/>'), "250"),
        (
            run("art. 1") + run("o", RAISED) + run(", 2") + run("n", RAISED) + run("d", RAISED),
            "art. 1º, 2nd",
        ),
        (run("art. 1") + run("º", "<w:strike/>"), "art. 1º"),
        (run("CO") + run("2", '<w:vertAlign w:val="subscript"/>'), "CO₂"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>' + run("5"), "≥5"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>', "✓"),
        ('<w:r><w:sym w:font="Arial" w:char="00A7"/></w:r>', "§"),
        (run("5 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "5 μg"),
        (run("6") + math("f", num=1, den=4) + run("%"), "6 1/4%"),
        (math("sSup", e=10, sup=6) + run(" cells"), "10⁶ cells"),
        (math("sSup", e="x", sup="n+1"), "x^(n+1)"),
        (math("rad", deg=3, e=27), "³√27"),
        (math("d", e="a+b"), "(a+b)"),
    ],
)
def test_superscripts_symbols_and_equations(read, content, text):
    assert read(paragraph(content)).text.strip() == text


def test_a_deleted_row_is_no_part_of_its_table(read):
    def row(*texts, change=""):
        cells = "".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in texts)
        return f"<w:tr><w:trPr>{change}</w:trPr>{cells}</w:tr>"

    rows = row("Item", "2030"), row("Old", "9", change="<w:del/>"), row("Sales", "41")
    layout = read(f"<w:tbl>{''.join(rows)}</w:tbl>")
    assert layout.text.split() == ["Item", "2030", "Sales", "41"]
    assert [[cell.text for cell in own] for own in layout.grids[0].rows][1] == ["Sales", "41"]


def test_the_note_of_hidden_text_is_hidden(tmp_path):
    path = tmp_path / "a.docx"
    write_docx(path, [("Kept.", {"footnote": "One."}), ("Hidden.", {"footnote": "Two."})])
    document = docx.Document(path)
    for own in document.paragraphs[1].runs:
        own.font.hidden = True
    document.save(path)
    assert read_document(Input(path)).text.split() == ["Kept.", "One."]
