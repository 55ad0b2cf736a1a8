import asyncio
import json
import os
import shutil
import subprocess
import sys
import threading
import weakref
from contextlib import ExitStack

import huggingface_hub
import psutil
import pytest
import torch
from models.hf.tiny import NOTES, TREE, Plain, ask, make_tokenizer, prepared, request, save_model
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForImageTextToText,
    BitsAndBytesConfig,
    LlamaForCausalLM,
)

from twinchart.errors import InputError, TwinchartError
from twinchart.models import hf
from twinchart.models.hf import engine
from twinchart.models.hf.checkpoint import locate
from twinchart.models.hf.hardware import default_dtype
from twinchart.models.hf.loading import import_bitsandbytes

REQUESTS = [request(NOTES[0])]


@pytest.fixture
def folder(llama, tmp_path):
    return shutil.copytree(llama, tmp_path / "model")


@pytest.fixture
def hub_cache(tmp_path, monkeypatch):
    """An empty cache, with the Hub out of reach."""
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    return tmp_path / "hub" / "models--acme--tiny"


def cache_commit(repository, folder, commit):
    shutil.copytree(folder, repository / "snapshots" / commit)
    (repository / "refs").mkdir(exist_ok=True)
    (repository / "refs" / "main").write_text(commit)


def edit_config(folder, **changes):
    config = folder / "config.json"
    config.write_text(json.dumps({**json.loads(config.read_text()), **changes}))


def connect(model):
    async def run():
        async with model.connect() as ask:
            return await ask(REQUESTS)

    return asyncio.run(run())


def test_preparing_imports_no_torch_and_asking_prints_nothing(llama):
    script = f"""
import asyncio, sys
from twinchart.models.hf import prepare
from twinchart.models.model import Request
from twinchart.plan import ModelSpec
model = prepare(ModelSpec(spec={f"hf:{llama}"!r}, max_tokens=2), 0)
assert not {{"torch", "transformers"}} & set(sys.modules)
async def run():
    async with model.connect() as ask:
        replies = await ask([Request("a", None, 0, "Triage.", "Pain.", each) for each in [("1", "2"), ()]])
        assert all(reply.output_tokens for reply in replies)
asyncio.run(run())
"""
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_a_missing_extra_names_the_install_command(llama, monkeypatch):
    monkeypatch.setattr(hf, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r'pip install "\.\[local\]"'):
        prepared(llama)


@pytest.mark.usefixtures("hub_cache")
def test_an_unknown_model_is_refused_with_a_remedy(tmp_path, llama):
    for target, message in [
        ("", "has no name"),
        (tmp_path / "missing", "no such folder"),
        ("./missing", "no such folder"),
        (r"C:\models\missing", "no such folder"),
        (tmp_path, "is not a model"),
        (llama / "model.safetensors", "is a file"),
        ("acme/tiny", "spelling.*connection"),
    ]:
        with pytest.raises(InputError, match=message):
            prepared(target)


def test_a_cached_hub_model_works_offline_and_loads_the_commit_it_fingerprinted(hub_cache, llama, tmp_path):
    cache_commit(hub_cache, llama, "a" * 40)
    model = prepared("acme/tiny")
    cache_commit(hub_cache, save_model(tmp_path / "next", seed=1), "b" * 40)
    assert prepared("acme/tiny").fingerprint != model.fingerprint
    [reply] = connect(model)
    assert reply.served_by == "acme/tiny@aaaaaaaaaaaa"
    assert reply.logprobs == ask(llama, REQUESTS)[0].logprobs


def test_weights_that_cannot_be_downloaded_say_so(hub_cache, folder):
    (folder / "model.safetensors").unlink()
    cache_commit(hub_cache, folder, "a" * 40)
    with pytest.raises(TwinchartError, match="Cannot download acme/tiny"):
        ask("acme/tiny", REQUESTS)


@pytest.mark.parametrize(
    "name",
    ["model.safetensors", "config.json", "generation_config.json", "tokenizer.json", "chat_template.jinja"],
)
def test_the_fingerprint_follows_a_folders_contents(llama, folder, name):
    (folder / "README.md").write_text("Notes.")
    assert prepared(folder).fingerprint == prepared(llama).fingerprint
    content = (folder / name).read_bytes()
    (folder / name).write_bytes(content[:-1] + bytes([content[-1] ^ 1]))
    assert prepared(folder).fingerprint != prepared(llama).fingerprint


def test_the_fingerprint_follows_every_setting_that_can_change_an_answer(llama):
    different = [
        {},
        {"dtype": "bfloat16"},
        {"temperature": 0.5},
        {"temperature": 0.5, "seed": 1},
        {"temperature": 0.7},
        {"max_tokens": 9},
        {"answer": "text"},
        {"version": "2"},
    ]
    same = [{}, {"seed": 1}, {"temperature": 0}, {"answer": "labels"}, {"name": "ours"}, {"device": None}]
    assert len({prepared(llama, **settings).fingerprint for settings in different}) == len(different)
    assert len({prepared(llama, **settings).fingerprint for settings in same}) == 1


def test_only_a_temperature_makes_a_model_sampled(llama):
    assert [prepared(llama, temperature=value).sampled for value in (None, 0, 0.1)] == [False, False, True]


def test_weights_saved_after_the_fingerprint_are_refused(folder):
    model = prepared(folder)
    save_model(folder, seed=1)
    with pytest.raises(TwinchartError, match="changed after the audit began"):
        connect(model)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "model.safetensors").write_bytes(b"cut short"), "save it again"),
        (lambda folder: edit_config(folder, num_hidden_layers=3), "weights lack"),
        (lambda folder: edit_config(folder, model_type="unheard-of"), "upgrade transformers"),
        (lambda folder: [file.unlink() for file in folder.glob("tokenizer*")], "tokenizer"),
    ],
)
def test_a_broken_checkpoint_is_an_error_with_a_remedy(folder, damage, message):
    damage(folder)
    with pytest.raises(TwinchartError, match=f"Cannot load the model model: .*{message}"):
        ask(folder, REQUESTS)


def test_a_checkpoints_own_code_is_never_run(folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w').close()")
    classes = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    edit_config(folder, model_type="own", auto_map=classes)
    with pytest.raises(TwinchartError, match="code of its own"):
        ask(folder, REQUESTS)
    assert not (folder / "ran").exists()


@pytest.mark.parametrize("device", ["cuda:99", "gpu"])
def test_a_missing_device_is_named(llama, device):
    with pytest.raises(InputError, match=f"no device '{device}'"):
        ask(llama, REQUESTS, device=device)


def test_leaving_frees_the_weights_though_ask_is_kept(llama, monkeypatch):
    networks, load = [], engine.load_network

    def watched(*arguments, **options):
        network = load(*arguments, **options)
        networks.append(weakref.ref(network))
        return network

    async def run():
        async with prepared(llama).connect() as ask:
            assert (await ask(REQUESTS))[0].method == TREE
            assert networks[0]() is not None
        assert networks[0]() is None

    monkeypatch.setattr(engine, "load_network", watched)
    asyncio.run(run())


def test_the_loop_stays_free_and_cancelling_stops_the_work(llama):
    working, passes, hooks = threading.Event(), [], ExitStack()

    async def write():
        async with prepared(llama, max_tokens=900).connect() as ask:
            hooks.enter_context(torch.nn.modules.module.register_module_forward_hook(count))
            await ask([request(NOTES[0], (), system=str(number)) for number in range(50)])

    def count(module, *_):
        if isinstance(module, LlamaForCausalLM):
            passes.append(module)
            working.set()

    async def run():
        task = asyncio.create_task(write())
        await asyncio.to_thread(working.wait, 60)
        task.cancel()
        await task

    with hooks, pytest.raises(asyncio.CancelledError):
        asyncio.run(run())
    assert 0 < len(passes) < 900


@pytest.mark.parametrize("kind", ["gemma3", "mistral3", "qwen2_5_vl"])
def test_the_text_side_of_a_multimodal_checkpoint_takes_the_tree(tmp_path, kind):
    tokenizer = make_tokenizer()
    sizes = {"hidden_size": 32, "intermediate_size": 48, "num_hidden_layers": 2, "num_attention_heads": 4}
    text = {
        **sizes,
        "num_key_value_heads": 2,
        "head_dim": 8,
        "vocab_size": len(tokenizer),
        "initializer_range": 0.2,
    }
    text |= {"bos_token_id": 0, "eos_token_id": 2, "pad_token_id": None}
    vision = (
        {"depth": 1, "hidden_size": 32, "num_heads": 4, "out_hidden_size": 32}
        if kind == "qwen2_5_vl"
        else sizes
    )
    if kind == "qwen2_5_vl":
        text["rope_parameters"] = {"rope_type": "default", "mrope_section": [2, 1, 1], "rope_theta": 1e4}
    config = AutoConfig.for_model(kind, text_config=text, vision_config=vision)
    (whole := AutoModelForImageTextToText.from_config(config).eval()).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    plain = Plain.__new__(Plain)
    plain.tokenizer, plain.network = tokenizer, whole
    scored, written = ask(tmp_path, [request(NOTES[0]), request(NOTES[1], ())], max_tokens=4)
    assert (scored.method, written.text) == (TREE, plain.greedy(request(NOTES[1]), 4))
    assert scored.logprobs == pytest.approx(plain.logprobs(request(NOTES[0])), abs=1e-4)


def test_a_4_bit_checkpoint_is_taken_as_it_is(tmp_path):
    import_bitsandbytes()
    wide = save_model(tmp_path / "wide", hidden_size=64, intermediate_size=128, head_dim=16)
    nf4 = BitsAndBytesConfig(load_in_4bit=True, bnb_4bit_quant_type="nf4")
    AutoModelForCausalLM.from_pretrained(wide, quantization_config=nf4, device_map="cpu").save_pretrained(
        tmp_path / "small"
    )
    make_tokenizer().save_pretrained(tmp_path / "small")
    [reply] = ask(tmp_path / "small", [request(NOTES[0])])
    assert reply.method == f"{TREE} with quantized weights"
    assert reply.logprobs == pytest.approx(Plain(tmp_path / "small").logprobs(request(NOTES[0])), abs=0.1)


@pytest.mark.parametrize(
    ("device", "share_of_memory", "dtype"),
    [("cpu", 0.01, "float32"), ("cpu", 0.6, "bfloat16"), ("cuda", 0.01, "bfloat16")],
)
def test_the_default_precision_suits_the_machine(tmp_path, device, share_of_memory, dtype):
    assert default_dtype(sized(tmp_path, share_of_memory), device) == dtype


def test_a_model_that_cannot_fit_is_refused_before_it_is_loaded(tmp_path):
    with pytest.raises(InputError, match=r"GB in bfloat16.*4-bit.*vLLM"):
        ask(sized(tmp_path, 3).path, [request(NOTES[0])])


def sized(folder, share_of_memory):
    """A checkpoint in bfloat16, whose index claims this share of the machine's memory."""
    save_model(folder, change=lambda network: network.bfloat16())
    index = {"metadata": {"total_size": int(share_of_memory * psutil.virtual_memory().total)}}
    (folder / "model.safetensors.index.json").write_text(json.dumps(index))
    return locate(str(folder))
