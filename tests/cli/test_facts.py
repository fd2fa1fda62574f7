import json

FEE = {"kind": "money", "text": "R$ 1.500", "start": 7, "end": 15, "value": "1500", "unit": "BRL"}


def test_rows_a_document_a_folder_and_standard_input_read_alike(
    lastro_command, write_rows, tmp_path
):
    text = "Custou R$ 1.500."
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a.txt").write_text(text)
    for source in (write_rows({"text": text}), "docs/a.txt", "docs", "-"):
        assert json.loads(lastro_command("facts", source, "--json", stdin=text).stdout)[
            "facts"
        ] == [FEE]


def test_writes_a_run_and_gates(lastro_command, write_rows, tmp_path):
    done = lastro_command(
        "facts", write_rows({"text": "up 3% in Q4"}), "-o", "run", "--gate", "kinds.money>0"
    )
    assert done.returncode == 1
    assert json.loads((tmp_path / "run/summary.json").read_text())["kinds"]["percent"] == 1
    assert '<mark class="backing">3%</mark>' in (tmp_path / "run/report.html").read_text("utf-8")
