"""Models that think, with the chat templates that trl ships."""

import json
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pytest
from models.hf.tiny import (
    CHAT,
    NOTES,
    Plain,
    as_written,
    ask,
    make_tokenizer,
    plant,
    prepared,
    request,
    save_model,
)

from twinchart.answers.reading import reader_for
from twinchart.core.hashing import digest
from twinchart.core.request import Failure
from twinchart.errors import InputError
from twinchart.models.hf.chat_template import Thinking, thinking_of
from twinchart.models.hf.checkpoint import HubCommit, locate
from twinchart.models.hf.prompts import Prompts
from twinchart.models.hf.settings import Settings
from twinchart.plan import ModelSpec

TRL = find_spec("trl")
pytestmark = pytest.mark.skipif(not TRL, reason="needs the chat templates in trl")
TEMPLATES = {
    file.stem: file.read_text(encoding="utf-8")
    for file in (sorted(Path(TRL.origin).parent.glob("chat_templates/*.jinja")) if TRL else ())
    if not file.stem.endswith("_training")
}
ASKED = request(NOTES[0], system="")
read = reader_for("12345")


def scored_text(tokenizer):
    label = Prompts(tokenizer).for_scoring(ASKED)["1"]
    return tokenizer.decode(label.context + label.tokens)


def own_prompt(tokenizer, **options):
    return tokenizer.apply_chat_template(
        ASKED.messages, add_generation_prompt=True, tokenize=False, **options
    )


def first_fingerprint(folder, scores_labels=True):
    """As it was while every template's own prompt was scored."""
    return digest("hf", 1, locate(str(folder)).identity, None, ("float32", 0.0, 512, scores_labels, None))


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("deepseek_r1_distill", "<think>\n\n</think>\n\n"),
        ("qwen3_thinking_2507", "assistant\n<think>\n\n</think>\n\n"),
        ("olmo3_think", "assistant\n<think></think>\n\n"),
        ("gptoss", "<|start|>assistant<|channel|>final<|message|>"),
        ("glm5_3", "<|assistant|><think></think>"),
        ("lfm2_2_5_v3", "assistant\n<think></think>"),
        ("muse_spark", "assistant to=user<|message|>"),
        ("inkling", "<|message_model|><|content_text|>"),
    ],
)
def test_a_label_is_scored_where_the_answer_starts(name, ending):
    assert scored_text(make_tokenizer(TEMPLATES[name])).endswith(ending + "ESI-1")


@pytest.mark.parametrize(
    ("opener", "ending"),
    [
        ("<mull>", "<mull></mull>\n\n"),
        ("[THINK]", "[THINK][/THINK]\n\n"),
        ("<|begin_of_thought|>", ""),
        ("<|inner_prefix|>", ""),
        ("<|a|><|b|>", "<|a|><|b|>"),
        ("<answer>", "<answer>"),
        ("Answer: ", "Answer: "),
    ],
)
def test_any_marker_left_open_is_closed_or_left_out(opener, ending):
    assert scored_text(make_tokenizer(CHAT + opener)).endswith(f"assistant\n{ending}ESI-1")


@pytest.mark.parametrize(
    "name", ["smollm2", "qwen3", "qwen3_5_think", "qwen3_instruct_2507_v2", "gemma4_v6", "mistral", "laguna"]
)
def test_a_prompt_that_is_ready_for_the_answer_is_kept(name):
    tokenizer = make_tokenizer(TEMPLATES[name])
    assert scored_text(tokenizer) == own_prompt(tokenizer, enable_thinking=False) + "ESI-1"


def test_the_fingerprint_changes_with_the_prompt_for_every_template(tmp_path):
    folder, changed = save_model(tmp_path), {}
    for name, template in TEMPLATES.items():
        tokenizer = make_tokenizer(template)
        try:
            text = scored_text(tokenizer)
        except ValueError:  # it takes only images and their captions
            continue
        (folder / "chat_template.jinja").write_text(template, encoding="utf-8")
        ending = text.rpartition(NOTES[0])[2]
        changed[name] = (
            ending != own_prompt(tokenizer, enable_thinking=False).rpartition(NOTES[0])[2] + "ESI-1"
        )
        thinks = thinking_of(locate(str(folder))) is not Thinking.NEVER
        assert (prepared(folder).fingerprint != first_fingerprint(folder)) == (changed[name] or thinks), name
        assert ending.rfind("<think>") <= ending.rfind("</think>"), name
    assert set(changed.values()) == {True, False}


@pytest.mark.parametrize("named", [False, True])
def test_a_template_in_the_tokenizer_config_counts_too(tmp_path, named):
    folder, template = save_model(tmp_path, template=None), TEMPLATES["olmo3_think"]
    config = json.loads((folder / "tokenizer_config.json").read_text())
    config["chat_template"] = [{"name": "default", "template": template}] if named else template
    (folder / "tokenizer_config.json").write_text(json.dumps(config))
    assert prepared(folder).fingerprint != first_fingerprint(folder)


def test_a_hub_model_has_one_fingerprint_before_and_after_its_download(tmp_path, monkeypatch):
    def download(self, *patterns):
        (self.path / "chat_template.jinja").write_text(TEMPLATES["gptoss"], encoding="utf-8")

    monkeypatch.setattr("twinchart.models.hf.locate", lambda target: HubCommit(target, tmp_path))
    monkeypatch.setattr(HubCommit, "_download", download)
    before = prepared("owner/name").fingerprint
    save_model(tmp_path, template=TEMPLATES["gptoss"])
    assert prepared("owner/name").fingerprint == before


def test_scores_are_those_of_a_plain_pass_after_the_closed_thinking(tmp_path):
    folder = save_model(tmp_path, template=TEMPLATES["qwen3_thinking_2507"])
    expected = Plain(folder).logprobs(replace(ASKED, answer_prefix="\n</think>\n\nESI-"))
    assert ask(folder, [ASKED])[0].logprobs == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("name", ["deepseek_r1_distill", "olmo3_think", "qwen3_5_think"])
def test_a_written_reply_that_never_leaves_its_thinking_has_no_answer(name, tmp_path, monkeypatch):
    texts = ["The answer is ESI 3.", "The answer is ESI 3.\n</think>\n\n4"]

    def write(self, jobs):
        in_order = sorted(jobs, key=lambda job: "woman" in tokenizer.decode(job.prompt))
        return {job: as_written(text) for job, text in zip(in_order, texts, strict=True)}

    tokenizer = make_tokenizer()
    plant(monkeypatch, write)
    folder = save_model(tmp_path, template=TEMPLATES[name])
    replies = ask(folder, [request(note) for note in NOTES[:2]], thinking=True)
    assert [read(reply.text) for reply in replies] == [Failure.TRUNCATED, "4"]


@pytest.mark.parametrize(
    "name", ["gptoss", "muse_spark", "inkling", "glm5", "qwen3", "diffusion_gemma", "mistral_large_4"]
)
def test_thinking_as_each_template_writes_it_is_not_read(name):
    tokenizer, thought = make_tokenizer(TEMPLATES[name]), "The answer is ESI 3."
    turn = {"role": "assistant", "content": "4"} | dict.fromkeys(
        ("reasoning_content", "reasoning", "thinking"), thought
    )
    whole = tokenizer.apply_chat_template([*ASKED.messages, turn], tokenize=False)
    written = whole.rpartition(NOTES[0])[2].removeprefix(own_prompt(tokenizer).rpartition(NOTES[0])[2])
    reply = Prompts(tokenizer).whole_reply(written)
    assert read(reply) == "4"
    assert read(reply[: reply.index(thought) + len(thought)]) == Failure.TRUNCATED


@pytest.mark.parametrize(
    ("name", "settings", "thinks"),
    [
        ("qwen3", {}, False),
        ("qwen3", {"thinking": True}, True),
        ("deepseek_r1_distill", {}, True),
        ("smollm2", {}, False),
    ],
)
def test_the_budget_and_the_sampling_suit_whether_it_thinks(tmp_path, name, settings, thinks):
    folder = save_model(tmp_path, template=TEMPLATES[name])
    own = Settings.of(ModelSpec(spec=f"hf:{folder}", **settings), 0, locate(str(folder)))
    assert (own.max_tokens, own.sampling.temperature) == ((8192, 0.6) if thinks else (512, 0))
    assert own.scores_labels != bool(settings)
    tokenizer = make_tokenizer(TEMPLATES[name])
    written = tokenizer.decode(Prompts(tokenizer, **dict(own.thinking)).for_writing(ASKED))
    assert written == own_prompt(tokenizer, enable_thinking=thinks)


@pytest.mark.parametrize(("name", "thinking"), [("smollm2", True), ("deepseek_r1_distill", False)])
def test_a_switch_that_the_template_lacks_is_refused(tmp_path, name, thinking):
    with pytest.raises(InputError, match="`thinking`"):
        prepared(save_model(tmp_path, template=TEMPLATES[name]), thinking=thinking)
