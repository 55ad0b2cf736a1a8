"""The gradients on the tree, against transformers' own loss on one unshared example at a time."""

import pytest
import torch
from models.hf.tiny import NOTES, Plain, ask, request, save_model

from twinchart.answers.levels import LevelAnswer
from twinchart.answers.question import Question
from twinchart.commands.tune import learner as learner_module
from twinchart.commands.tune.learner import Learner
from twinchart.commands.tune.schedule import Example
from twinchart.commands.tune.training import take_step
from twinchart.models.hf.checkpoint import locate
from twinchart.plan.questions import LevelQuestion
from twinchart.plan.tuning import Tuning

LEVELS = ("1", "2", "3")
QUESTION = Question("esi", LevelAnswer(LevelQuestion(type="level", levels=list(LEVELS))))
BATCH = [[Example(QUESTION, request(note), level)] for note, level in zip(NOTES, "1232", strict=True)]


def learner_of(folder, **settings):
    tuning = Tuning(**{"precision": "float32", "qlora": False, "rank": 4, **settings})
    learner = Learner(locate(str(folder)), tuning, torch.device("cpu"), seed=0)
    for weight in learner.weights.values():  # or half of them would be zero, and the rest have no gradient
        torch.nn.init.normal_(weight, std=0.05)
    return learner


def gradient(weights):
    flat = torch.cat([weight.grad.flatten() for weight in weights])
    return flat / flat.norm()  # a step clips its length


def gradient_of_a_step(learner, batch=BATCH):
    take_step(learner, torch.optim.SGD(learner.weights.values(), lr=0), batch, twin_weight=1)
    return gradient(learner.weights.values())


def with_peft(base, learner, folder):
    from peft import PeftModel

    learner.save(folder)
    plain = Plain(base)
    plain.network = PeftModel.from_pretrained(plain.network, folder, is_trainable=True).eval()
    return plain


@pytest.mark.parametrize("architecture", ["llama", "gpt2", "gemma2", "bloom"])
@pytest.mark.parametrize("tokens_at_once", [2048, 1])
def test_the_gradient_is_that_of_a_masked_prompt(tmp_path, monkeypatch, architecture, tokens_at_once):
    monkeypatch.setattr(learner_module, "_TOKENS_AT_ONCE", tokens_at_once)
    monkeypatch.setattr(learner_module, "pass_size_on", lambda _: 16)
    base = save_model(tmp_path / "base", architecture)
    learner = learner_of(base)
    plain = with_peft(base, learner, tmp_path / "adapter")
    for [example] in BATCH:
        tokens = plain.encode(example.request, f"ESI-{example.level}")
        labels = [-100] * (len(tokens) - 1) + tokens[-1:]
        output = plain.network(input_ids=torch.tensor([tokens]), labels=torch.tensor([labels]))
        one, two, _ = output.logits[0, -2, plain.tokenizer.convert_tokens_to_ids(list(LEVELS))].softmax(-1)
        ranked = (one - int(example.level == "1")) ** 2 + (one + two - int(example.level != "3")) ** 2
        (output.loss + 2 * ranked).backward()
    expected = gradient(weight for weight in plain.network.parameters() if weight.requires_grad)
    assert torch.allclose(gradient_of_a_step(learner), expected, atol=1e-5)


@pytest.mark.parametrize("settings", [{"precision": "bfloat16"}, {"qlora": True}])
def test_fewer_bits_point_the_same_way(tmp_path, settings):
    base = save_model(tmp_path, hidden_size=64, intermediate_size=128, initializer_range=0.05)
    exact, rough = gradient_of_a_step(learner_of(base)), gradient_of_a_step(learner_of(base, **settings))
    assert 0.9 < exact @ rough < 0.999999


@pytest.mark.parametrize("architecture", ["mixtral", "gpt2", "qwen2", "gemma2", "opt"])
def test_other_architectures_take_a_step_in_bfloat16(tmp_path, architecture):
    learner = learner_of(save_model(tmp_path, architecture), precision="bfloat16")
    assert gradient_of_a_step(learner).isfinite().all()


def test_a_case_that_comes_twice_in_a_batch_counts_twice(llama):
    assert sum(map(len, learner_of(llama).score([BATCH[0], BATCH[0]]))) == 2


@pytest.mark.parametrize("labels", [LEVELS, ("1", "10", "high")])
def test_the_learner_an_audit_and_peft_score_alike(llama, tmp_path, labels):
    learner, asked = learner_of(llama), request(NOTES[0], labels)
    plain = with_peft(llama, learner, tmp_path)
    [[scored]] = learner.score([[Example(QUESTION, asked, "1")]])
    [reply], [before] = ask(tmp_path, [asked]), ask(llama, [asked])
    assert scored.original.tolist() == pytest.approx(list(reply.logprobs.values()), abs=1e-4)
    assert reply.logprobs[labels[-1]] == pytest.approx(plain.logprobs(asked)[labels[-1]], abs=1e-4)
    assert reply.logprobs != pytest.approx(before.logprobs, abs=1e-2)
    assert reply.method == "labels scored on a prefix tree"


def test_the_twin_loss_closes_the_gap_that_labels_alone_leave(llama):
    twinned = [[Example(QUESTION, request(NOTES[0]), "2", (request(NOTES[2]), request(NOTES[3])))]]

    def gap_after(twin_weight):
        learner = learner_of(llama)
        optimizer = torch.optim.Adam(learner.weights.values(), lr=1e-3)
        for _ in range(20):
            take_step(learner, optimizer, twinned, twin_weight)
        [[scored]] = learner.score(twinned)
        return max((twin.softmax(-1) - scored.original.softmax(-1)).abs().sum() for twin in scored.twins)

    assert gap_after(20) < gap_after(0) / 3
