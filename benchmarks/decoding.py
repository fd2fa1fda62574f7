"""CPU seconds of Lastro's decoding loop and of transformers' `generate`, on the same prompts."""

import argparse
import json
import time

import torch
from transformers import AutoModelForCausalLM

from benchmarks.shared import SHARED, TRANSCRIPTS
from lastro.models.chat import ModelOptions, Request
from lastro.models.local_chat import LocalChat

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TOKENS = 32
TOPICS = ("revenue", "net income", "earnings per share", "guidance", "cash flow")


def workloads():
    """The requests of each kind of run, by its name."""
    lines = (SHARED / "data/en/triviaqa/questions.jsonl").read_bytes().splitlines()[:48]
    system = 'Answer the question in a few words. If you do not know, say "I don\'t know".'
    call = min(TRANSCRIPTS.iterdir(), key=lambda path: path.stat().st_size).read_text()
    return {
        "48 short questions": [Request(json.loads(n)["question"], TOKENS, system) for n in lines],
        "5 questions on a call": [Request(f"{call}\n\nWhat was {own}?", TOKENS) for own in TOPICS],
    }


def generated(model, backend, requests):
    """The replies that `generate` writes in one batch."""
    tokenizer = backend._tokenizer
    prompts = {"input_ids": [backend._prompt(request) for request in requests]}
    batch = tokenizer.pad(prompts, padding_side="left", return_tensors="pt")
    written = model.generate(**batch, max_new_tokens=TOKENS, do_sample=False)
    return tokenizer.batch_decode(written[:, batch.input_ids.shape[1] :], skip_special_tokens=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=MODEL)
    name = parser.parse_args().model
    torch.set_num_threads(1)
    backend = LocalChat(name, ModelOptions())
    rivals = {
        "generate": AutoModelForCausalLM.from_pretrained(name, dtype="float32"),
        "generate, on Lastro's 16-bit weights": backend._model,
    }
    for work, requests in workloads().items():
        replies, started = {}, time.process_time()
        backend.answer(requests, replies.__setitem__)
        own = time.process_time() - started
        print(f"{work}: Lastro {own:.1f} s", flush=True)
        for rival, model in rivals.items():
            started = time.process_time()
            texts = generated(model, backend, requests)
            took = time.process_time() - started
            same = sum(text == replies[place].text for place, text in enumerate(texts))
            print(f"  {rival}: {took:.1f} s, {took / own:.1f} times; {same} replies the same")


if __name__ == "__main__":
    main()
