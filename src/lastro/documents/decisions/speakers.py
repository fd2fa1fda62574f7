"""Within a section, find the words of a party and of the court below, and the questions put."""

import re
from collections.abc import Iterator
from itertools import islice

from lastro.documents.decisions.sections import Border, Section
from lastro.text.folding import Folded
from lastro.text.legal_cues import cue
from lastro.text.sentences import sentence_spans

_COLON = re.compile(r":(?=\s|\")")
_OPENS_A_QUOTATION = re.compile(r"\s*(?:\W{0,7}\s)?\"")
# In characters. Outside the relatório, a transcription with no marks is taken to end by then.
_LONGEST_TRANSCRIPTION = 4000
_LONGEST_LEAD = 200
# A table or a bad scan makes one endless sentence: only so many of its marks are tried.
_MOST_MARKS = 12
# With no subject, at the head of a sentence: "Aduz, ainda, que".
_STILL_ARGUES = r"^\W*(?:[^,.;:]{1,60}, )?ARGUES(?!-se)"


def speakers(text: str, start: int, end: int, section: Section | None) -> Iterator[Border]:
    """The borders between voices from `start` to `end`, which are all of one section."""
    in_report = section == "report"
    # Whose voice goes on into the next sentence, whether it is transcribed, and up to where.
    going_on: Section | None = None
    transcribed, quoted, limit = False, False, end
    sentences = [(start + a, start + b) for a, b in sentence_spans(text[start:end])]
    folds = [Folded(text[a:b]) for a, b in sentences]
    conclusions = (n for n, folded in enumerate(folds) if cue("CONCLUDES").search(folded.text))
    conclusion = max(conclusions, default=None)
    disagrees = section == "opinion" and any(cue("DISAGREES").search(f.text) for f in folds)
    for number, ((at, _), folded) in enumerate(zip(sentences, folds, strict=True)):
        words = folded.text
        announced = number > 0 and folds[number - 1].text.endswith(":")
        if going_on and (
            at > limit
            or (number == conclusion and not in_report and (section == "opinion" or not quoted))
            or (not (quoted or announced) and _breaks_off(words, going_on, in_report, transcribed))
        ):
            going_on, transcribed, quoted = None, False, False
        if transcribed:
            yield at, going_on
            closed = words.count('"') % 2 if quoted else False
            if closed or cue("FROM_THE_FILE").search(words):
                going_on, transcribed, quoted = None, False, False
            continue
        if not in_report and cue("POSES_A_QUESTION").search(words):
            yield at, "question"
        elif disagrees and cue("THE_RAPPORTEUR_HOLDS").search(words):
            yield at, "dissent"
        elif brought_in := _transcription(words, in_report):
            voice, first, colon = brought_in
            yield at, going_on or section
            yield at + folded.position(first), voice
            rest = words[colon:]
            quoted = _OPENS_A_QUOTATION.match(rest) is not None
            over = rest.count('"') % 2 == 0 if quoted else cue("FROM_THE_FILE").search(rest)
            transcribed = not over and (quoted or section != "ementa")
            going_on, quoted = voice if transcribed else None, quoted and transcribed
            limit = end if in_report else at + _LONGEST_TRANSCRIPTION
        elif reported := _reported(words, in_report):
            voice, first, last = reported
            yield at, going_on or section
            yield at + folded.position(first), voice
            if words.count('"', first) % 2 and last == len(words):
                going_on, transcribed, quoted = voice, True, True
                limit = at + _LONGEST_TRANSCRIPTION
            elif in_report:
                going_on, limit = voice, end
            elif last < len(words):
                yield at + folded.position(last), section
        else:
            yield at, going_on or section


def _breaks_off(words: str, voice: Section, in_report: bool, transcribed: bool) -> bool:
    if not in_report:
        return cue("RESUMES").search(words) is not None
    if cue("NEXT_STEP").search(words):
        return not transcribed or voice == "appealed"
    # The ruling under appeal tells of arguments too, but not of those against itself.
    return bool(
        voice == "appealed"
        and cue("GROUNDS_OF_APPEAL").search(words)
        and cue("ARGUES|SAYS|interp\\w+").search(words)
    )


def _transcription(words: str, in_report: bool) -> tuple[Section, int, int] | None:
    """Whose words a colon brings in, where they are first told of, and where they start."""
    for colon in islice(_COLON.finditer(words), _MOST_MARKS):
        lead = words[: colon.start()]
        if cue("ADOPTS").search(lead) and not in_report:
            return None
        if cue("ITS_EMENTA").search(lead) and (in_report or cue("BELOW").search(lead)):
            return "appealed", colon.end(), colon.end()
        reported = _reported(lead, in_report)
        if reported and reported[2] == len(lead):
            return reported[0], reported[1], colon.end()
        near = lead[-_LONGEST_LEAD:]
        if cue("BELOW|FROM_THE_FILE").search(near) and not cue("PRECEDENT").search(near):
            return "appealed", colon.end(), colon.end()
    return None


def _reported(words: str, in_report: bool) -> tuple[Section, int, int] | None:
    """Whose view a sentence reports, and from where to where."""
    agrees = cue("ADOPTS|APPRAISES").search(words)
    voices: list[tuple[Section, re.Match[str] | None]] = [
        ("argument", cue("A_PARTY_SAYS").search(words)),
        ("argument", cue("ARGUES(?!-se)|^SAYS" if in_report else _STILL_ARGUES).search(words)),
        ("appealed", None if agrees else cue("THE_COURT_BELOW_RULED").search(words)),
        ("dissent", cue("THE_MINORITY_HELD").search(words)),
        ("argument", cue("ALLEGATION").search(words)),
    ]
    heard = [
        (found.start(), found.end(), voice)
        for voice, found in voices
        if found and not cue("ASIDE $").search(words[max(0, found.start() - 30) : found.start()])
    ]
    if not heard:
        return None
    first, said, voice = min(heard)
    # "A alegação de que X, não procede": a noun's clause ends at the first comma.
    of_a_noun = cue("ALLEGATION").match(words, first) and not in_report
    turn = cue(r"[,;]|nao (?:prospera|procede|merece)" if of_a_noun else r"[,;] (?:e )?TURN")
    turns = () if in_report else islice(turn.finditer(words, said), _MOST_MARKS)
    unquoted = (t.start() for t in turns if not words.count('"', said, t.start()) % 2)
    return voice, first, next(unquoted, len(words))
