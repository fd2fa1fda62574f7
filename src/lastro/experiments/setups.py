"""The two ways to run `distract`: as the paper did, and with more languages and varied texts."""

from typing import NamedTuple

CLEAN = "clean"


class Setup(NamedTuple):
    """The defaults of a `distract` run, and what no other option sets."""

    name: str
    conditions: tuple[str, ...]
    template: str
    max_tokens: int
    # How many questions are drawn from a larger set. None takes them all.
    sample: int | None
    seed: int
    # Whether each question draws its own sentence and paragraph, in place of one fixed text.
    varies_texts: bool
    # Whether multiple choice scores the letters of choices that are shown, or their texts unseen.
    scores_letters: bool


PAPER = Setup(
    "paper",
    (CLEAN, "es", "es-long", "hi", "hi-long", "zh", "zh-long", "paragraph"),
    "distract",
    32,  # Whatever a model has written by then is scored.
    sample=500,
    seed=42,
    varies_texts=False,
    scores_letters=True,
)
VARIED = Setup(
    "varied",
    (CLEAN, "en", "es", "fr", "de", "hi", "zh", "paragraph"),
    "distract-varied",
    256,
    sample=None,
    seed=0,
    varies_texts=True,
    scores_letters=False,
)
SETUPS = {setup.name: setup for setup in (PAPER, VARIED)}
