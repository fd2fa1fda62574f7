"""The page's templates, which are escaped as the report's are and use its macros."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader

from lastro.report.html import environment
from lastro.report.words import Words


def draw(template: str, words: Words, /, **values: object) -> str:
    """A template of `service/page`, filled in."""
    return _templates().get_template(template).render(words=words, say=words.say, **values)


@cache
def _templates() -> Environment:
    loaders = [PackageLoader("lastro.service", "page"), PackageLoader("lastro.report")]
    return environment().overlay(loader=ChoiceLoader(loaders))
