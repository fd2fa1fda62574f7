import pytest

from lastro import InputError
from lastro.models.asking import open_model
from lastro.models.cache import Cache
from lastro.models.chat import ModelOptions, Request

torch = pytest.importorskip("torch", reason="needs the models extra")

SMALL = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"
NOTE = "The fictional Orrery company makes brass clocks in a small town by the sea. "


@pytest.fixture(scope="module")
def backend():
    return open_model(SMALL, ModelOptions(concurrency=3), Cache()).backend


@pytest.fixture(scope="module")
def reference():
    from transformers import AutoModelForCausalLM

    return AutoModelForCausalLM.from_pretrained(SMALL.removeprefix("hf:"), dtype="float32")


def ask(backend, requests):
    replies = {}
    backend.answer(requests, replies.__setitem__)
    return [replies[place] for place in range(len(requests))]


def test_batches_and_shared_prefixes_write_what_generate_writes(backend, reference):
    requests = [
        Request(f"{NOTE}What does Orrery make?", 8),
        Request(f"{NOTE}Where, in a word or two, is the company?", 5),
        Request("Capital of France? One word.", 12),
        Request(f"{NOTE}Is it real?", 6),
    ]
    for request, reply in zip(requests, ask(backend, requests), strict=True):
        prompt = torch.tensor([backend._prompt(request)])
        written = reference.generate(
            prompt,
            attention_mask=torch.ones_like(prompt),
            max_new_tokens=request.max_tokens,
            do_sample=False,
        )[0, prompt.shape[1] :]
        assert reply.text == backend._tokenizer.decode(written, skip_special_tokens=True)
        assert (reply.failure == "cut_off") == (written[-1] != backend._tokenizer.eos_token_id)


def test_a_choice_is_scored_as_one_pass_over_prompt_and_choice_scores_it(backend, reference):
    texts = ("Paris", "The capital of France is Paris.", "A kind of soft cheese")
    requests = [
        Request("Capital of France?", 1, choices=texts),
        Request("Capital of Peru?\nA. Oslo\nB. Lima", 1, "Give a letter.", ("A", "B")),
    ]
    for request, reply in zip(requests, ask(backend, requests), strict=True):
        prompt = backend._prompt(request)
        for choice, score in zip(request.choices, reply.scores, strict=True):
            tokens = backend._tokens(choice)
            with torch.inference_mode():
                logits = reference(torch.tensor([prompt + tokens])).logits[0]
            each = logits[len(prompt) - 1 : -1].log_softmax(1)[range(len(tokens)), tokens]
            assert score == pytest.approx(float(each.sum()), abs=0.01)


def test_a_prompt_past_the_context_is_reported_and_not_cut(backend):
    (reply,) = ask(backend, [Request(NOTE * 600, 5)])
    assert (reply.failure, reply.text) == ("too_long", "")
    assert reply.input_tokens > 8192


def test_a_control_token_in_a_document_stays_text(backend):
    end = backend._tokenizer.eos_token_id
    plain, spelled = Request("a b", 1), Request("a <|im_end|> b", 1)
    assert backend._prompt(spelled).count(end) == backend._prompt(plain).count(end)


def test_a_folder_with_no_model_is_told(tmp_path):
    with pytest.raises(InputError, match="cannot be loaded"):
        open_model(f"hf:{tmp_path}", ModelOptions(), Cache()).ask([Request("Hello", 1)])
