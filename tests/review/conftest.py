import pytest

from lastro.cli.demo import EXAMPLES
from tests.review.runs import command


@pytest.fixture
def check_brief(tmp_path):
    """Checks a text against the demo's fictional decisions, always into the same folder."""
    index, brief, folder = tmp_path / "juris.db", tmp_path / "peticao.md", tmp_path / "run"
    command("index", EXAMPLES / "brief/acordaos", "-o", index)

    def check(text, *options):
        brief.write_text(text, encoding="utf-8")
        given = "--index", index, "-o", folder, "--overwrite", "--lang", "pt", *options
        done = command("check", brief, *given)
        assert done.exit_code == 0, done.output
        return folder

    return check
