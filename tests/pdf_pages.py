"""PDFs written by hand, where each word's place and the order of drawing are the test's own."""

import textwrap
import zlib

import pypdfium2

from lastro.files.documents import read_document
from lastro.files.inputs import Input

WIDTH, HEIGHT = 595, 842


def text(x, y, words, size=11, before="", matrix="1 0 0 1"):
    """The operators that draw some words. `before` may set their colour or their mode."""
    spelled = words.encode("cp1252").hex()
    return f"q BT {before} /F {size} Tf {matrix} {x} {y} Tm <{spelled}> Tj ET Q\n"


def lines(prose, x=72, y=740, width=80, step=14, **style):
    """A paragraph, as the operators of each line."""
    wrapped = textwrap.wrap(prose, width)
    return [text(x, y - step * at, line, **style) for at, line in enumerate(wrapped)]


def write(path, pages, entries="", catalog="", objects=(), images=()):
    """`entries` go in each page's dictionary. `objects` count from 4, and `images` from 0."""
    body = ["", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"]
    body += objects
    names = ""
    for at, (width, height, pixels) in enumerate(images):
        data = zlib.compress(pixels).hex() + ">"
        body.append(
            f"<</Subtype/Image/Width {width}/Height {height}/ColorSpace/DeviceGray"
            f"/BitsPerComponent 8/Filter[/ASCIIHexDecode/FlateDecode]/Length {len(data)}>>"
            f"stream\n{data}\nendstream"
        )
        names += f"/I{at} {len(body)} 0 R"
    kids = []
    for page in map("".join, pages):
        body.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
        body.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {WIDTH} {HEIGHT}]/Contents {len(body)} 0 R"
            f"/Resources<</Font<</F 3 0 R>>/XObject<<{names}>>>>{entries}>>"
        )
        kids.append(f"{len(body)} 0 R")
    body[0] = f"<</Type/Catalog/Pages 2 0 R{catalog}>>"
    body[1] = f"<</Type/Pages/Kids[{' '.join(kids)}]/Count {len(kids)}>>"
    file, table = "%PDF-1.7\n", "0000000000 65535 f \n"
    for number, own in enumerate(body, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{own}\nendobj\n"
    size = len(body) + 1
    file += (
        f"xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF"
    )
    path.write_text(file, "ascii")
    return path


def scan_of(path, page, matrix="1 0 0 1 0 0"):
    """A page's picture, for `images`."""
    with pypdfium2.PdfDocument(write(path, [[f"{matrix} cm\n", *page]])) as pdf:
        bitmap = pdf[0].render(2, grayscale=True)
        return bitmap.stride, bitmap.height, bytes(bitmap.buffer)


def image(number=0, box=(0, 0, WIDTH, HEIGHT)):
    """The operators that draw an image, by default over the whole page."""
    x, y, width, height = box
    return f"q {width} 0 0 {height} {x} {y} cm /I{number} Do Q\n"


def read(path):
    return read_document(Input(path))


def flat(path):
    """A file's text on one line."""
    return " ".join(read(path).text.split())
