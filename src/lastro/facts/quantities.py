"""Read a quantity: a figure with the sign, currency, scale, unit and hedge around it."""

import re
from decimal import Decimal

from lastro.facts.damage import end_of_damage, follows_a_damaged_sign
from lastro.facts.notations import with_continuation
from lastro.facts.numerals import ONE, Numeral, read_digits, read_words
from lastro.facts.pointers import end_of_a_version, end_of_non_quantity, is_part_of_a_name
from lastro.facts.reading import QuantityReading
from lastro.facts.scan import Scan
from lastro.facts.signs import code_before, lead_at, read_lead
from lastro.facts.sums import add_a_half_after_the_unit
from lastro.facts.units import is_stressed, read_tail
from lastro.facts.vocabulary import Unit
from lastro.text.patterns import as_listed

_CENT = Decimal("0.01")
_REPETITION = re.compile(r"\s?\((?=[a-z\d])")
_NEXT_FIGURE = re.compile(r"\s{1,2}(?:(?P<conjunction>[a-z]{1,3})\s{1,2})?(?=[a-z0-9])")


def read_quantity(scan: Scan, at: int) -> QuantityReading | int:
    """The quantity whose figure starts at `at` or, if there is none, where to read on from."""
    figure = _read_figure(scan, at)
    if isinstance(figure, int):
        return figure
    numeral, lead, currency = figure
    if not currency and numeral.value <= 24 and scan.words.clock.match(scan.text, numeral.end):
        return numeral.end
    start = numeral.start
    if not lead.end() and not numeral.spelled and (code := code_before(scan, start)):
        letters, start = code
        lead = lead_at(scan, start)
        # A letter or two could be any country's sign.
        currency = Unit("money", letters) if len(letters) == 3 else None
    reading = QuantityReading(numeral, start - lead.end(), start, numeral.end, ONE, currency)
    tail = read_tail(scan, reading, numeral.end)
    damage = end_of_damage(scan, numeral.end, reading.end)
    if damage or follows_a_damaged_sign(scan, numeral.start):
        if lead.end():
            read_lead(scan, reading, lead, tail)
        reading.damaged, reading.end = True, damage or reading.end
        return reading
    if currency and currency.name == "COP" and reading.scale == ONE and numeral.value < 100:
        return numeral.end  # the climate conferences
    if reading.end == numeral.end and not currency:
        if (resume := end_of_non_quantity(scan, numeral, lead, tail)) is not None:
            return resume
    elif not currency and is_part_of_a_name(scan, reading, tail):
        return reading.end
    if lead.end():
        read_lead(scan, reading, lead, tail)
    if scan.text.startswith((" (", "("), reading.end):
        tail = _skip_repetition(scan, reading) or tail
        if damage := end_of_damage(scan, numeral.end, reading.end):
            reading.damaged, reading.end = True, damage
    _complete_by_unit(scan, reading, numeral, lead, tail, has_a_currency_sign=currency is not None)
    return reading


def _read_figure(scan: Scan, at: int) -> tuple[Numeral, re.Match[str], Unit | None] | int:
    """The figure at `at`, what stands before it, and its currency; or where to read on from."""
    text = scan.text
    if text[at].isdigit():
        if text[at - 1] == "." and (version_end := end_of_a_version(scan, at)):
            return version_end
        lead = lead_at(scan, at)
        currency = _currency(scan, lead)
        numeral = read_digits(scan, at, currency.name if currency else None)
        if isinstance(numeral, int):
            return numeral
        numeral = with_continuation(scan, numeral, currency is not None)
        if numeral.start == at:
            return numeral, lead, currency
    else:
        spelled = read_words(scan, at)
        if not spelled or f"{scan.word_before(at)} {text[at : spelled.end]}" in scan.words.units:
            return at + 1
        numeral = spelled
    lead = lead_at(scan, numeral.start)
    return numeral, lead, _currency(scan, lead)


def _complete_by_unit(
    scan: Scan,
    reading: QuantityReading,
    numeral: Numeral,
    lead: re.Match[str],
    tail: re.Match[str],
    has_a_currency_sign: bool,
) -> None:
    """Add what depends on the kind of unit: a count or a score, a half, cents, a sign, a rate."""
    words = scan.words
    if reading.unit is None:
        reading.counts = tail["next"] is not None and tail["next"] not in words.uncounted
        reading.doubtful = numeral.spelled and reading.amount() == ONE
        if _is_a_score(scan, reading):
            reading.numeral, reading.counts = numeral._replace(fraction=True), False
    elif reading.unit.kind == "number":
        add_a_half_after_the_unit(scan, reading)
    else:
        if reading.unit.kind == "money" and not has_a_currency_sign:
            _add_cents(scan, reading)
        if tail["next"] in words.lists["minus_after"]:
            reading.negative, reading.end = True, max(reading.end, tail.end("next"))
        if lead["rate"] and not reading.per:
            reading.per = words.rate_adjectives[lead["rate"][::-1]]


def _currency(scan: Scan, lead: re.Match[str]) -> Unit | None:
    written = lead["currency"]
    return scan.words.currencies[as_listed(written[::-1])] if written else None


def _is_a_score(scan: Scan, reading: QuantityReading) -> bool:
    """An accuracy of 0.913 is a share of a whole, as 91.3% is."""
    numeral = reading.numeral
    if numeral.value > 1 or numeral.step >= 1 or reading.end != numeral.end or reading.negative:
        return False
    return bool(scan.words.score.search(scan.text, max(0, reading.lead - 80), reading.lead))


def _skip_repetition(scan: Scan, reading: QuantityReading) -> re.Match[str] | None:
    """Take in a figure's repetition in brackets, and return what follows it.

    Lawyers write "10% (dez por cento)" and "5 (cinco) anos". None if there is no repetition.
    """
    opening = _REPETITION.match(scan.text, reading.end)
    if not opening or scan.text[opening.end()].isdigit() != reading.numeral.spelled:
        return None
    numeral = _read_numeral(scan, opening.end())
    if not numeral:
        return None
    repeated = QuantityReading(numeral, numeral.start, numeral.start, numeral.end)
    if not scan.text.startswith(")", repeated.end):
        read_tail(scan, repeated, repeated.end)
        _add_cents(scan, repeated)
    if not scan.text.startswith(")", repeated.end) or repeated.amount() != reading.amount():
        return None
    reading.unit = reading.unit or repeated.unit
    reading.per = reading.per or repeated.per
    reading.end = repeated.end + 1
    return read_tail(scan, reading, reading.end)


def _read_numeral(scan: Scan, at: int) -> Numeral | None:
    numeral = read_digits(scan, at) if scan.text[at].isdigit() else read_words(scan, at)
    return numeral if isinstance(numeral, Numeral) else None


def _add_cents(scan: Scan, reading: QuantityReading) -> None:
    """Add the cents that follow an amount: "dez reais e vinte centavos", "65 euros 38"."""
    gap = _NEXT_FIGURE.match(scan.text, reading.end)
    if (
        not reading.unit
        or not gap
        or gap["conjunction"] not in (None, scan.words.lists["conjunction"])
    ):
        return
    numeral = _read_numeral(scan, gap.end())
    if not numeral or numeral.value >= 100 or numeral.step != ONE or reading.unit.factor != ONE:
        return
    cents = QuantityReading(numeral, numeral.start, numeral.start, numeral.end)
    following = read_tail(scan, cents, numeral.end)["next"]
    named = cents.unit and cents.unit.kind == "money" and cents.unit.factor < ONE
    spoken = (
        not gap["conjunction"]
        and cents.end == numeral.end
        and numeral.value >= 10
        and reading.amount() < 1000
        and scan.text[reading.end - 1].isalpha()
        and (following is None or following in scan.words.function_words)
        and not scan.text.startswith(("/", ":", "-"), cents.end)
    )
    if named or spoken:
        total = reading.amount() + numeral.value * _CENT
        reading.numeral = reading.numeral._replace(value=total, step=_CENT)
        reading.scale, reading.end = ONE, cents.end


def is_a_count_of_one(scan: Scan, reading: QuantityReading) -> bool:
    """Whether a bare "one" or "uma" is plainly a number: "opened one store", "apenas um réu"."""
    lists, at = scan.words.lists, reading.numeral.start
    stands_alone = len(scan.text) < reading.end + 3 and not scan.text[:at].strip()
    if stands_alone or is_stressed(scan, at):
        return True
    before = scan.word_before(at)
    following = scan.text[reading.end : reading.end + 16].replace("-", " ").split()[:1]
    return bool(
        lists["one_is_usually_a_count"]
        and reading.counts
        and before.isalpha()
        and before not in lists["before_an_idiom_of_one"]
        and following[0].rstrip(".,") not in lists["after_an_idiom_of_one"]
    )
