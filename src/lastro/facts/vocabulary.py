"""Each language's quantity words, compiled into patterns once."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache, cached_property
from typing import Any, NamedTuple

from lastro.facts.types import Bound, FactKind, Shade
from lastro.languages import LANGUAGES, table
from lastro.text.patterns import GAP, any_of
from lastro.text.superscripts import RAISED_DIGITS

_CURRENCY_SIGNS = {
    "$": "USD", "us$": "USD", "u$": "USD", "u$s": "USD", "r$": "BRL", "c$": "CAD", "ca$": "CAD",
    "cdn$": "CAD", "a$": "AUD", "au$": "AUD", "nz$": "NZD", "hk$": "HKD", "s$": "SGD",
    "nt$": "TWD", "mex$": "MXN", "mx$": "MXN", "cr$": "Cr$", "cz$": "Cz$", "ncz$": "NCz$",
    "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW", "₽": "RUB", "₿": "BTC",
    "rmb": "CNY", "rs": "INR", "rs.": "INR", "us $": "USD", "hk $": "HKD", "r $": "BRL",
    "rm": "MYR", "rp": "IDR", "rp.": "IDR", "ksh": "KES", "₫": "VND", "₦": "NGN", "₱": "PHP",
    "฿": "THB", "₺": "TRY", "₪": "ILS", "₴": "UAH",
}  # fmt: skip
_ONLY_BEFORE = ("rs", "rs.", "rm", "rp", "rp.")
CURRENCY_CODES = (
    "aed", "aoa", "ars", "aud", "bdt", "bgn", "bhd", "brl", "btc", "cad", "chf", "clp", "cny",
    "cop", "czk", "dkk", "egp", "etb", "eur", "gbp", "ghs", "hkd", "huf", "idr", "ils", "inr",
    "isk", "jpy", "kes", "krw", "kwd", "kzt", "lkr", "mxn", "myr", "mzn", "ngn", "nok", "npr",
    "nzd", "omr", "pkr", "pln", "pyg", "qar", "rub", "sek", "sgd", "thb", "twd", "tzs", "uah",
    "ugx", "usd", "uyu", "vnd", "xaf", "xof", "zar", "zmw",
)  # fmt: skip
# Codes that are rare, or words too. They count in capitals, before what is plainly a sum.
DOUBTFUL_CODES = (
    "afn", "azn", "bob", "bwp", "byn", "crc", "dop", "dzd", "gel", "gtq", "hnl", "iqd", "irr",
    "jmd", "jod", "khr", "lbp", "mad", "mmk", "mnt", "mur", "mwk", "nad", "pen", "php", "ron",
    "rsd", "rwf", "sar", "tnd", "try", "ttd", "uzs", "ves",
)  # fmt: skip
# The lists of [bounds] that are not named for a bound.
_SHADED: dict[str, tuple[Bound | None, Shade | None]] = {
    "just_under": ("about", "just_under"),
    "just_over": ("about", "just_over"),
    "exact": (None, "exact"),
    "reached": (None, "reached"),
    "none": (None, None),
}
_HUNDREDTH = Decimal("0.01")
_WORD_END = r"(?:(?<![a-z])|(?![a-z]))"


class Unit(NamedTuple):
    """A unit. `factor` converts what is written into it: 0.01 for cents and basis points."""

    kind: FactKind
    name: str
    factor: Decimal = Decimal(1)


PERCENT = Unit("percent", "%")
POINTS = Unit("percent", "pp")


def _backwards(phrases: Iterable[str]) -> str:
    return f"{any_of(phrase[::-1] for phrase in phrases)}{_WORD_END}"


class Vocabulary:
    """The words and patterns by which one language's quantities are read.

    Spelled-out numbers come from that language. Units, scales and hedges come from all of them, its
    own first, since "R$ 2 bilhões" turns up in English sentences too.
    """

    def __init__(self, language: str) -> None:
        lists = table(language, "quantities")
        self._tables = [table(other, "quantities") for other in LANGUAGES if other != language]
        self._tables.append(lists)
        # The language's own table of `quantities.toml`.
        self.lists = lists
        self.numbers: dict[str, int] = lists["numbers"]
        self.long_scales: dict[str, int] = lists["scales"]
        self.scales = {
            word: Decimal(size)
            for words in self._tables
            for word, size in (words["scales"] | words["short_scales"]).items()
        }
        self.currencies = {sign: Unit("money", code) for sign, code in _CURRENCY_SIGNS.items()} | {
            c + sign: Unit("money", c.upper()) for c in CURRENCY_CODES for sign in ("", "$", " $")
        }
        self.units = {w: unit for w, unit in self._units().items() if w not in lists["not_units"]}
        self.loose_points = frozenset(self._named("percentages", only="points"))
        self.rates = {
            f"{per}{word}": name for per in self._all("per") for word, name in self._per().items()
        } | self._named("rates")
        self.rate_adjectives = self._named("rate_adjectives")
        self.bounds: dict[str, tuple[Bound | None, Shade | None]] = {
            phrase: _SHADED.get(bound, (bound, None))
            for phrase, bound in (self._named("bounds") | self._named("bounds_after")).items()
        }
        self.plural_labels = frozenset(self._all("plural_labels"))
        self.labels = frozenset(self._all("labels")) | self.plural_labels
        self.function_words = frozenset(table(language, "words")["function_words"])
        self.uncounted = self.function_words | frozenset(lists["amount_nouns"])
        self.count_nouns = frozenset(self._all("count_nouns"))
        self._filler = rf",? {any_of(lists['fillers'])}\b,?"
        self.lead = re.compile(self._lead())
        self.tail = re.compile(self._tail())
        registers = any_of(self._all("registers"))
        self.register = re.compile(rf"\b{registers}(?:\s?[/\s-]\s?[a-z]{{2}})?[\s:-]{{1,3}}\Z")
        joiner = rf"\s?[,/-]\s?|,?\s{any_of(lists['range_words'] + lists['list_words'])}\s"
        self.pointer_list = re.compile(rf"(?:(?:{joiner})\d+(?:\.\d+)*(?![\d%:]|,\d))*")
        # The first hour of "9 to 11 am" is a time too.
        until = rf"(?:(?:\s?-\s?|\s{any_of(lists['range_words'])}\s)\d\d?(?::\d\d)?)?"
        self.clock = re.compile(rf"{until}(?:h\d\d|\s?{any_of(lists['clock'])})(?![a-z])")
        self.link = re.compile(
            rf"(?:{self._filler})?[\s-]{{0,3}}(?:-|(?P<range>{any_of(lists['range_words'])})"
            rf"|(?P<list>{any_of(lists['list_words'])}))(?:{self._filler})?(?:-|\s{{0,3}})"
        )

    # Few figures call for these, so each is compiled on first use.

    @cached_property
    def plain_sum(self) -> re.Pattern[str]:
        """A figure with a scale or with thousands, which is no model's or version's number."""
        scale = any_of(word for word in self.scales if len(word) > 1)
        return re.compile(
            rf"(?!(?:19|20)\d\d\b)\d[\d.,]{{0,20}}+\s?{scale}\b|\d{{1,3}}(?:[.,]\d{{3}})+(?!\d)"
        )

    @cached_property
    def score(self) -> re.Pattern[str]:
        """What stands before a score from 0 to 1: its name, and later a word that gives it."""
        name = rf"\b{any_of(self._all('scores'))}\b"
        gives = rf"(?:[=:|]|\b{any_of(self._all('before_a_score'))})"
        return re.compile(rf"{name}(?:(?:(?!\.\s).)*{gives})?\s*\Z", re.DOTALL)

    @cached_property
    def denial(self) -> re.Pattern[str]:
        """The pattern, on reversed text, of a negation before a bound: "did not" exceed."""
        return re.compile(
            rf"(?:\s{{1,3}}{_backwards(self.lists['inside_a_denial'])}){{0,3}}"
            rf"\s{{1,3}}{_backwards(self.lists['denials'])}"
        )

    @cached_property
    def and_a_half(self) -> re.Pattern[str]:
        """The pattern of "and a half" after a unit."""
        halved = any_of([*self.long_scales, *self.units, *self.lists["not_after_a_part"]])
        return re.compile(rf"{GAP}{any_of(self.lists['and_a_half'])}\b(?!{GAP}{halved}\b)")

    def _all(self, key: str) -> list[str]:
        return [phrase for words in self._tables for phrase in words[key]]

    def _named(self, key: str, only: str | None = None) -> dict[str, Any]:
        return {
            phrase: name
            for words in self._tables
            for name, phrases in words[key].items()
            for phrase in phrases
            if only in (None, name)
        }

    def _per(self) -> dict[str, str]:
        """The measures that a rate may have. People say "per foot" for "per square foot"."""
        return {
            w: name for w, name in self._named("measures").items() if name not in ("x", "ft", "m")
        }

    def _units(self) -> dict[str, Unit]:
        percentages = {
            "%": PERCENT,
            "pp": POINTS,
            "points": POINTS,
            "bps": Unit("percent", "pp", _HUNDREDTH),
        }
        plain = self._named("durations") | self._named("measures")
        return {
            "%": PERCENT,
            **{sign: unit for sign, unit in self.currencies.items() if sign not in _ONLY_BEFORE},
            **{word: percentages[name] for word, name in self._named("percentages").items()},
            **{word: Unit("money", code) for word, code in self._named("currencies").items()},
            **{w: Unit("money", code, _HUNDREDTH) for w, code in self._named("cents").items()},
            **{word: Unit("number", name) for word, name in plain.items()},
        }

    def _lead(self) -> str:
        """What may stand before a figure. It is matched on reversed text, so it reads backwards."""
        nouns = self.lists["nouns_after_an_adjective"]
        return (
            r"(?P<inner>[-(])?"
            rf"(?:\s{{0,2}}(?P<currency>{_backwards(self.currencies)})\$?)?"
            r"(?P<outer>[-(+])?"
            rf"(?:\s{{0,3}}(?:(?P<bound>{_backwards(self._named('bounds'))})"
            rf"|(?P<minus>{_backwards(self.lists['minus'])})"
            rf"|(?P<label>{_backwards(self.labels)})))?"
            # "Juros anuais de", "a monthly fee of"
            rf"(?:(?=\s{_backwards(self.lists['before_a_rate'])}(?:\s[a-z]++){{0,{nouns}}}?"
            rf"\s(?P<rate>{_backwards(self.rate_adjectives)}))|)"
        )

    def _tail(self) -> str:
        """What may follow a figure."""
        scale = any_of(self.scales)
        long_scale = any_of(w for words in self._tables for w in words["scales"])
        half = any_of(self.lists["and_a_half"])
        per = f"{any_of(self._all('per'))}{any_of(self._per())}|{any_of(self._named('rates'))}"
        # A sign before a figure belongs to that figure: "10 $30".
        unit = rf"(?P<unit>{any_of(self.units)}){_WORD_END}(?<![$€£¥](?=\d))(?<!x(?=\d))"
        return (
            # A note's mark may stand between a figure and its scale.
            rf"(?:[{RAISED_DIGITS}]{{1,3}}(?=\s?[a-z%]))?(?P<close>\))?"
            rf"(?:{self._filler})?"
            # A short scale is not the start of "bi-weekly" or "T-shirts".
            rf"(?:(?:\s{{0,3}}|-(?=[a-z]{{3}}))(?P<scale>{scale})(?![a-z0-9&])"
            r"(?!(?<![a-z]{2})[²³]|(?<=cr)\$)"
            r"(?!(?<=\s[a-z])-[a-z]|(?<=\sbi)-[a-z]|(?<=\stri)-[a-z])"
            rf"(?:{GAP}(?P<second_scale>{long_scale})\b)?(?P<scale_close>\))?)?"
            rf"(?:{GAP}(?P<half>{half})(?! an? )(?:{GAP}(?P<half_scale>{long_scale}))?\b)?"
            rf"(?:(?:{self._filler})?[\s-]{{0,4}}(?:(?P<of>{any_of(self._all('of'))})\s{{1,3}})?{unit})?"
            rf"(?:\s{{0,3}}(?P<per>{per}){_WORD_END}"
            rf"(?!{GAP}{any_of(self._all('not_a_rate'))}\b))?"
            rf"(?=(?:\s?(?P<bound>{any_of(self._named('bounds_after'))}){_WORD_END}(?!\s?[\d$]))?"
            r"(?:[\s-]{1,3}(?P<next>[a-z]+))?)"
        )


@cache
def vocabulary(language: str) -> Vocabulary:
    """A language's vocabulary, built once."""
    return Vocabulary(language)
