import pytest

from lastro import check


def cut(marked, claim="Assim consta."):
    """What lies between bars is kept. The result is the words that the quote is said to lose."""
    quote = " [...] ".join(marked.split("|")[1::2])
    result = check(claim, quote, marked.replace("|", ""))
    assert result.citations[0].located
    return next((f.evidence.text for f in result.findings if f.kind == "quote_clipped"), None)


@pytest.mark.parametrize(
    ("marked", "lost"),
    [
        ("A taxa não |incide sobre balsas|.", "não"),
        ("Não se admite a cobrança de |taxa sobre balsas|.", "Não"),
        ("Não incide, portanto, |a taxa sobre balsas|.", "Não"),
        ("Nenhuma taxa municipal |incide sobre balsas|.", "Nenhuma"),
        ("É vedada |a cobrança de taxa sobre balsas|.", "vedada"),
        ("É indevida |a cobrança de taxa sobre balsas|.", "indevida"),
        ("Isso não significa que |a taxa incide sobre balsas|.", "não"),
        ("|A taxa de atracação (TA)| não incide sobre balsas.", "não"),
        ("|A cobrança de taxa sobre balsas| é vedada.", "vedada"),
        ("|A taxa incide sobre balsas|, salvo as de pesca.", "salvo"),
        ("|A taxa incide sobre balsas|, nos termos da lei, desde que atracadas.", "desde que"),
        ("Ressalvadas as de pesca, |as balsas pagam a taxa|.", "Ressalvadas"),
        ("|As balsas|, exceto as de pesca, |pagam a taxa|.", "exceto"),
        ("We do not expect that the board will |raise the dividend|.", "not"),
        ("We have not yet |reopened the plant|.", "not"),
        ("We do not, however, |plan to close stores|.", "not"),
        ("Neither the board nor |management expects a loss|.", "nor"),
        ("We are unable to |confirm the outlook|.", "unable"),
        ("|Further price increases| are not planned.", "not"),
        ("|We will pay the bonus| in March unless margins fall.", "unless"),
        ("Unless margins fall, |we will pay the bonus|.", "Unless"),
    ],
)
def test_a_cut_that_loses_a_negation_or_an_exception(marked, lost):
    assert cut(marked) == lost


@pytest.mark.parametrize(
    "marked",
    [
        "|A taxa incide sobre balsas.| Não incide sobre canoas. |A multa é devida.|",
        "Não houve dolo, mas |a multa é devida|.",
        "A empresa não recorreu e |a multa é devida|.",
        "Quem não paga a taxa no prazo |responde pela multa|.",
        "Não há dúvida de que |a multa é devida|.",
        "A taxa não só |incide sobre balsas| como sobre canoas.",
        "A cobrança indevida |gera o dever de restituir|.",
        "A dispensa sem justa causa |gera indenização|.",
        "|A multa é devida|, salvo melhor juízo.",
        "|A multa é devida|; os juros também, salvo se pagos.",
        "|A taxa incide no porto| e não exige vistoria.",
        "We did not hedge because |prices were falling|.",
        "|Sales rose 5%| on growth in every region except Asia.",
        "|Sales rose 5%|, and margins held up except in Asia.",
        "|We booked a charge| for other than temporary impairment.",
        "We not only |raised the dividend| but bought shares.",
    ],
)
def test_an_ordinary_cut(marked):
    assert cut(marked) is None


def test_a_claim_may_say_itself_what_its_quote_leaves_out():
    marked = "We do not expect to |raise prices this year|."
    assert cut(marked, "They expect to raise prices.") == "not"
    assert cut(marked, "They do not expect to raise prices.") is None
