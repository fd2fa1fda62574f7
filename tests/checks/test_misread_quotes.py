"""A difference that OCR could have made is a doubt."""

import pytest

from lastro.checks.quotes.citations import check_quote
from lastro.documents.document import Document
from lastro.documents.layout import Layout
from lastro.results.accounts import Accounts
from lastro.text.misreading import may_differ_by_ocr

TRUE = "O prazo moderno para o pedido não corre contra o incapaz, e a cobrança é legal."


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1830065/SP", "1.830.065/5P"),
        ("moderno", "modemo"),
        ("os", "05"),
        ("Nancy Andrighi", "NANCY ANDRIGHL"),
        ("17/11/2020", "17/11/2026"),
        ("não", "nào"),
        ("não", "nãc"),
        ("III", "II"),
        ("", "|"),
        ("first", "\ufffdrst"),
    ],
)
def test_ocr_could_make_one_of_the_other(one, other):
    assert may_differ_by_ocr(one, other) and may_differ_by_ocr(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("não", ""),
        ("não cabe", "cabe"),
        ("não é devida a multa contratual", "é devida a multa contratual"),
        ("sem", "com"),
        ("legal", "ilegal"),
        ("provido", "improvido"),
        ("milhões", "bilhões"),
        ("autor", "réu"),
        ("pode", "deve"),
        ("15", "5"),
        ("10", "20"),
        ("17/11/2020", "25/04/2022"),
        ("Nancy Andrighi", "Herman Benjamin"),
    ],
)
def test_ocr_could_not(one, other):
    assert not may_differ_by_ocr(one, other) and not may_differ_by_ocr(other, one)


def test_a_word_that_ocr_doubts_may_be_another_but_no_negation():
    assert may_differ_by_ocr("890/STF", "EMYSTE", {"emyste"})
    assert not may_differ_by_ocr("890/STF", "EMYSTE")
    assert not may_differ_by_ocr("não", "", {"nao"})
    assert not may_differ_by_ocr("ilegal", "legal", {"ilegal"})


def kinds(quote, source, scan=None):
    accounts = Accounts("quote")
    said = Document(quote, "citation")
    check_quote(said, [Document(source)], lambda _: (), accounts, "quote_missing", scan=scan)
    return [account.kind for account in accounts]


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        (("moderno", "modemo"), "unconfirmed"),
        (("para o", "para 0"), "unconfirmed"),
        (("não ", ""), "quote_altered"),
        (("legal", "ilegal"), "quote_altered"),
        (("moderno para o pedido não", "modemo para o pedido"), "quote_altered"),
    ],
)
def test_either_side_may_be_the_scan(change, kind):
    read = TRUE.replace(*change)
    scan = Layout(read, (0,), ocr_pages=(1,))
    assert kinds(TRUE, scan) == kinds(read, TRUE, scan) == [kind]
    assert kinds(read, TRUE) == ["quote_altered"]


def test_only_the_scanned_page_is_excused():
    source = Layout(f"{TRUE}\nOutra página.", (0, len(TRUE) + 1), ocr_pages=(2,))
    assert kinds(TRUE.replace("moderno", "modemo"), source) == ["quote_altered"]


def test_a_short_quote_is_found_though_most_of_its_words_are_misread():
    source = Layout("Diz a lei: o prazc modemo corre.", (0,), ocr_pages=(1,))
    assert kinds("prazo moderno corre", source) == ["unconfirmed"]
    assert kinds("prazo antigo cessa", source) == ["quote_missing"]
