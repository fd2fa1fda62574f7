"""Prompt templates: the built-in ones, in each language, and users' own files."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import jinja2
from jinja2.sandbox import SandboxedEnvironment

from lastro._errors import InputError
from lastro.files.inputs import Input
from lastro.languages import LANGUAGES
from lastro.models.chat import Request

_TEMPLATES = SandboxedEnvironment(
    undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_ASKED = "\0asked"


def built_in_templates() -> dict[str, str]:
    """The text of each built-in template, by a file name such as `cite-pt.txt`."""
    return {
        f"{file.name.removesuffix('.txt')}-{language}.txt": file.read_text(encoding="utf-8")
        for language in LANGUAGES
        for file in (files("lastro.languages") / language / "prompts").iterdir()
    }


@cache
def _built_in(template: str, language: str) -> jinja2.Template:
    return _TEMPLATES.from_string(built_in_templates()[f"{template}-{language}.txt"])


class Prompt:
    """`languages/*/prompts/TEMPLATE.txt`, or the user's `file` in its place."""

    def __init__(
        self, template: str, file: Path | None = None, name: str = "", **switches: object
    ) -> None:
        self.name = name or (file.stem if file else template)
        self._template, self._switches = template, switches
        self._file = Input(file) if file else None
        try:
            self._own = _TEMPLATES.from_string(self._file.text) if self._file else None
        except jinja2.TemplateSyntaxError as error:
            raise self._error("run.bad_template", error.lineno, detail=error.message) from None

    @property
    def signature(self) -> str:
        """Its name and, for a user's file, its digest."""
        return f"{self.name} sha256:{self._file.digest}" if self._file else self.name

    def render(self, language: str, **values: object) -> str:
        """The prompt as one text, for a model that is given no system prompt."""
        return self.request(language, 0, **values).in_one_turn().prompt

    def request(self, language: str, max_tokens: int, **values: object) -> Request:
        """The prompt, with what the template sets as `system` for its system prompt."""
        template = self._own or _built_in(self._template, language)
        values = self._switches | values
        try:
            rendered = template.make_module(values)
            system = str(getattr(rendered, "system", ""))
            return Request(str(rendered).strip(), max_tokens, system.strip())
        except (jinja2.TemplateError, TypeError, ValueError, ArithmeticError) as error:
            known = ", ".join(sorted(values))
            raise self._error("run.template_failed", detail=error, known=known) from None

    def require(self, variable: str, **values: object) -> None:
        """Refuse a template that leaves out what the experiment varies."""
        if _ASKED not in self.render(LANGUAGES[0], **values | {variable: _ASKED}):
            raise self._error("run.template_lacks", variable=f"{{{{ {variable} }}}}")

    def _error(self, key: str, line: int | None = None, **values: object) -> InputError:
        return InputError(key, **values).at(self._file.name if self._file else None, line)
