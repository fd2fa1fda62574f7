"""The one exception that bad input raises."""

from lastro.languages import DEFAULT_LANGUAGE, message


class SheetRow(int):
    """A row's number in a workbook. It goes wherever a line's number does, and knows its sheet."""

    sheet: str

    @classmethod
    def of(cls, sheet: str, number: int) -> "SheetRow":
        """The row of a number in a sheet."""
        row = cls(number)
        row.sheet = sheet
        return row


class InputError(ValueError):
    """Input that Lastro cannot use. `str(error)` is the place and the reason, in English."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self._values = values
        self.file: str | None = None
        self.line: int | None = None

    def at(self, file: str | None, line: int | None = None) -> "InputError":
        """The same error, placed in a file and line."""
        self.file, self.line = file, line
        return self

    def reason(self, lang: str = DEFAULT_LANGUAGE) -> str:
        """What is wrong, as a sentence."""
        values = {
            k: v.reason(lang) if isinstance(v, InputError) else v for k, v in self._values.items()
        }
        return message(lang, self.key, **values)

    def place(self, lang: str = DEFAULT_LANGUAGE) -> str:
        """The file and line in words, or nothing if they are unknown."""
        if self.line is None:
            return self.file or ""
        if isinstance(self.line, SheetRow):
            sheet = self.line.sheet
            return message(lang, "errors.at_sheet", file=self.file, sheet=sheet, line=self.line)
        key = "errors.at_line" if self.file else "errors.at_row"
        return message(lang, key, file=self.file, line=self.line)

    def explain(self, lang: str = DEFAULT_LANGUAGE) -> str:
        """The place and the reason, as the user is told them."""
        return ": ".join(filter(None, (self.place(lang), self.reason(lang))))

    def __str__(self) -> str:
        return self.explain()
