"""Text above or below its line, as the readers of DOCX and HTML spell it."""

import re
from typing import Literal

from lastro.text.superscripts import lowered, raised

# `shifted` text is moved up by some distance, which makes a superscript only beside other text.
Height = Literal["line", "raised", "shifted", "lowered"]

_TAKES_AN_ORDINAL = re.compile(r"(?:\d|\b[nN])\.?\Z")


def spelled(text: str, height: Height, before: str) -> str:
    """Text at some height, as it is written after `before` on its line."""
    if height == "raised" or (height == "shifted" and before[-1:].strip()):
        return raised(text, before)
    return lowered(text) if height == "lowered" else text


def is_an_ordinal_sign(struck: str, before: str) -> bool:
    """Whether struck text is the º of 1º, which Planalto strikes to draw a bar under it."""
    return struck.strip() in ("º", "°", "ª", "ºs") and bool(_TAKES_AN_ORDINAL.search(before[-4:]))
