"""Labels, names and ids as people type them and as spreadsheets save them."""

import re

from lastro.files.fields import as_text
from lastro.files.labels.history import person

# How R, pandas, Excel and SPSS write an empty cell. Case matters: "n/a" may well be a label.
MARKS_OF_NOTHING = frozenset({"NA", "<NA>", "NaN", "nan", "null", "NULL", "#N/A", "#N/D", ".", "*"})
_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]0{1,2}")


def written(value: object, field: str) -> str:
    """A cell as text. A column with gaps is saved with 7.0 for 7."""
    if value is None or value != value:
        return ""
    if not isinstance(value, str):
        value = str(value).lower() if isinstance(value, bool) else as_text(value, field)
    text = " ".join(value.split())
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else text


class Spellings(dict[str, str]):
    """Gives the first spelling of all that differ only in case, accents or a full stop."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def __missing__(self, text: str) -> str:
        self[text] = self._first.setdefault(person(text).removesuffix("."), text)
        return self[text]
