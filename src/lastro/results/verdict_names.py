"""How a repr names a verdict."""

from lastro.languages import DEFAULT_LANGUAGE, message


def verdict_in_words(verdict: str | None) -> str:
    """Its name, or `error`. `matched` comes with its meaning, since alone it reads as approval."""
    if verdict == "matched":
        return f"matched ({message(DEFAULT_LANGUAGE, 'report.matched')})"
    return verdict or "error"
