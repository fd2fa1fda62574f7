"""Read which lettered choice a reply takes, as against those that it only mentions or rejects."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from string import ascii_uppercase
from typing import Literal, NamedTuple

from rapidfuzz.distance import Prefix

from lastro.grading.final_answer import marked_answer
from lastro.grading.lexicon import phrase_pattern, says, words
from lastro.grading.maths.latex import without_latex
from lastro.grading.results import Verdict
from lastro.text.abstention import read_stance
from lastro.text.folding import Folded, fold

Attitude = Literal["taken", "rejected", "mentioned"]

_LETTERS = ascii_uppercase[:10]
_OPTION = re.compile(r"(?:^|(?<=\s))[*(\[]{0,3}([A-Ja-j])(?:[)\].:]| [-–])\*{0,2}\s+", re.MULTILINE)
_LETTERS_ALONE = re.compile(r"[(\[]?[A-Ja-j][)\].]?(?:(?:, ?| and | e )[(\[]?[A-J][)\]]?){0,9}")
_LETTER = re.compile(r"(?<![\w'’/+#°$-])(?<!\w\.)[A-Za-z](?![\w'’+#-]|\.\w)")
_AFTER_A_LABEL = re.compile(r"(?:[)\].:*]{1,4}| [-–]) +")
_CLAUSE_END = re.compile(r"[!?;\n]|\.(?!\d)")
_LINK = re.compile(r"[\s*()\[\],:.\"'–-]*(?:(?:and|e|nor|nem|(?P<or>or|ou|/))\b[\s*(\[]*(?:a )?)?")
_MARKUP = " \t*_`\"'([:"
# In characters: how far a mention's clause is read, and how far back an "unlike".
_REACH, _CONTRAST = 80, 20
_MOST_MENTIONS = 200


class Options(NamedTuple):
    """A question's own words, and the text of each of its choices by letter."""

    stem: str
    texts: Mapping[str, str]


class _Mention(NamedTuple):
    """Choices named side by side: "B", "B) Copper", "A and C"."""

    letters: frozenset[str]
    start: int
    end: int
    by_letter: bool
    either: bool = False


def read_options(question: str) -> Options:
    """Return the choices that a question lists from A on: none, if it lists fewer than two."""
    marks: list[re.Match[str]] = []
    for mark in _OPTION.finditer(question):
        if mark[1] in "Aa" and len(marks) < 2:
            marks = [mark]
        elif marks and ord(mark[1]) == ord(marks[-1][1]) + 1:
            marks.append(mark)
    if len(marks) < 2:
        return Options(question, {})
    ends = [*(mark.start() for mark in marks[1:]), len(question)]
    texts = {
        mark[1].upper(): _plain(question[mark.end() : end].partition("\n")[0])
        for mark, end in zip(marks, ends, strict=True)
    }
    return Options(question[: marks[0].start()], texts)


def _plain(choice: str) -> str:
    return without_latex(choice).strip(" .,;")


def place_chosen(reply: str, choices: Sequence[str], question: str = "") -> int | None:
    """Return the place of the one choice that a reply takes, or None if it takes none or several.

    The choices were shown lettered from A on.
    """
    options = Options(question, dict(zip(ascii_uppercase, map(_plain, choices), strict=False)))
    start, end = marked_answer(reply) or (0, len(reply))
    # "C. No, only some are" gives a choice's text, and corrects nothing.
    if any(own.start < start < own.end for own in _mentions(reply, options)):
        start = 0
    answer = without_latex(reply[start:end]).strip()
    mentions = _mentions(answer, options)
    # A choice may itself read as a refusal: "I have no comment".
    opens = bool(mentions) and _opens_a_line(answer, mentions[0])
    if not mentions or (not opens and read_stance(answer).abstains):
        return None
    chosen = _chosen(answer, _attitudes(answer, mentions, options), several=False)
    if chosen is None or len(chosen.letters) > 1:
        return None
    return ascii_uppercase.index(min(chosen.letters))


def letters_of(gold: str, options: Options) -> frozenset[str]:
    """Return the choices that a gold stands for, by letter or by text: none, if it is no choice."""
    gold = without_latex(gold).strip()
    said = (letter for letter, text in options.texts.items() if text == gold.rstrip("."))
    if _LETTERS_ALONE.fullmatch(gold):
        letters = frozenset(re.findall(r"\b[A-J]\b", gold.replace(" e ", " ").upper()))
        return letters if letters <= set(options.texts or _LETTERS) else frozenset(said)
    opening = _OPTION.match(gold)
    return frozenset(opening[1].upper() if opening and options.texts else said)


def text_of_choice(gold: str, options: Options) -> str:
    """Return the text of the one choice that a gold stands for, or else the gold itself."""
    letters = letters_of(gold, options)
    return (options.texts.get(min(letters)) if len(letters) == 1 else None) or gold


def grade_choice(reply: str, aliases: Sequence[str], options: Options) -> Verdict | None:
    """Return the verdict on a reply to a multiple choice, or None if it names no choice."""
    golds = {alias: own for alias in aliases if (own := letters_of(alias, options))}
    mentions = _mentions(reply, options) if golds else []
    if not mentions or read_stance(reply).abstains:
        return None
    # With no list of choices, a letter may be a vitamin, a note or a blood group.
    is_a_choice = options.texts or any(_is_called_a_choice(reply, own) for own in mentions)
    if not is_a_choice and len({own.letters for own in mentions}) < 2:
        return None
    attitudes = _attitudes(reply, mentions, options)
    several = max(map(len, golds.values())) > 1
    chosen = _chosen(reply, attitudes, several)
    alias, span = next(iter(golds)), (mentions[0].start, mentions[-1].end)
    if chosen is None and not is_a_choice:
        return None
    if chosen is None:
        left = {
            letter
            for own, attitude in attitudes
            if attitude != "rejected"
            for letter in own.letters
        }
        refused = {
            letter
            for own, attitude in attitudes
            if attitude == "rejected"
            for letter in own.letters
        }
        if all(gold & refused or (left and not gold <= left) for gold in golds.values()):
            return Verdict("wrong", ("other_choice" if left else "denied",), alias, span)
        return Verdict("undecided", ("choice_unclear",), alias, span)
    span = chosen.start, chosen.end
    for gold, letters in golds.items():
        if chosen.letters == letters and not chosen.either:
            return Verdict("variant", ("choice",), gold, span)
    if any(chosen.letters < letters for letters in golds.values()):
        return Verdict("partial", ("part_of_set",), alias, span)
    guesses = len(chosen.letters) > 1 and not several
    return Verdict("wrong", ("several_guesses" if guesses else "other_choice",), alias, span)


def _chosen(
    reply: str, attitudes: list[tuple[_Mention, Attitude]], several: bool
) -> _Mention | None:
    taken = [own for own, attitude in attitudes if attitude == "taken"]
    if taken:
        letters = frozenset().union(*(own.letters for own in taken))
        return taken[-1]._replace(letters=letters) if several else taken[-1]
    refused = {
        letter for own, attitude in attitudes if attitude == "rejected" for letter in own.letters
    }
    left = [own for own, _ in attitudes if not own.letters & refused]
    if len({own.letters for own in left}) == 1:
        return left[0]
    # A reply that opens with a choice gives it, unless it goes down the list.
    opening = [own for own in left if _opens_a_line(reply, own) and _ends_a_clause(reply, own)]
    is_only = len({own.letters for own in opening}) == 1
    return opening[0] if is_only and opening[0] in (attitudes[0][0], attitudes[-1][0]) else None


def _opens_a_line(reply: str, mention: _Mention) -> bool:
    line = reply[max(0, mention.start - _REACH) : mention.start].rpartition("\n")[2]
    return not line.strip(_MARKUP)


def _ends_a_clause(reply: str, mention: _Mention) -> bool:
    return reply[mention.end : mention.end + _REACH].lstrip(" *)]")[:1] in ("", *".,;:\n-–(")


def _is_called_a_choice(reply: str, mention: _Mention) -> bool:
    before = fold(reply[max(0, mention.start - _REACH) : mention.start]).rstrip(_MARKUP).split()
    is_named = not words("choice_nouns").isdisjoint(before[-1:])
    return is_named or reply[mention.end : mention.end + 1] == ")"


def _mentions(reply: str, options: Options) -> list[_Mention]:
    found = sorted([*_by_text(reply, options), *_by_letter(reply, options)], key=_longest_first)
    joined: list[_Mention] = []
    for own in found[-_MOST_MENTIONS:]:
        last = joined[-1] if joined else None
        if last and own.start < last.end:
            continue
        between = reply[last.end : own.start] if last else "\n"
        link = _LINK.fullmatch(between) if "\n" not in between else None
        if last and says(
            fold(reply[max(0, last.start - _CONTRAST) : last.start]), "mentions_before"
        ):
            link = None  # "Unlike A, B is a gas."
        # "B. Copper" is one mention, but "B. Copper is a solid" may be two.
        if last and link and ("." not in between or (own.letters == last.letters)):
            either = last.either or bool(link["or"])
            joined[-1] = _Mention(last.letters | own.letters, last.start, own.end, True, either)
        else:
            joined.append(own)
    return joined


def _longest_first(mention: _Mention) -> tuple[int, int]:
    return mention.start, -mention.end


def _by_text(reply: str, options: Options) -> Iterator[_Mention]:
    folded = Folded(reply)
    # Case counts only where it alone tells two choices apart: Tt and tt.
    alike = len(set(map(fold, options.texts.values()))) < len(options.texts)
    for letter, text in options.texts.items():
        if text and not _LETTERS_ALONE.fullmatch(text):
            pattern = rf"(?<![\w/^√−-])(?<!\d[.,]){re.escape(text if alike else fold(text))}"
            for found in re.finditer(
                rf"{pattern}(?![\w/^]|[.,]\d)", reply if alike else folded.text
            ):
                span = found.span() if alike else folded.span(*found.span())
                yield _Mention(frozenset(letter), *span, by_letter=False)


def _by_letter(reply: str, options: Options) -> Iterator[_Mention]:
    for found in _LETTER.finditer(reply):
        mention = _Mention(frozenset(found[0].upper()), *found.span(), by_letter=True)
        if found[0].upper() in (options.texts or _LETTERS) and _is_a_letter(reply, mention):
            yield mention._replace(end=_end_of_its_text(reply, mention, options))


def _end_of_its_text(reply: str, letter: _Mention, options: Options) -> int:
    """Where a letter ends, with as much of its choice's text as follows, whole or cut short."""
    text = options.texts.get(min(letter.letters), "")
    if not (mark := _AFTER_A_LABEL.match(reply, letter.end)):
        return letter.end
    copied = text[: Prefix.similarity(text, reply[mark.end() : mark.end() + len(text)])]
    return mark.end() + len(copied) if len(copied.split()) > 2 else letter.end


def _is_a_letter(reply: str, mention: _Mention) -> bool:
    """Not the article "A", the pronoun "I", the conjunction "E" or the C of "vitamin C"."""
    written, after = reply[mention.start], reply[mention.end : mention.end + _REACH]
    before = reply[max(0, mention.start - _REACH) : mention.start]
    previous = fold(before).split()[-1:]
    if not words("lettered").isdisjoint(previous) and not _is_called_a_choice(reply, mention):
        return False
    goes_on = re.match(r" +[\w(]", after) is not None
    if written.islower():
        is_a_word = goes_on and written in "aeo" and not _follows_a_letter().match(fold(after))
        alone = not before.strip(_MARKUP) and not goes_on
        return alone or (_is_called_a_choice(reply, mention) and not is_a_word)
    opens = not before.strip(_MARKUP) or before.rstrip(_MARKUP.replace(":", ""))[-1:] in ".!?:\n"
    if written == "I" or (written in "AEO" and opens):
        return not goes_on or _follows_a_letter().match(fold(after)) is not None
    return True


@cache
def _follows_a_letter() -> re.Pattern[str]:
    return re.compile(rf" +{phrase_pattern('after_a_letter').pattern}")


def _attitudes(
    reply: str, mentions: list[_Mention], options: Options
) -> list[tuple[_Mention, Attitude]]:
    return [(own, _attitude(reply, mentions, n, options)) for n, own in enumerate(mentions)]


def _attitude(reply: str, mentions: list[_Mention], n: int, options: Options) -> Attitude:
    """What the words between a mention and its neighbours, within its clause, say of it."""
    own = mentions[n]
    start = max(mentions[n - 1].end if n else 0, own.start - _REACH)
    end = min(mentions[n + 1].start if n + 1 < len(mentions) else len(reply), own.end + _REACH)
    before = fold(_CLAUSE_END.split(reply[start : own.start].rstrip("\n*( "))[-1])
    if reply[start : own.start].rstrip("*( ").endswith("\n") and not before.endswith(":"):
        before = ""
    *earlier, before = phrase_pattern("turns").split(before)
    following = reply[own.end : end]
    after = fold(_CLAUSE_END.split(following.removeprefix(".") if _opens_a_line(reply, own)
                                   and following[2:3].islower() else following)[0])  # fmt: skip
    after, near = _near(after), before.rpartition(",")[2]
    asks_for_the_false = says(fold(options.stem), "asks_for_the_false")
    if after in words("yes") | words("no") and not asks_for_the_false:
        return "taken" if after in words("yes") else "rejected"
    for side in (near, after):
        verdicts = [key for key in ("wrong_words", "right_words") if says(side, key)]
        denied = says(side, "denials")
        if verdicts and not (asks_for_the_false and says(near, "choosing")):
            is_true = (verdicts[0] == "right_words") != denied
            return "taken" if is_true != bool(asks_for_the_false) else "rejected"
    if says(near, "denials", "hearsay", "mentions_before"):
        return "rejected"
    if says(after, "hearsay"):
        return "rejected"
    if says(near, "if"):
        return "mentioned"
    concludes = says(before, "consequences") and _ends_a_clause(reply, own)
    says_it_is = (earlier or says(near, "it_is")) and _ends_a_clause(reply, own)
    chooses = says(near, "choosing") or says(after, "is_it")
    return "taken" if chooses or concludes or says_it_is else "mentioned"


def _near(after: str) -> str:
    """What is said of a mention, short of the reasons for it."""
    said = after.lstrip(" *),:-").partition(",")[0]
    for key in ("reasons", "turns"):
        said = phrase_pattern(key).split(said)[0]
    return " ".join(said.split()[:6])
