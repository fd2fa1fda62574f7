"""The local judge, with the real model. The texts are fictional."""

import msgspec
import pytest

import lastro
from lastro.checks.meaning.scoring import Chances, score_of
from lastro.models.cache import Cache
from lastro.models.entailment import EntailmentJudge
from lastro.models.hub import pretrained
from lastro.models.local_judge import MULTILINGUAL_MODEL
from tests.checks.test_meaning import prepared

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

CALL = "Orrery bought Tidewell in March. We did not raise prices. Revenue was $1.52 billion."
EMENTA = "Não incide o IPI sobre o produto furtado antes da entrega."


def test_the_local_judge_reads_both_languages():
    cases = [
        ("Prices were not increased.", CALL, "backed"),
        ("Revenue came to $1,520 million.", CALL, "backed"),
        ("We did raise prices.", CALL, "contradicted"),
        ("The chief executive resigned.", CALL, "not_entailed"),
        ("Sobre o produto furtado antes da entrega, o IPI não incide.", EMENTA, "backed"),
        ("Incide o IPI sobre o produto furtado antes da entrega.", EMENTA, "contradicted"),
        ("Prices " + "rose and fell and " * 200 + "settled.", CALL, "too_long"),
    ]
    swaps = [
        ("Tidewell bought Orrery in March.", CALL),
        ("Não incide o ICMS sobre o produto furtado antes da entrega.", EMENTA),
    ]
    rows = [{"claim": claim, "context": context} for claim, context, *_ in cases + swaps]
    results = list(lastro.check_many(rows, judge="local"))
    assert [r.meaning for r in results[: len(cases)]] == [meaning for *_, meaning in cases]
    assert [r.verdict == "supported" for r in results] == [r.meaning == "backed" for r in results]
    assert "supported" not in [r.verdict for r in results[len(cases) :]]
    assert results[2].faults[0].evidence.text == "We did not raise prices."
    assert lastro.grade("красное яблоко", "a red apple", judge=f"hf:{MULTILINGUAL_MODEL}").correct


def test_a_near_copy_is_supported_only_if_its_word_means_the_same():
    lease = "O locatário responde pelo seguro do imóvel durante o contrato."
    term = "O protesto judicial interrompe o prazo prescricional da cobrança."
    plant = "Orrery bought the Leeds plant in March."
    rows = [
        {"claim": lease.replace("locatário", "locador"), "context": lease},
        {"claim": term.replace("interrompe", "suspende"), "context": term},
        {"claim": plant.replace("bought", "visited"), "context": plant},
        {"claim": plant.replace("bought", "purchased"), "context": plant},
    ]
    *false, true = lastro.check_many(rows, judge="local")
    assert true.verdict == "supported"
    assert "supported" not in [result.verdict for result in false]
    pairs = [[(f.span.text, f.evidence.text) for f in own.findings] for own in false[:2]]
    assert ("locador", "locatário") in pairs[0]
    assert ("suspende", "interrompe") in pairs[1]


def test_shared_words_never_raise_a_score():
    pending = prepared(claim="Tidewell bought Orrery in March.", context=CALL)
    question = pending.points[0].sourced
    for entailment in (0.01, 0.3, 0.9):
        assert score_of(question, Chances(entailment, 0)) == entailment
        wordy = msgspec.structs.replace(question, statement="Tidewell acquired a foreign rival.")
        assert score_of(wordy, Chances(entailment, 0)) < entailment


def tiny_deberta(**config):
    torch.manual_seed(0)
    shape = {"hidden_size": 16, "pooler_hidden_size": 16, "intermediate_size": 32}
    shape |= {"num_hidden_layers": 2, "num_attention_heads": 2, "initializer_range": 0.5}
    config = pretrained("AutoConfig", MULTILINGUAL_MODEL, **shape | config)
    return transformers.AutoModelForSequenceClassification.from_config(config).float().eval()


def test_packed_pairs_give_the_librarys_logits():
    from lastro.models.deberta import PackedDeberta

    model = tiny_deberta(vocab_size=100)
    pairs = [torch.randint(1, 100, (length,)).tolist() for length in (3, 40, 510)]
    expected = torch.cat([model(torch.tensor([pair])).logits for pair in pairs])
    assert torch.allclose(PackedDeberta(model).logits(pairs), expected, atol=1e-4)


def classifier(folder, *labels):
    """A BERT that always gives its first label, so that it is plain which label is read."""
    config = transformers.BertConfig(
        vocab_size=5,
        hidden_size=4,
        num_hidden_layers=1,
        num_attention_heads=1,
        intermediate_size=4,
        id2label=dict(enumerate(labels)),
    )
    model = transformers.BertForSequenceClassification(config)
    model.classifier.bias.data[0] = 9
    model.save_pretrained(folder)
    (folder / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n")
    return f"hf:{folder}"


@pytest.mark.parametrize(
    ("labels", "meaning"),
    [
        (("entailment", "not_entailment"), "backed"),
        (("not_entailment", "entailment"), "not_entailed"),
        (("CONTRADICTION", "NEUTRAL", "ENTAILMENT"), "contradicted"),
    ],
)
def test_labels_are_read_from_the_config(tmp_path, labels, meaning):
    rows = [
        {"claim": claim, "context": CALL} for claim in ("Prices held.", "Prices held in March.")
    ]
    results = lastro.check_many(rows, judge=classifier(tmp_path, *labels))
    assert [result.meaning for result in results] == [meaning] * 2


def test_a_classifier_of_something_else_is_refused(tmp_path):
    with pytest.raises(lastro.InputError, match="NEGATIVE, POSITIVE"):
        lastro.check_many([], judge=classifier(tmp_path, "NEGATIVE", "POSITIVE"))


def test_saved_answers_need_no_weights(tmp_path):
    name = classifier(tmp_path / "model", "entailment", "neutral").removeprefix("hf:")
    first, second = (EntailmentJudge(name, Cache(tmp_path / "cache")) for _ in range(2))
    assert first.chances([("A.", "B.")]) == second.chances([("A.", "B.")])
    assert ("_model" in vars(first), "_model" in vars(second)) == (True, False)
