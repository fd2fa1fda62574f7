"""Values read from the Recognizers-Text specs: Number, Currency and Percent.

Fractions, powers and amounts in cents or pence are left out, as that library resolves them by
other conventions. A value is found if Lastro reads a quantity of that value in the sentence.
"""

import re
import sys
from decimal import Decimal

import lastro
from benchmarks.shared import rows, share

_CENTS = {"Cent", "Centavo", "Pence", "Pêni"}


def expected_values(language):
    for case in rows(f"data/en/recognizers_text/{language}.jsonl"):
        if case["model"] not in ("Number", "Currency", "Percent"):
            continue
        for result in case["Results"]:
            resolved = result.get("Resolution") or {}
            left_out = (
                resolved.get("subtype") in ("fraction", "power") or resolved.get("unit") in _CENTS
            )
            if resolved.get("value") not in (None, "null") and not left_out:
                yield case["Input"], Decimal(resolved["value"].rstrip("%").replace(",", "."))


def by_lastro(text, language):
    facts = lastro.extract_facts(text, language=language)
    return {Decimal(fact.value) for fact in facts if fact.kind in ("number", "money", "percent")}


def by_substring(text, language):
    return {Decimal(number) for number in re.findall(r"\d+(?:\.\d+)?", text)}


def main():
    for language in ("en", "pt"):
        cases = list(expected_values(language))
        for reader in (by_lastro, by_substring):
            missed = [(text, value) for text, value in cases if value not in reader(text, language)]
            print(
                language, f"{reader.__name__[3:]:10}", share(len(cases) - len(missed), len(cases))
            )
            if "--misses" in sys.argv and reader is by_lastro:
                print(*(f"    {value}: {text[:110]}" for text, value in missed), sep="\n")


if __name__ == "__main__":
    main()
