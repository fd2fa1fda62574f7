"""Find cases that are cited by class and number, or by a number whose shape identifies it."""

from collections.abc import Iterator
from typing import NamedTuple

from lastro.facts.references.classes import Chain, classes, read_chain, spell_chain
from lastro.facts.references.courts import court_after, court_before, states
from lastro.facts.references.numbers import (
    ANY_SHAPE,
    Number,
    class_number,
    other_number,
    read_shaped_number,
    shaped_number,
)
from lastro.facts.references.types import Case, Reference, ReferenceSpan
from lastro.facts.references.wording import (
    ACRONYM,
    INTEGER,
    NEXT_IN_LIST,
    NUMBER_SIGN,
    SPACE,
    ReferenceText,
    compiled,
    digits_of,
    looks_like_a_year,
    words,
)

# "REsp. 1", "REsp nº 1", "RR - 1", "Apelação Cível, Nº 1"
_BEFORE_NUMBER = rf"{ACRONYM}(?P<stop>\.?){SPACE}(?:[,:-]{SPACE})?(?P<sign>{NUMBER_SIGN})?(?=\d)"
# Groups that are no thousands mark a court's own older numbering: 2008.00.2.016888-0.
_LOCAL_NUMBER = r"(?=[\d./-]{12})(?!\d{1,3}(?:\.\d{3})+(?![\d]|\.\d))\d{1,10}(?:[./-]\d{1,8}){2,6}"
# English writers put commas between thousands; a scan puts a space after the dot.
_SERIAL = rf"(?:\d{{1,3}}(?:(?:,|\.\s?)\d{{3}}){{1,2}}(?!\d)|{INTEGER})(?:-\d\d?(?![\d/]\d))?"
# Spaces part the thousands too, up to the seven digits that a class's series has.
_SPACED_SERIAL = r"(?:\d(?:(?:\s?\.\s?|\s)\d{3}){2}|\d{1,3}(?:\s\.\s?| )\d{3})(?![.,/]?\d)"
# The start of a lone field, or a label.
_PROCESS = rf"\A\W*|\b(?:proc\w*\.?|autos|nup|case)[a-z\s]{{0,24}}{NUMBER_SIGN}?:?\s?"


class _Tail(NamedTuple):
    end: int
    state: str | None
    # The STF's links, which follow the number, newest first.
    links: tuple[str, ...]


def find_class_cases(text: ReferenceText) -> Iterator[ReferenceSpan]:
    """The cases that are cited by class and number: "AgInt no REsp 1.221.170/PR"."""
    opener, at = compiled(classes().first), 0
    while first := opener.search(text.text, at):
        chain, at = read_chain(text, first)
        if chain and (passage := _read_numbers(text, chain, at)):
            yield passage
            at = passage.end


def find_bare_numbers(text: ReferenceText) -> Iterator[ReferenceSpan]:
    """The cases whose number needs no label, such as a CNJ number."""
    for found in compiled(rf"(?<![\d$])(?<!\d[.,]|\$\s)(?=[\dc])(?:{ANY_SHAPE})").finditer(
        text.text
    ):
        number = shaped_number(found)
        # In prose, bare digits that fail the check are more likely an invoice's or an account's.
        if found[0].isdigit() and number.check_fails and not text.before(_PROCESS, found.start()):
            continue
        label = text.before(r"\btc[\s-]{0,2}", found.start(), 5)
        start = label.start() if label else found.start()
        tail = _read_tail(text, found.end())
        yield ReferenceSpan(
            start, tail.end, [make_case(text, start, tail.end, number, state=tail.state)]
        )


def make_case(
    text: ReferenceText,
    start: int,
    end: int,
    number: Number,
    names: tuple[str, ...] = (),
    *,
    state: str | None = None,
    court: str | None = None,
    body: str | None = None,
) -> Case:
    """The case in a span of the folded text. `names` is its chain of classes, the base last."""
    value = f"{spell_chain(names)} {number.spelling}" if names else number.spelling
    value += f"/{state}" if state else f"-{body}" if body else ""
    return Case(
        "case",
        *text.place(start, end),
        value,
        scheme=number.scheme,
        key=number.key,
        number=number.spelling.split()[-1],
        base_class=names[-1] if names else None,
        chain=names[:-1],
        state=state,
        court=court or number.court,
        body=body,
        check_fails=number.check_fails,
    )


def _read_numbers(text: ReferenceText, chain: Chain, at: int) -> ReferenceSpan | None:
    lead = text.match(_BEFORE_NUMBER, at)
    if not lead or (lead["stop"] and not chain.abbreviated):
        return None
    names = _base_last(chain.classes)
    if not (read := _read_number(text, lead.end(), names[-1])):
        return None
    number, end = read
    tail = _read_tail(text, end)
    after = court_after(text, tail.end)
    stated = court_before(text, chain.start) or (after[0] if after else None)
    if number.scheme in ("class", "other"):
        if names[-1] in words("cases")["links_only"] and len(number.spelling) < 7:
            return None
        proven = bool(tail.state or tail.links)
        if not proven and not _is_a_case_number(text, chain, lead.end(), end, lead["sign"], stated):
            return None
    elif number.scheme != "cnj":
        return None
    # The class comes before the number's own court: a TRT's number goes with the case to the TST.
    court = classes().courts.get(names[-1], stated)
    cases: list[Reference] = []
    start = chain.start
    while True:
        full = tail.links + names
        cases.append(make_case(text, start, tail.end, number, full, state=tail.state, court=court))
        if not (following := _next_in_list(text, tail.end, number, names[-1])):
            return ReferenceSpan(chain.start, tail.end, cases)
        start, number, tail = following


def _base_last(names: tuple[str, ...]) -> tuple[str, ...]:
    """The STF also writes its links between the class and the number: "RE-AgR 243157"."""
    listed = words("cases")
    suffixed = names[0] in listed["take_suffixes"] and set(names[1:]) <= set(listed["suffixes"])
    return names[::-1] if suffixed else names


def _read_number(text: ReferenceText, at: int, base: str) -> tuple[Number, int] | None:
    if shaped := read_shaped_number(text, at):
        return shaped
    if found := text.match(_LOCAL_NUMBER, at):
        return other_number(found[0]), found.end()
    found = text.match(_SPACED_SERIAL, at)
    if not found or " " not in found[0] or text.is_a_quantity(found.end()):
        found = text.match(_SERIAL, at)
    if found:
        return class_number(words("cases")["same_series"].get(base, base), found[0]), found.end()
    found = text.match(r"\d{13,20}(?!\d)", at)
    return (other_number(found[0]), found.end()) if found else None


def _is_a_case_number(
    text: ReferenceText, chain: Chain, start: int, end: int, sign: str | None, court: str | None
) -> bool:
    """With no state to prove it, rule out "MS 500", "CC 2002" and an ementa's item numbers."""
    written = text.text[start:end]
    size = len(digits_of(written))
    labelled = bool(sign) or (chain.abbreviated and not chain.doubtful)
    if text.is_a_quantity(end, labelled=labelled) or text.before("/", chain.start, 1):
        return False
    if chain.doubtful and len(chain.classes) == 1:
        if chain.classes == ("CC",) and (size < 3 or looks_like_a_year(written)):
            return False
        if text.foreign and not court:
            brazilian_sign = sign is not None and sign.strip() not in ("no", "no.", "number")
            alone = chain.start == 0 and end == len(text.text)
            long = size >= (4 if alone or chain.classes == ("ADI",) else 5) and "," not in written
            return brazilian_sign or (long and not looks_like_a_year(written))
    if sign:
        return True
    if size <= 2:
        adjoins = text.before(r"[a-z][ -]", start, 2) is not None
        return chain.abbreviated and adjoins and _is_small_series(chain)
    between = text.text[max(0, start - 3) : start]
    return "," not in between and (chain.abbreviated or not looks_like_a_year(written))


def _is_small_series(chain: Chain) -> bool:
    return not chain.doubtful or chain.classes[-1] in words("cases")["small_series"]


def _read_tail(text: ReferenceText, at: int) -> _Tail:
    known, state = classes(), None
    links: tuple[str, ...] = ()
    for _ in range(8):
        suffix = text.match(rf"\s?[/-]?\s?(?:segundos?-)?({known.suffix})", at)
        # A link that has a number or a chain of its own opens the next citation.
        if (
            suffix
            and text.written(*suffix.span(1))[0].isupper()
            and not text.match(r"[\s.-]{0,3}(?:n[oa°.]s?\s|em\s|\d{3}|\d\.\d)", suffix.end())
        ):
            links, at = (known.names[suffix[1]], *links), suffix.end()
            continue
        found = None if state else _read_state(text, at)
        if not found:
            break
        state, at = found
    return _Tail(at, state, links)


def _read_state(text: ReferenceText, at: int) -> tuple[str, int] | None:
    found = text.match(rf"\s{{0,2}}(?P<mark>[/(-]?)\s{{0,2}}(?P<state>{states().pattern})", at)
    if not found:
        return None
    written, mark, end = text.written(*found.span("state")), found["mark"], found.end()
    if mark == "(":
        if not text.text.startswith(")", end):
            return None
        end += 1
    if len(written) > 2:
        named = mark and written[0].isupper() and written.lower() != "para"
    elif mark == "/":
        named = True
    else:
        # "SE" and "AL" may be words in capitals, and "MS 123" is the next case.
        goes_on = text.match(r"\s{1,2}(?!\d{4}/)" + (r"(?:n[o°.]|\d)" if mark else r"\w"), end)
        named = written.isupper() and not (goes_on and written in words("cases")["not_only_states"])
    return (states()[found["state"]], end) if named else None


def _next_in_list(
    text: ReferenceText, at: int, last: Number, base: str
) -> tuple[int, Number, _Tail] | None:
    """The next of "REsps 1.111/SP e 2.222/RJ": it has a state, or is as long as the last."""
    joint = text.match(NEXT_IN_LIST, at)
    read = _read_number(text, joint.end(), base) if joint else None
    if not joint or not read or read[0].scheme != last.scheme:
        return None
    number, end = read
    tail = _read_tail(text, end)
    size, last_size = len(digits_of(number.spelling)), len(digits_of(last.spelling))
    alike = size >= 4 and abs(size - last_size) <= 1 and not text.is_a_quantity(end)
    if tail.state or (alike and not looks_like_a_year(text.text[joint.end() : end])):
        return joint.end(), number, tail
    return None
