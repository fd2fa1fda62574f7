"""An HTML table inside a text keeps its offsets. The figures are fictional."""

import pytest

import lastro

ROWS = (
    '<tr><th rowspan="2">(in millions)</th><th colspan="4">Year</th></tr>'
    "<tr><th colspan=2>2031</th><th colspan=2>2030</th></tr>"
    "<tr><td><b>R&amp;D</b> expense<sup>(1)</sup></td><td>$</td><td> <p>310</p></td>"
    "<td>$</td><td>&nbsp;240</td></tr>"
    "<tr><td>Selling expense</td><td></td><td>205</td><td></td><td>190</td></tr>"
)
CONTEXTS = {
    "alone": f"<table>{ROWS}</table>",
    "in Markdown": "# Costs\n\n<TABLE border=1>\n" + ROWS.replace("<tr>", "\n<tr>") + "</TABLE>",
    "with its ends cut off": ROWS,
    "with no closing tags": f"<table>{ROWS.replace('</td>', '').replace('</tr>', '')}</table>",
}


@pytest.mark.parametrize("context", CONTEXTS.values(), ids=CONTEXTS)
def test_a_cell_is_read_with_its_labels_where_it_stands(context):
    assert lastro.check_answer("R&D expense was $310 million in 2031.", context).passed
    [claim] = lastro.check_answer("R&D expense was $240 million in 2031.", context).claims
    [fault] = claim.faults
    assert fault.kind == "wrong_period"
    assert context[fault.evidence.start : fault.evidence.end] == fault.evidence.text
    assert "310" in fault.evidence.text
