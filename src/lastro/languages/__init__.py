"""Words and messages, as data: one folder a language.

Tables of words are written folded (lower case, no accents), as they are matched on folded text.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent

DEFAULT_LANGUAGE = "en"
LANGUAGES = tuple(sorted(path.parent.name for path in _FOLDER.glob("*/words.toml")))


@cache
def table(language: str, name: str) -> dict[str, Any]:
    """The contents of one of a language's TOML files."""
    return tomllib.loads((_FOLDER / language / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def words_of_all_languages(name: str, key: str) -> frozenset[str]:
    """One list of a TOML file, joined over all languages."""
    return frozenset(word for language in LANGUAGES for word in table(language, name)[key])


def message(language: str, key: str, /, **values: object) -> str:
    """Fill in a message. The key `findings.uncited` is `uncited` in `messages/findings.toml`."""
    file, _, name = key.partition(".")
    template: str = table(language, f"messages/{file}")[name]
    return template.format(**values)
