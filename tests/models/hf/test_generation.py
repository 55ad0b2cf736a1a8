import math
from collections import Counter

import pytest
import torch
from models.hf.tiny import NOTES, Plain, ask, ask_each, request, save_model
from transformers import LlamaModel

from twinchart.core.request import Failure

REQUESTS = [request(note, labels=()) for note in NOTES]


def texts(replies):
    return [reply.text for reply in replies]


@pytest.mark.parametrize(
    ("architecture", "config"),
    [
        ("llama", {}),
        ("gpt2", {}),
        ("mistral", {"sliding_window": 16}),
        ("mamba", {}),
        ("rwkv", {}),
        ("bloom", {}),
    ],
)
def test_a_batch_writes_what_each_prompt_writes_alone(tmp_path, architecture, config):
    folder = save_model(tmp_path, architecture, **config)
    plain = Plain(folder)
    assert texts(ask(folder, REQUESTS, max_tokens=6)) == [plain.greedy(each, 6) for each in REQUESTS]


def test_prompts_of_unequal_length_share_a_batch(llama, monkeypatch):
    rows, forward = [], LlamaModel.forward

    def watched(self, **inputs):
        rows.append(len(inputs["input_ids"]))
        return forward(self, **inputs)

    monkeypatch.setattr(LlamaModel, "forward", watched)
    ask(llama, REQUESTS, max_tokens=3)
    assert rows[-3:] == [len(REQUESTS)] * 3


def test_the_checkpoints_generation_settings_are_ignored(tmp_path):
    def meddle(network):
        network.generation_config.update(
            do_sample=True, temperature=5.0, top_k=3, repetition_penalty=9.0, no_repeat_ngram_size=1
        )

    folder = save_model(tmp_path, change=meddle)
    plain = Plain(folder)
    assert texts(ask(folder, REQUESTS, max_tokens=12)) == [plain.greedy(each, 12) for each in REQUESTS]


def test_a_cut_off_reply_is_truncated_and_keeps_its_text(llama):
    [reply] = ask(llama, [request(NOTES[0])], answer="text", max_tokens=3)
    assert (reply.failure, reply.logprobs, reply.output_tokens) == (Failure.TRUNCATED, None, 3)
    assert reply.text == Plain(llama).greedy(REQUESTS[0], 3)
    assert "max_tokens" in reply.detail


def test_a_reply_ends_at_any_of_the_checkpoints_stop_tokens(tmp_path, llama):
    plain = Plain(llama)
    prompt = plain.encode(REQUESTS[0])
    *_, third = plain.network.generate(torch.tensor([prompt]), max_new_tokens=3)[0].tolist()
    folder = save_model(tmp_path, change=lambda net: net.generation_config.update(eos_token_id=[2, third]))
    reply, *_ = ask(folder, REQUESTS, max_tokens=3)
    assert (reply.failure, reply.text) == (None, plain.greedy(REQUESTS[0], 2))
    assert (reply.input_tokens, reply.output_tokens) == (len(prompt), 3)


def test_writing_stays_within_the_models_length(tmp_path, llama):
    length = len(Plain(llama).encode(REQUESTS[2])) + 2
    folder = save_model(tmp_path, "gpt2", max_position_embeddings=length)
    short, near, over = ask(folder, [REQUESTS[0], REQUESTS[2], request(NOTES[3] * 2, ())], max_tokens=4)
    assert (short.output_tokens, near.output_tokens) == (4, 2)
    assert (near.failure, over.failure) == (Failure.TRUNCATED, Failure.TOO_LONG)


def test_a_sample_depends_on_its_seed_and_not_on_its_batch(llama):
    requests = [*REQUESTS, request(NOTES[0], (), repeat=1)]
    settings = {"temperature": 1, "max_tokens": 8}
    together, *alone = ask_each(llama, [requests, *([each] for each in requests)], **settings)
    assert texts(together) == [replies[0].text for replies in alone]
    assert together[0].text != together[-1].text
    assert texts(ask(llama, requests, seed=1, **settings)) != texts(together)


def test_samples_follow_the_tempered_distribution(llama):
    plain = Plain(llama)
    logits = plain.network(torch.tensor([plain.encode(REQUESTS[0])])).logits[0, -1]
    expected = Counter()
    for token, probability in enumerate((logits / 0.3).softmax(0).tolist()):
        expected[plain.tokenizer.decode([token])] += probability
    requests = [request(NOTES[0], (), repeat=repeat) for repeat in range(500)]
    drawn = Counter(texts(ask(llama, requests, temperature=0.3, max_tokens=1)))
    for text, probability in expected.most_common(3):
        assert drawn[text] / 500 == pytest.approx(probability, abs=0.06)


def test_nan_logits_are_an_error_and_not_text(tmp_path):
    folder = save_model(tmp_path, change=lambda net: net.model.norm.weight.fill_(math.nan))
    assert {(reply.failure, reply.text) for reply in ask(folder, REQUESTS[:2])} == {(Failure.ERROR, "")}


def test_one_call_can_mix_scoring_and_writing(llama):
    replies = ask(llama, [REQUESTS[0], request(NOTES[0]), REQUESTS[1]], max_tokens=2)
    assert [reply.logprobs is None for reply in replies] == [True, False, True]
