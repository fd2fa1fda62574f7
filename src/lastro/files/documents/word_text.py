"""The text that Word shows once tracked changes are accepted, less what is hidden or struck."""

from collections.abc import Iterator
from typing import Any

from docx.oxml.ns import qn

from lastro.files.documents.equations import read_omml
from lastro.files.documents.heights import Height, is_an_ordinal_sign, spelled
from lastro.files.documents.symbol_fonts import as_drawn
from lastro.files.documents.word_styles import DocxStyles, RunFormat, W, is_on
from lastro.text.folding import encodable

NOTE_MARKS = {f"{W}footnoteReference": "footnote", f"{W}endnoteReference": "endnote"}
_CHARACTERS = {
    f"{W}tab": "\t",
    f"{W}ptab": "\t",
    f"{W}br": "\n",
    f"{W}cr": "\n",
    f"{W}noBreakHyphen": "-",
}
_TEXTS = (f"{W}t", qn("m:t"))
_EQUATIONS = (qn("m:oMath"), qn("m:oMathPara"))
_DRAWINGS = (f"{W}drawing", f"{W}pict", f"{W}object")
_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_REMOVED = (f"{W}del", f"{W}moveFrom")
_PASSED_OVER = frozenset((*_REMOVED, f"{W}pPr", f"{W}rPr", f"{W}sdtPr", f"{W}rt"))


def shown_within(element: Any, *tags: str) -> Iterator[Any]:
    """The outermost elements with these tags that can be seen, through whatever wraps them."""
    for child in element:
        if child.tag in _PASSED_OVER or _is_left_out(child):
            continue
        if child.tag in tags:
            yield child
        elif child.tag == _ALTERNATIVES:
            # The same text box is there twice, for newer programs and for older ones.
            with_text = (choice for choice in child if next(choice.iter(*_TEXTS), None) is not None)
            yield from shown_within(next(with_text, ()), *tags)
        else:
            yield from shown_within(child, *tags)


def _is_left_out(element: Any) -> bool:
    """A row or a cell that was deleted, or a shape that is hidden."""
    if element.tag == f"{W}tr":
        return any(is_on(element.find(f"{W}trPr/{W}{name}")) for name in ("del", "hidden"))
    if element.tag == f"{W}tc":
        return element.find(f"{W}tcPr/{W}cellDel") is not None
    if element.tag in (qn("wp:anchor"), qn("wp:inline")):
        return any(
            doc_pr.get("hidden") in ("1", "true") for doc_pr in element.findall(qn("wp:docPr"))
        )
    return "visibility:hidden" in (element.get("style") or "")


class DocxTextWriter:
    """Writes paragraphs one after another, and notes where each stands, and each note's mark."""

    def __init__(self, document: Any) -> None:
        self._styles = DocxStyles(document.styles.element)
        self._is_on_white = document.element.find(f"{W}background") is None
        self._parts: list[str] = []
        self._length = 0
        self._before = ""
        # Word cuts a superscript into runs at will, and it is spelled whole.
        self._script_parts: list[str] = []
        self._height: Height = "line"
        # For each open field, whether its code is still being read, and not yet its result.
        self._fields: list[bool] = []
        self.spans: dict[Any, tuple[int, int]] = {}
        self.anchors: dict[tuple[str, str], int] = {}

    @property
    def text(self) -> str:
        """All that was written."""
        return "".join(self._parts)

    def write(self, container: Any) -> tuple[int, int]:
        """Write the paragraphs of a body, a note or a text box, and give their span."""
        start = end = self._length
        for paragraph in shown_within(container, f"{W}p"):
            boxes = self._write_paragraph(paragraph)
            end = self.spans[paragraph][1]
            for box in boxes:
                end = self.write(box)[1]
        return start, end

    def _write_paragraph(self, paragraph: Any) -> list[Any]:
        """Write a paragraph, and return its text boxes, which follow it."""
        self._before, self._fields = "", []
        start = self._length
        inherited = self._styles.of_a_paragraph(paragraph)
        boxes: list[Any] = []
        for run in shown_within(paragraph, f"{W}r", *_EQUATIONS):
            if run.tag in _EQUATIONS:
                self._add_equation(run, inherited)
            else:
                boxes += self._add_run(run, self._styles.look(run, inherited))
        self._flush_script()
        self.spans[paragraph] = start, self._length
        # With its mark gone, a paragraph runs on into the next.
        mark = paragraph.find(f"{W}pPr/{W}rPr")
        runs_on = mark is not None and any(
            is_on(mark.find(tag)) for tag in (*_REMOVED, f"{W}vanish")
        )
        is_followed = getattr(paragraph.getnext(), "tag", None) == f"{W}p"
        self._put(" " * (self._length > start) if runs_on and is_followed and not boxes else "\n\n")
        return boxes

    def _add_run(self, run: Any, look: RunFormat) -> list[Any]:
        boxes: list[Any] = []
        tags = (*_TEXTS, *_CHARACTERS, *NOTE_MARKS, *_DRAWINGS, f"{W}sym", f"{W}fldChar")
        for child in shown_within(run, *tags):
            if child.tag == f"{W}fldChar":
                self._follow_field(child.get(f"{W}fldCharType"))
            elif look.is_hidden or any(self._fields):
                continue
            elif child.tag in _DRAWINGS:
                boxes += shown_within(child, f"{W}txbxContent")
            elif child.tag in NOTE_MARKS and not look.is_struck:
                self._flush_script()
                self.anchors[NOTE_MARKS[child.tag], child.get(f"{W}id")] = self._length
            elif text := _text_of(child, look.font):
                self._add(text, look, run)
        return boxes

    def _follow_field(self, kind: str) -> None:
        if kind == "begin":
            self._fields.append(True)
        elif self._fields:
            self._fields[-1:] = [False] if kind == "separate" else []

    def _add(self, text: str, look: RunFormat, run: Any) -> None:
        if look.is_struck and not is_an_ordinal_sign(text, self._before):
            # Its spaces still part the words around it.
            is_needed = text != text.strip() and self._before[-1:].strip()
            self._add_at("line", " " if is_needed else "")
        elif look.is_white and self._is_on_the_bare_page(run):
            self._add_at("line", " ")
        else:
            self._add_at(look.height, text)

    def _is_on_the_bare_page(self, run: Any) -> bool:
        framed = run.iterancestors(f"{W}tc", f"{W}txbxContent")
        return self._is_on_white and next(framed, None) is None

    def _add_equation(self, equation: Any, inherited: dict[str, str]) -> None:
        runs = {}
        for run in shown_within(equation, qn("m:r"), f"{W}r"):
            look = self._styles.look(run, inherited)
            if not (look.is_hidden or look.is_struck):
                runs[run] = "".join(_text_of(child, "") for child in shown_within(run, *_TEXTS))
        text = read_omml(equation, runs)
        self._flush_script()
        glues = self._before[-1:].isdigit() and text[:1].isdigit()
        self._put(" " * glues + text)

    def _add_at(self, height: Height, text: str) -> None:
        if text and height != self._height:
            self._flush_script()
            self._height = height
        if height == "line":
            self._put(text)
        else:
            self._script_parts.append(text)

    def _flush_script(self) -> None:
        if self._script_parts:
            self._put(spelled("".join(self._script_parts), self._height, self._before))
            self._script_parts = []

    def _put(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)
        self._before = (self._before + text)[-16:]


def _text_of(element: Any, font: str) -> str:
    if element.tag == f"{W}sym":
        code, font = int(element.get(f"{W}char", "20")[-4:], 16), element.get(f"{W}font", font)
        drawn = as_drawn(chr(code), font)
        # An ordinary font's characters may be moved to the private use area too.
        return chr(code & 0xFF) if "\uf020" <= drawn <= "\uf0ff" else encodable(drawn)
    if element.tag in _TEXTS:
        return as_drawn(element.text or "", font)
    return _CHARACTERS.get(element.tag, "")
