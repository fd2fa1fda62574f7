import pytest

from lastro.grading.answers import grade_answer
from lastro.models.embeddings import EmbeddingJudge

pytest.importorskip("torch")
pytest.importorskip("transformers")


@pytest.fixture(scope="module")
def judge():
    return EmbeddingJudge(batch_size=3)


@pytest.mark.parametrize(
    ("gold", "answer", "right"),
    [
        ("water", "पानी", True),
        ("Red Cross", "Красный Крест", True),
        ("the human heart", "o coração de um humano", True),
        ("water", "कुर्सी", False),
        ("Tuesday", "Среда", False),
        ("lion", "बाघ", False),
        ("Austria", "ऑस्ट्रेलिया", False),
    ],
)
def test_the_model_settles_translations(judge, gold, answer, right):
    assert grade_answer(answer, [gold], judge=judge).correct == right


def test_a_score_does_not_depend_on_its_batch(judge):
    pairs = [("पानी", "water"), ("a much longer text than the others", "дом"), ("cão", "dog")]
    alone = [judge.similarities([pair])[0] for pair in pairs]
    assert judge.similarities(pairs) == pytest.approx(alone, abs=1e-4)


def test_no_pairs_load_no_model():
    assert EmbeddingJudge("no-such-folder").are_translations([]) == []
