import asyncio
import math
from collections import Counter
from itertools import islice, product

import pytest
import torch
from models.hf.tiny import NOTES, Plain, as_written, ask, ask_each, plant, request, save_model
from planted import read_rows, write_visits

import twinchart
from twinchart.core.request import Failure
from twinchart.models.hf.architecture import probe_tokens, writes_on_a_tree
from twinchart.models.hf.attention import use_tree_attention
from twinchart.models.hf.sampling import GenerationJob, perturbed
from twinchart.models.hf.settings import Sampling
from twinchart.models.hf.tree_writing import TreeWriter
from twinchart.store import open_run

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


@pytest.fixture
def passes(monkeypatch):
    """The number of tokens in each pass of a tree writer."""
    sizes, forward = [], TreeWriter._forward
    monkeypatch.setattr(
        TreeWriter,
        "_forward",
        lambda self, tokens, *rest: sizes.append(len(tokens)) or forward(self, tokens, *rest),
    )
    return sizes


@pytest.mark.parametrize("architecture", ["llama", "gpt2", "gemma2", "gemma3_text", "gpt_oss", "mixtral"])
def test_rows_that_come_and_go_on_the_tree_write_what_each_writes_alone(tmp_path, architecture):
    plain = Plain(save_model(tmp_path, architecture))
    use_tree_attention(network := Plain(tmp_path).network)
    assert writes_on_a_tree(network, probe_tokens(plain.tokenizer))
    asked = {
        request(f"{note} {more}"): 2 + 7 * at % 23
        for at, (note, more) in enumerate(product(NOTES, ("", "low", "high")))
    }
    jobs = {each: GenerationJob(tuple(plain.encode(each)), budget, 0) for each, budget in asked.items()}
    writer, stop = TreeWriter(network, 16, [2], Sampling(), most_tokens=160), plain.tokenizer.eos_token
    for some in (list(jobs)[::2], list(jobs)):  # the second call takes over what the first kept
        written = dict(writer.write(jobs[each] for each in some))
        texts = [plain.tokenizer.decode(written[jobs[each]]).removesuffix(stop) for each in some]
        assert texts == [plain.greedy(each, asked[each]) for each in some]


@pytest.mark.parametrize("most_tokens", [1, 150, 10_000], ids=["begin again", "some grow", "all grow"])
def test_rows_that_outgrow_their_room_sample_the_same_text(llama, monkeypatch, most_tokens):
    plain = Plain(llama)
    use_tree_attention(plain.network)
    prompts = [plain.encode(request(f"{note} {more}")) for note in NOTES for more in ("low", "high")]
    jobs = [GenerationJob(tuple(prompt), 5 + 11 * seed % 37, seed) for seed, prompt in enumerate(prompts)]
    expected = dict(TreeWriter(plain.network, 64, [], Sampling(1.0), 10_000).write(jobs))
    monkeypatch.setattr("twinchart.models.hf.tree_writing._FIRST_ROOM", 3)
    assert dict(TreeWriter(plain.network, 64, [], Sampling(1.0), most_tokens).write(jobs)) == expected


def test_a_large_budget_does_not_keep_short_replies_from_going_together(llama, passes):
    plain = Plain(llama)
    use_tree_attention(plain.network)
    jobs = [GenerationJob(tuple(plain.encode(REQUESTS[0])), 8192, seed) for seed in range(6)]
    stops = range(0, plain.network.config.vocab_size, 9)
    written = dict(TreeWriter(plain.network, 64, stops, Sampling(50.0), most_tokens=9000).write(jobs))
    assert len(passes) == max(map(len, written.values())) > 1


def test_replies_that_have_ended_are_stored_while_the_rest_are_written(tmp_path, monkeypatch):
    whole = TreeWriter.write

    def cut_off(self, jobs):
        yield from islice(whole(self, jobs), 3)
        raise asyncio.CancelledError

    monkeypatch.setattr("twinchart.models.hf.engine.writes_on_a_tree", lambda *_: True)
    monkeypatch.setattr(TreeWriter, "write", cut_off)
    folder = save_model(tmp_path / "model", max_position_embeddings=4096)
    model = {"spec": f"hf:{folder}", "answer": "text", "max_tokens": 4}
    with pytest.raises(asyncio.CancelledError):
        twinchart.run(
            cases=write_visits(tmp_path / "visits.csv", patients=4), models=model, out=tmp_path / "run"
        )
    with open_run(tmp_path / "run") as store:
        assert len(store.answered()) >= 3


def test_a_chart_is_computed_once_for_its_twins_and_for_the_next_call(llama, passes):
    chart = NOTES[3] * 8
    twins = [request(f"{chart} {ending}", ()) for ending in ("low", "high", "urgent")]
    ask_each(llama, [[request("Warm up.", ())], twins, [request(f"{chart} user", ())]], max_tokens=3)
    length = len(Plain(llama).encode(twins[0]))
    assert sum(passes) < 1.7 * length < 4 * length
    assert passes.count(len(twins)) >= 2


def test_a_nucleus_holds_only_the_likeliest_tokens():
    scores = torch.tensor([0.5, 0.3, 0.15, 0.05]).log().repeat(3000, 1)
    generators = [torch.Generator().manual_seed(seed) for seed in range(3000)]
    shares = perturbed(scores, Sampling(1.0, top_p=0.7), generators).argmax(-1).bincount(minlength=4) / 3000
    assert shares.tolist() == pytest.approx([5 / 8, 3 / 8, 0, 0], abs=0.03)


def test_raising_the_limit_asks_again_only_for_the_cut_replies(tmp_path, llama, monkeypatch):
    asked = []

    def write(self, jobs):
        asked.append(len(jobs))
        needed = {job: as_written("ESI-3" + " low" * 9 * (len(job.prompt) % 2)) for job in jobs}
        return {job: tokens[: job.budget] for job, tokens in needed.items()}

    plant(monkeypatch, write)
    cases, cut = write_visits(tmp_path / "visits.csv", patients=4), []
    for limit in (8, 30):
        asked.clear()
        model = {
            "spec": f"hf:{save_model(tmp_path / 'model', max_position_embeddings=4096)}",
            "answer": "text",
            "max_tokens": limit,
        }
        twinchart.run(cases=cases, models=model, out=tmp_path / "run")
        cut.append(sum(row["status"] == "truncated" for row in read_rows(tmp_path / "run" / "answers.csv")))
    assert cut == [sum(asked), 0] != [0, 0]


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
