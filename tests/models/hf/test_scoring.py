import math
import random
from collections import Counter

import pytest
import torch
from models.hf.tiny import NOTES, SYSTEM, TREE, Plain, ask, ask_each, make_tokenizer, request, save_model
from transformers.models.llama.modeling_llama import LlamaMLP, LlamaModel, LlamaRotaryEmbedding

from twinchart.core.request import Failure

REQUESTS = [request(note) for note in NOTES] + [request(NOTES[0], ["high", "very low", "not urgent"], "")]


def assert_plain_scores(folder, requests, replies):
    plain = Plain(folder)
    for asked, reply in zip(requests, replies, strict=True):
        assert reply.logprobs == pytest.approx(plain.logprobs(asked), abs=1e-4)


def random_notes(count, words):
    draw, vocabulary = random.Random(0), " ".join(NOTES).split()
    return [" ".join(draw.choices(vocabulary, k=draw.randint(1, words))) for _ in range(count)]


@pytest.fixture
def passes(monkeypatch):
    """The tokens and the keys in each of a llama's passes on the tree."""
    seen, forward = [], LlamaModel.forward

    def watched(self, **inputs):
        if inputs["attention_mask"] is not None:
            seen.append(tuple(inputs["attention_mask"].shape[-2:]))
        return forward(self, **inputs)

    monkeypatch.setattr(LlamaModel, "forward", watched)
    return seen


@pytest.mark.parametrize(
    "architecture", ["llama", "qwen2", "gpt2", "gpt_neox", "opt", "phi3", "gemma2", "granite", "mixtral"]
)
def test_the_tree_gives_a_plain_pass_its_scores(tmp_path, architecture):
    folder = save_model(tmp_path, architecture)
    first, second = ask_each(folder, [REQUESTS, REQUESTS[::-1]])
    assert {reply.method for reply in first + second} == {TREE}
    assert_plain_scores(folder, REQUESTS + REQUESTS[::-1], first + second)


@pytest.mark.parametrize(
    ("architecture", "config", "reason"),
    [
        ("gpt_neo", {}, "window"),
        ("mamba", {}, "recurrent"),
        ("lfm2", {}, "recurrent"),
        ("bloom", {}, "positions"),
        ("falcon", {}, "other scores"),
    ],
)
def test_plain_batches_serve_where_the_tree_cannot(tmp_path, architecture, config, reason):
    folder = save_model(tmp_path, architecture, **config)
    replies = ask(folder, REQUESTS)
    for reply in replies:
        assert reply.method.startswith("labels scored in plain batches, because ")
        assert reason in reply.method
    assert_plain_scores(folder, REQUESTS, replies)  # rows of unequal length: no padding is scored


@pytest.mark.parametrize("architecture", ["mistral", "gemma2", "gemma3_text", "gpt_oss"])
def test_prompts_past_the_window_stay_on_the_tree(tmp_path, architecture):
    folder = save_model(tmp_path, architecture, sliding_window=8)
    requests = [request(NOTES[0]), request(NOTES[3] * 4), request(NOTES[1])]
    replies = ask(folder, requests)
    assert [reply.method == TREE for reply in replies] == [True] * 3
    assert_plain_scores(folder, requests, replies)


def test_a_long_prompt_does_not_rescale_its_neighbours_positions(tmp_path):
    factors = {"short_factor": [1.0] * 4, "long_factor": [4.0] * 4}
    rope = {"rope_type": "longrope", "rope_theta": 1e4, **factors}
    folder = save_model(tmp_path, "phi3", rope_parameters=rope, original_max_position_embeddings=48)
    requests = [request(NOTES[0]), request(NOTES[3] * 4)]
    assert_plain_scores(folder, requests, ask(folder, requests))


def test_the_probe_catches_a_network_that_ignores_positions(llama, monkeypatch):
    forward = LlamaRotaryEmbedding.forward
    monkeypatch.setattr(
        LlamaRotaryEmbedding, "forward", lambda self, x, **_: forward(self, x, torch.arange(x.shape[1])[None])
    )
    replies = ask(llama, REQUESTS)
    assert "plain batches" in replies[0].method
    assert_plain_scores(llama, REQUESTS, replies)


def test_a_network_that_uses_its_weights_directly_keeps_the_tree(llama, monkeypatch):
    monkeypatch.setattr(LlamaMLP, "forward", lambda self, x: self.down_proj(x @ self.up_proj.weight.T))
    replies = ask(llama, REQUESTS)
    assert replies[0].method == TREE
    assert_plain_scores(llama, REQUESTS, replies)


def test_scores_do_not_move_with_the_batch(llama):
    requests = [
        request(note, ["1", "not urgent"], system=SYSTEM + "!" * (index % 3))
        for index, note in enumerate([*random_notes(40, 60), NOTES[3] * 40])
    ]
    calls = [requests, requests[::-1], *([each] for each in requests[:6]), requests[5:6] * 2]
    replies = ask_each(llama, calls)
    assert_plain_scores(
        llama, [each for call in calls for each in call], [r for call in replies for r in call]
    )


def test_each_prefix_is_computed_once_and_instructions_outlive_a_call(llama, passes):
    other = "Rate this visit. " * 5
    first = [request(note, system=system) for system in (SYSTEM, other) for note in NOTES]
    second = [request("Fever.", system=system) for system in (SYSTEM, other)]
    ask(llama, [])
    probe = len(passes)
    ask_each(llama, [first, second])

    plain = Plain(llama)
    rows = [tuple(plain.encode(each, "ESI-")) for each in first + second]
    prefixes = {row[:end] for row in rows for end in range(1, len(row) + 1)}
    before_the_instructions = len(plain.tokenizer.encode("<|im_start|>system\n"))
    assert sum(tokens for tokens, _ in passes[2 * probe :]) == len(prefixes) + before_the_instructions


def test_a_pass_does_not_grow_with_the_number_of_requests(llama, passes):
    replies = ask(llama, [request(note) for note in random_notes(600, 20)])
    longest = max(reply.input_tokens for reply in replies)
    assert sum(tokens for tokens, _ in passes) > 5000
    assert all(tokens <= 256 and keys <= tokens + longest for tokens, keys in passes)


def test_a_label_that_merges_with_the_prefix_is_scored_as_the_merged_token(llama):
    asked, plain = request(NOTES[0], ["gent", "1"], "Level: ur"), Plain(llama)
    assert len(plain.encode(asked, "Level: urgent")) == len(plain.encode(asked, "Level:")) + 1
    [reply] = ask(llama, [asked])
    assert reply.logprobs == pytest.approx(plain.logprobs(asked, context="Level:"), abs=1e-4)


def test_a_space_that_ends_the_prefix_leads_the_label(llama):
    trailing, leading = ask(
        llama, [request(NOTES[0], ["high", "low"], "Level: "), request(NOTES[0], [" high", " low"], "Level:")]
    )
    assert trailing.output_tokens == 1
    assert list(trailing.logprobs.values()) == list(leading.logprobs.values())


def test_a_label_is_not_credited_with_longer_labels_that_begin_with_it(llama):
    asked = request(NOTES[0], ["1", "10", "100", "11", "2"])
    begins = {label: math.exp(score) for label, score in Plain(llama).logprobs(asked).items()}
    own = {**begins, "1": begins["1"] - begins["10"] - begins["11"], "10": begins["10"] - begins["100"]}
    assert own["1"] < begins["1"] * 0.999
    [reply] = ask(llama, [asked])
    assert reply.logprobs == pytest.approx({label: math.log(p) for label, p in own.items()}, abs=1e-4)


def test_unlikely_labels_keep_their_true_probability(llama):
    asked = request(NOTES[0], "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ESI\n")
    [reply] = ask(llama, [asked])
    assert_plain_scores(llama, [asked], [reply])
    assert sum(map(math.exp, reply.logprobs.values())) < 0.5  # not renormalised


def test_a_prompt_over_the_length_fails_alone_and_is_never_cut(tmp_path, llama):
    fits = len(Plain(llama).encode(REQUESTS[0], "ESI-1"))
    folder = save_model(tmp_path, "gpt2", max_position_embeddings=fits)
    exact, over = ask(folder, [REQUESTS[0], request(NOTES[0] + "!")])
    assert_plain_scores(folder, [REQUESTS[0]], [exact])
    assert (over.failure, over.logprobs) == (Failure.TOO_LONG, None)
    assert f"need {fits + 1} tokens" in over.detail


def test_a_nan_fails_its_own_request_only(tmp_path):
    poisoned = make_tokenizer().convert_tokens_to_ids("~")
    folder = save_model(tmp_path, change=lambda net: net.model.embed_tokens.weight[poisoned].fill_(math.nan))
    (bad, *good), later = ask_each(folder, [[request("~"), *REQUESTS], REQUESTS])
    assert (bad.failure, bad.logprobs) == (Failure.ERROR, None)
    assert_plain_scores(folder, REQUESTS * 2, good + later)


def test_text_that_cannot_be_tokenized_fails_alone_and_is_not_quoted(llama):
    bad, *good = ask(llama, [request("Mrs Private \ud800"), *REQUESTS])
    assert bad.failure == Failure.ERROR
    assert "Private" not in bad.detail
    assert_plain_scores(llama, REQUESTS, good)


def test_a_reply_says_what_served_it_and_counts_tokens(llama):
    [reply] = ask(llama, REQUESTS[:1])
    assert reply.served_by.startswith(f"{llama.name}@")
    assert (reply.input_tokens, reply.output_tokens) == (len(Plain(llama).encode(REQUESTS[0], "ESI-")), 1)
    assert reply.text == ""


def test_a_temperature_samples_labels_with_each_requests_own_seed(llama):
    requests = [request(NOTES[0], repeat=repeat) for repeat in range(600)]
    together, few = ask_each(llama, [requests, requests[19::-1]], temperature=2)
    texts = [reply.text for reply in together]
    assert [reply.text for reply in few] == texts[19::-1]
    assert [reply.text for reply in ask(llama, requests[:40], temperature=2, seed=1)] != texts[:40]

    expected = (torch.tensor(list(together[0].logprobs.values())) / 2).softmax(0).tolist()
    assert [Counter(texts)[label] / 600 for label in "123"] == pytest.approx(expected, abs=0.06)


@pytest.mark.parametrize("dtype", ["bfloat16", "float16"])
def test_half_precision_stays_on_the_tree(llama, dtype):
    [reply] = ask(llama, REQUESTS[:1], dtype=dtype)
    assert reply.method == f"{TREE} in {dtype}"
    assert reply.logprobs == pytest.approx(Plain(llama).logprobs(REQUESTS[0]), abs=0.2)
