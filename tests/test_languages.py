from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

from lastro import languages
from lastro.documents.decisions.sections import Section
from lastro.results.types import FINDING_KINDS

MESSAGES = sorted(p.stem for p in (Path(languages.__file__).parent / "en/messages").iterdir())


def placeholders(language, file):
    return {
        key: {name for _, name, _, _ in Formatter().parse(template) if name}
        for key, template in languages.table(language, f"messages/{file}").items()
    }


@pytest.mark.parametrize("file", MESSAGES)
def test_every_message_exists_in_every_language(file):
    assert placeholders("pt", file) == placeholders("en", file)


def test_every_finding_has_a_name():
    assert set(placeholders("en", "kinds")) == set(FINDING_KINDS)


def test_every_finding_is_explained_and_every_section_named():
    assert set(placeholders("en", "meanings")) == set(FINDING_KINDS)
    assert set(get_args(Section)) <= set(placeholders("en", "decisions"))
