"""What OCR may have misread in a brief or a source accuses nobody."""

import json

import pytest

from tests.fictional import OFFICIAL, TERM
from tests.pdf_pages import image, lines, scan_of, write


def write_scan(path, prose):
    """A scan whose OCR layer has these words."""
    sheet = scan_of(path, lines(prose))
    write(path, [[image(), *lines(prose, before="3 Tr")]], images=[sheet])


def kinds(done):
    return [finding["kind"] for finding in json.loads(done.stdout)["findings"]]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (("", ""), []),
        (("pedido", "pedidc"), ["unconfirmed"]),
        (("pedido", "direito"), ["quote_altered"]),
        (("Fulana Exemplar", "Fulana Exernplor"), ["unconfirmed"]),
        (("Fulana Exemplar", "Beltrano Modelo"), ["wrong_metadata"]),
        (("14/3/2029", "14/3/2028"), ["unconfirmed"]),
        (("14/3/2029", "25/1/2017"), ["wrong_metadata"]),
    ],
)
def test_a_scanned_brief(lastro_command, fictional_index, tmp_path, change, expected):
    write_scan(tmp_path / "a.pdf", f"Decidiu o STJ: “{TERM}” {OFFICIAL}".replace(*change, 1))
    assert kinds(lastro_command("check", "a.pdf", "--index", fictional_index, "--json")) == expected


@pytest.mark.parametrize(
    ("figure", "expected"), [("438", []), ("488", ["unconfirmed"]), ("720", ["wrong_value"])]
)
def test_a_scanned_source(lastro_command, write_rows, tmp_path, figure, expected):
    (tmp_path / "files").mkdir()
    write_scan(tmp_path / "files/a.pdf", "Revenue was $438 million in the third quarter.")
    rows = write_rows({"source": "a.pdf", "claim": f"Revenue was ${figure} million."})
    assert kinds(lastro_command("check", rows, "--sources", "files", "--json")) == expected
