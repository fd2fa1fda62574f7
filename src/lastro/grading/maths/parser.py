"""Find the expressions in a text. Where notation gives way to prose, the expression ends."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lastro.grading.maths.expressions import RELATIONS, MathExpression, number
from lastro.grading.maths.lexer import MathToken, lexemes
from lastro.languages import words_of_all_languages

# An expression past either limit is "unread": equal to its own text, and comparable to no other.
MOST_LEXEMES = 200
DEEPEST = 20

# Digits with only dashes between them are a range, a score or a code: 1939-1945, 3-1, B-52.
_NOTATION = re.compile(
    r"[\^=<>≤≥≠√π∞∪∈±×·÷∅\\⁰¹²³⁴-⁹¼-¾⅓-⅞⁄]|\d[eE][-+−]?\d|\d!|\b(?:sqrt|pi)\b|[\w)] ?[+*] ?[\w(]"
    r"|[(\[{\]][^()\[\]{}]{1,80}[,;].{1,80}[)\]}\[]|[\d)]/[\d(]|\d ?\(|\) ?\(|\{-?\d|\|"
    r"|(?<![a-zA-Z])(?:[a-z] ?[-−/] ?(?:\d|[a-z](?![a-zA-Z]))|(?:sin|sen|cos|tan|tg|ln|log)\b)"
    r"|(?:[-−/] ?\d*[a-z]|\d[xyzinabt]{1,3})(?![a-zA-Z])"
)
_FRACTION = re.compile(r"([1-9]\d*)/([1-9]\d*)")
_END = MathToken("word", "", -1, -1)


class ExpressionSpan(NamedTuple):
    """An expression and its span."""

    expression: MathExpression
    start: int
    end: int


class _NoOperand(Exception):
    pass


class _TooLarge(Exception):
    pass


def find_expressions(text: str, language: str) -> Iterator[ExpressionSpan]:
    """Yield each expression that is more than a plain number or a letter, in order."""
    if not _NOTATION.search(text):
        return
    own = list(lexemes(text, language))
    at = 0
    while at < len(own):
        parser = _Parser(own, at)
        try:
            expression = parser.optional(parser.relation)
        except _TooLarge:
            last = next((n for n in range(at, len(own)) if _is_prose(own[n])), len(own)) - 1
            last -= own[last].text in (".", ",", ";")
            unread = MathExpression(
                "unread", text="".join(each.text for each in own[at : last + 1])
            )
            yield ExpressionSpan(unread, own[at].start, own[max(at, last)].end)
            at = max(at, last) + 1
            continue
        if expression:
            start, end = own[at].start, own[parser.at - 1].end
            if _is_notation(expression, text, start, end):
                yield ExpressionSpan(expression, start, end)
        at = max(parser.at, at + 1)


def _is_prose(lexeme: MathToken) -> bool:
    return lexeme.kind == "word" or lexeme.text == "\n"


def _is_notation(expression: MathExpression, text: str, start: int, end: int) -> bool:
    written = text[start:end]
    if expression.operator in ("number", "symbol", "-") and not expression.operands:
        return "e" in expression.text[1:].lower() or expression.text in ("π", "∞")
    if text[start - 1 : start].isalnum() or text[end : end + 1].isalnum():
        return False
    if re.fullmatch(r"[\d./ -]+", written):
        # One fraction, and not a date or the number of a case.
        fraction = _FRACTION.search(written)
        return written.count("/") == 1 and fraction is not None and "." not in written
    return _NOTATION.search(written) is not None


class _Parser:
    """Recursive descent. A method that finds no operand raises, and `optional` steps back."""

    def __init__(self, own: list[MathToken], at: int) -> None:
        self._lexemes, self._first, self.at, self._depth = own, at, at, 0
        self._steps = 0

    def optional(self, read: Callable[[], MathExpression], skip: int = 0) -> MathExpression | None:
        """Return what `read` reads after `skip` lexemes, or else None, with none consumed."""
        at, depth = self.at, self._depth
        self.at += skip
        try:
            return read()
        except _NoOperand:
            self.at, self._depth = at, depth
            return None

    def _peek(self, ahead: int = 0) -> MathToken:
        at = self.at + ahead
        return self._lexemes[at] if 0 <= at < len(self._lexemes) else _END

    def _touches(self, ahead: int = 0) -> bool:
        return 0 <= self._peek(ahead).start <= self._peek(ahead - 1).end

    def relation(self) -> MathExpression:
        """Return a sum, or a chain of them: `text` has the signs of 0 < x ≤ 1."""
        sides, signs = [self._union()], ""
        while (sign := self._peek().text) in RELATIONS and (side := self.optional(self._union, 1)):
            sides.append(side)
            signs += sign
        return MathExpression("relation", tuple(sides), signs) if signs else sides[0]

    def _union(self) -> MathExpression:
        parts = [self._sum()]
        while self._peek().text == "∪" and (part := self.optional(self._sum, 1)):
            parts.append(part)
        return MathExpression("∪", tuple(parts)) if parts[1:] else parts[0]

    def _sum(self) -> MathExpression:
        terms = [self._product()]
        while self._peek().text in ("+", "-", "±") and (term := self.optional(self._product)):
            terms.append(term)
        return MathExpression("+", tuple(terms)) if terms[1:] else terms[0]

    def _product(self) -> MathExpression:
        left = self._signed(self._mixed_number)
        while True:
            sign = self._peek().text
            # "3 x 4", but not "3x4y".
            by = sign == "x" and self._peek(-1).kind == self._peek(1).kind == "number"
            if sign in ("*", "/") or (by and self._touches() == self._touches(1)):
                right = self.optional(lambda: self._signed(self._power), 1)
            else:
                right = self.optional(self._power) if self._is_a_factor() else None
            if right is None:
                return left
            left = MathExpression("/" if sign == "/" else "*", (left, right))

    def _is_a_factor(self) -> bool:
        """Whether the next lexeme multiplies the last with no sign: "2 π", but not "2 or"."""
        following, last = self._peek(), self._peek(-1)
        if following.kind == "number":
            return self._touches() and last.text == ")"
        if following.text == "(":
            return self._touches() or last.text == ")" == self._peek(4).text
        if following.kind != "letters" or self._touches():
            return following.kind in ("letters", "function", "unread")
        goes_on = self._peek(1).text in ("^", "+", "-", ")", *RELATIONS)
        is_a_word = following.text.lower() in words_of_all_languages("words", "function_words")
        if len(following.text) > 1 or (is_a_word and following.text != "i" and not goes_on):
            return False
        # "5 m" and "5 m^2" have a unit.
        return following.text in "xyzπθi" or (goes_on and following.text not in "me")

    def _signed(self, read: Callable[[], MathExpression]) -> MathExpression:
        sign = self._peek().text
        if sign not in ("+", "-", "±"):
            return read()
        if self.at == self._first and sign != "±" and not self._touches(1):
            raise _NoOperand  # a bullet or a dash
        self.at += 1
        operand = self._nested(lambda: self._signed(read))
        return operand if sign == "+" else MathExpression(sign, (operand,))

    def _mixed_number(self) -> MathExpression:
        link = int(self._peek(1).text in ("and", "e"))
        whole, above, bar, below = (self._peek(n) for n in (0, link + 1, link + 2, link + 3))
        if bar.text == "/" and all(own.text.isdecimal() for own in (whole, above, below)):
            proper = (len(above.text), above.text) < (len(below.text), below.text)
            if proper and (link or above.start - whole.end <= 1):
                self.at += link + 4
                fraction = MathExpression("/", (number(above.text), number(below.text)))
                return MathExpression("+", (number(whole.text), fraction))
        return self._power()

    def _power(self) -> MathExpression:
        *factors, base = self._atoms()
        # A last "!" is an exclamation, unless the expression is all there is.
        alone = self._first == 0 and self._peek(1) is _END and self._lexemes[0].text == "("
        if self._peek().text == "!" and (alone or self._peek(1).text in ("/", "*", ")", "=")):
            self.at += 1
            base = MathExpression("!", (base,))
        if self._peek().text == "^" and (power := self.optional(self._exponent, 1)):
            base = MathExpression("^", (base, power))
        for factor in reversed(factors):
            base = MathExpression("*", (factor, base))
        return base

    def _exponent(self) -> MathExpression:
        return self._nested(lambda: self._signed(self._power))

    def _nested(self, read: Callable[[], MathExpression]) -> MathExpression:
        self._depth += 1
        if self._depth > DEEPEST:
            raise _TooLarge
        inner = read()
        self._depth -= 1
        return inner

    def _atoms(self) -> list[MathExpression]:
        """One operand, or the letters of "xy"."""
        self._steps += 1
        if self.at - self._first > MOST_LEXEMES or self._steps > 2 * MOST_LEXEMES:
            raise _TooLarge
        own = self._peek()
        if own.kind == "letters" and not self._is_a_symbol():
            raise _NoOperand
        self.at += 1
        if own.kind == "number":
            return [number(own.text)]
        if own.kind == "letters":
            names = [own.text] if "_" in own.text else own.text
            return [MathExpression("symbol", text=name) for name in names]
        if own.kind == "unread":
            return [MathExpression("unread", text=own.text)]
        if own.kind == "function":
            return [self._nested(lambda: self._call(own.text))]
        if own.text == "∅":
            return [MathExpression("set")]
        if own.text in ("(", "[", "]", "{", "|"):
            return [self._nested(lambda: self._bracketed(own.text))]
        raise _NoOperand

    def _is_a_symbol(self) -> bool:
        """ "2xy" and "ab + c" are notation, but "is -5", "is x" and "a (3, 4)" are not."""
        text, after = self._peek().text, self._peek(1)
        inside = self.at > self._first
        if text.lower() not in words_of_all_languages("words", "function_words"):
            if len(text) == 1 or "_" in text:
                return True
            is_an_operand = after.text in ("+", "^")
            return is_an_operand or (inside and (self._touches() or after.text in ("-", ")")))
        if len(text) > 1:
            return inside and self._touches() and self._peek(-1).kind == "number"
        if inside:
            return self._touches() or after.kind in ("sign", "word") or after is _END
        return after.text in RELATIONS or self._touches(1) or not self._touches(2)

    def _call(self, name: str) -> MathExpression:
        base = power = None
        if name == "log" and self._peek().text == "_":
            self.at += 1
            base = self._atoms()[0]
        if self._peek().text == "^":  # sin^2 x
            self.at += 1
            power = self._atoms()[0]
        argument = self._atoms()[0] if self._peek().text == "(" else self._power()
        if name != "sqrt" and self._peek().kind == "letters" and self._touches():  # sin 2x
            argument = MathExpression("*", (argument, self._power()))
        call = MathExpression(name, (argument,))
        if base:
            call = MathExpression("/", (call, MathExpression(name, (base,))))
        return MathExpression("^", (call, power)) if power else call

    def _bracketed(self, opener: str) -> MathExpression:
        items = [self.relation()]
        while self._peek().text in (",", ";"):
            self.at += 1
            items.append(self.relation())
        closer = self._peek().text
        self.at += 1
        pair = opener + closer
        if pair == "{}":
            return MathExpression("set", tuple(items))
        if len(items) == 1 and pair in ("()", "[]", "||"):
            return MathExpression("abs", (items[0],)) if pair == "||" else items[0]
        if opener in "([]" and closer in (")", "]", "[") and items[1:]:
            # ]0, 1[ is open at both ends.
            name = ("[" if opener == "[" else "(") + ("]" if closer == "]" else ")")
            return MathExpression(name, tuple(items))
        raise _NoOperand
