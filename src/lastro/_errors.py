"""The one exception that bad input raises."""

from lastro.languages import DEFAULT_LANGUAGE, message


class InputError(ValueError):
    """Input that Lastro cannot use. `str(error)` is the reason, in English."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self._key = key
        self._values = values
        self.file: str | None = None
        self.line: int | None = None

    def at(self, file: str | None, line: int | None = None) -> "InputError":
        self.file, self.line = file, line
        return self

    def explain(self, lang: str = DEFAULT_LANGUAGE) -> str:
        reason = message(lang, self._key, **self._values)
        if self.line is None:
            return f"{self.file}: {reason}" if self.file else reason
        place = "errors.at_line" if self.file else "errors.at_row"
        return message(lang, place, file=self.file, line=self.line, reason=reason)

    def __str__(self) -> str:
        return self.explain()
