"""Each parser as a function of three texts, with what must hold of its result whatever they are."""

import json
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

import lastro
from lastro.answers.rows import Settings
from lastro.corpus.headings import read_decision
from lastro.corpus.index import Index
from lastro.corpus.planalto import read_planalto
from lastro.corpus.writing import writing
from lastro.documents.document import Document
from lastro.engine.judging import judged
from lastro.engine.pipeline import Pipeline
from lastro.experiments.questions.building import BuildCounts, build
from lastro.experiments.questions.sources import from_folder
from lastro.experiments.replies import read_claims
from lastro.experiments.saved_replies import read_replies
from lastro.files.claims import parse_claim_row
from lastro.files.documents.html import read_html
from lastro.files.documents.spreadsheets import read_csv
from lastro.files.fields import Fields
from lastro.files.inputs import Input
from lastro.grading.choices import place_chosen
from lastro.law.decisions.records import Precedent
from lastro.law.statutes.articles import Article
from lastro.models.chat import Reply
from lastro.models.chat_judge import ChatJudge
from tests.fictional import OFFICIAL, build_index


class Case(NamedTuple):
    """To grade, these are the answer, the question and the gold. A reply is in `claim`."""

    claim: str
    citation: str
    source: str


class Parrot:
    """A chat model with one reply to everything."""

    spec = "parrot"

    def __init__(self, reply):
        self.reply = reply

    def ask(self, requests):
        return [Reply(self.reply) for _ in requests]


@cache
def scratch():
    return tempfile.TemporaryDirectory()


@cache
def catalog():
    return Index(build_index(Path(scratch().name)))


def written(name, text):
    path = Path(scratch().name, name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(errors="replace"))
    return path


def spans_in(value):
    if isinstance(value, lastro.Span):
        yield value
    elif isinstance(value, msgspec.Struct | tuple):
        for part in value if isinstance(value, tuple) else msgspec.structs.astuple(value):
            yield from spans_in(part)


def checked(row, reply=None, index=None):
    """Check a row as `check_many` does, and hold each span to the text that it points into."""
    judge = None if reply is None else ChatJudge(Parrot(reply), max_evidence_chars=1500)
    pipeline = Pipeline(
        Settings(), catalog=index, max_evidence_chars=judge and judge.max_evidence_chars
    )
    parsed = parse_claim_row(1, Fields(row))
    pipeline.validate(parsed)
    for result in next(judged([pipeline.prepare(parsed)], judge)).claims:
        msgspec.json.encode(result)
        for span in spans_in(result):
            assert 0 <= span.start <= span.end == span.start + len(span.text), span
            if span.in_ == "claim" and not index:
                assert span.text == result.claim[span.start : span.end], span
            elif span.in_ == "answer":
                assert span.text == parsed.answer.text[span.start : span.end], span
            elif span.in_ == "source" and not index:
                text = parsed.context if span.item is None else parsed.context[span.item].text
                assert span.text == text[span.start : span.end], span
            elif span.in_ == "citation" and not index:
                assert any(span.text == c.text[span.start : span.end] for c in result.citations)


def facts(case):
    for text in case:
        found = lastro.extract_facts(text)
        assert all(f.text and f.text == text[f.start : f.end] for f in found), found
        msgspec.json.encode(found)


def pair(case, reply=None):
    checked({"claim": case.claim, "citation": case.citation, "context": case.source}, reply)


def uncited(case):
    checked({"claim": case.claim, "context": case.source})


def with_a_judge(case):
    verdict = ("supported", "contradicted", "not_entailed")[len(case.claim) % 3]
    pair(case, json.dumps({"verdict": verdict, "evidence": case.citation}))


def prose(case):
    answer = f"{case.claim} [1]. “{case.citation}” [2]"
    checked({"answer": answer, "context": [case.source, case.citation]})


def brief(case):
    checked({"answer": f"{case.claim}: “{case.citation}” {OFFICIAL}"}, index=catalog())


def reference(case):
    checked({"claim": case.citation, "source": case.claim}, index=catalog())


def heading(case):
    read_decision(case.source, ())


def questions(case):
    name = ("ACME_q3_2021.txt", "REsp_9100001.txt")[len(case.claim) % 2]
    folder = written(f"{Path(name).stem}/{name}", case.source).parent
    for question, _ in build(from_folder(folder, None, 0), 0, 10, BuildCounts()):
        msgspec.json.encode(question)


def grade(case):
    result = lastro.grade(case.claim, case.source, question=case.citation)
    span = getattr(result, "span", None)  # A gold in JSON is graded as a record.
    assert not span or span.text == result.answer[span.start : span.end]
    msgspec.json.encode(result)


def fields(case):
    names = ("relator", "processo", "resultado", "valor", "data", "orgao_julgador", "leis", "tese")
    name = names[len(case.citation) % len(names)]
    msgspec.json.encode(lastro.grade({name: case.claim}, {name: case.source}))


def reply(case):
    msgspec.json.encode(read_claims(case.claim).claims)
    place_chosen(case.claim, [case.citation, "Lisboa", "Porto"])


def judge_reply(case):
    pair(Case("Sales were strong.", "", "Sales rose well. Costs fell."), case.claim)


def saved_replies(case):
    read_replies(Input(written("replies.jsonl", case.claim)), "model")


def assert_blocks_fit(layout):
    assert all(0 <= own.start <= own.end <= len(layout.text) for own in Document(layout).blocks)


def chat(case):
    checked({"answer": case.claim, "question": case.citation, "context": case.source})


def table_as_an_answer(case):
    checked({"answer": case.source, "context": case.claim})


def table_as_csv(case):
    assert_blocks_fit(read_csv(case.source.replace("|", ",")))


def page(case):
    assert_blocks_fit(read_html(case.source))
    for article in read_planalto(case.source):
        assert article.number and article.label, article


def rule(case):
    """A sentence against an index of one article and one súmula, both with the source's words."""
    path = Path(scratch().name, "rule.db")
    path.unlink(missing_ok=True)
    wording = case.source.encode(errors="replace").decode()
    with writing(path) as index:
        index.add(Article("CTN", "1", wording))
        index.add(Precedent(("Súmula 1/STJ",), ementa=wording))
    cited = ("art. 1º do CTN", "art. 1º, § 1º, I, do CTN", "art. 1º, II, a, do CTN", "Súmula 1/STJ")
    checked({"answer": f"{case.claim} ({cited[len(case.claim) % 4]})."}, index=Index(path))


def legal_answer(case):
    checked({"answer": case.claim}, index=catalog())


TARGETS = {
    "tables": [chat, chat, table_as_an_answer, table_as_csv],
    "statutes": [rule, rule, legal_answer],
    "pages": [page],
    "claims": [facts, pair, pair, uncited, with_a_judge, prose, questions, heading],
    "law": [facts, pair, uncited, with_a_judge, brief, brief, questions, heading],
    "references": [facts, reference, fields],
    "answers": [grade, grade, fields],
    "replies": [reply, reply, judge_reply, saved_replies],
}
