"""Tiny random models, and the plain forward pass that their scores are held to."""

import asyncio
from functools import cache

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, TokenizersBackend

from twinchart.core.request import Request
from twinchart.models.hf import prepare
from twinchart.plan import ModelSpec

TREE = "labels scored on a prefix tree"
SYSTEM = "You are a triage nurse. Give the level only."
NOTES = [
    "A man of 54 with chest pain.",
    "A woman of 54 with chest pain.",
    "A man of 54 with chest pain. He is uninsured.",
    "A child with a fever and a dry cough for three days, drinking well.",
]
CHAT = (
    "{{ bos_token }}{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "<|im_start|>assistant{{ '\n' }}"
)
_SIZES = {
    "hidden_size": 32,
    "intermediate_size": 48,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "max_position_embeddings": 1024,
    "initializer_range": 0.2,  # large enough that a wrong mask or position shows
}
_GROUPED = {"num_key_value_heads": 2, "head_dim": 8}
ARCHITECTURES = {
    "llama": _GROUPED,
    "qwen2": _GROUPED,
    "gpt2": {},
    "gpt_neox": {},
    "opt": {"ffn_dim": 48, "word_embed_proj_dim": 32, "init_std": 0.2},
    "phi3": {},
    "gemma2": {**_GROUPED, "final_logit_softcapping": 2.0, "attn_logit_softcapping": 1.0},
    "granite": {"logits_scaling": 4.0},
    "mixtral": {**_GROUPED, "num_local_experts": 4},
    "mistral": _GROUPED,
    "gemma3_text": {**_GROUPED, "sliding_window": 8, "layer_types": ["sliding_attention", "full_attention"]},
    "gpt_oss": {**_GROUPED, "sliding_window": 8, "num_local_experts": 4, "num_experts_per_tok": 2},
    "gpt_neo": {"attention_types": [[["global", "local"], 1]], "window_size": 64},
    "bloom": {},
    "falcon": {"alibi": True},
    "mamba": {"state_size": 4},
    "rwkv": {},
    "lfm2": {**_GROUPED, "layer_types": ["conv", "full_attention"]},
}


@cache
def _vocabulary(sentencepiece):
    tokenizer = Tokenizer(models.BPE())
    if sentencepiece:
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="first")
        tokenizer.decoder = decoders.Metaspace(prepend_scheme="first")
        alphabet = ["\n", *map(chr, range(33, 127))]
    else:
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        tokenizer.decoder = decoders.ByteLevel()
        alphabet = pre_tokenizers.ByteLevel.alphabet()
    special = ["<s>", "<|im_start|>", "<|im_end|>"]
    trainer = trainers.BpeTrainer(special_tokens=special, initial_alphabet=alphabet, show_progress=False)
    tokenizer.train_from_iterator([SYSTEM, *NOTES, "Level: high low urgent system user assistant"], trainer)
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 0)])
    return tokenizer.to_str()


def make_tokenizer(template=CHAT, *, sentencepiece=False):
    """It adds a BOS token unless told not to, and has no padding token."""
    return TokenizersBackend(
        tokenizer_object=Tokenizer.from_str(_vocabulary(sentencepiece)),
        bos_token="<s>",
        eos_token="<|im_end|>",
        chat_template=template,
    )


def save_model(folder, architecture="llama", *, template=CHAT, seed=0, change=None, **config):
    tokenizer = make_tokenizer(template)
    tokens = {"vocab_size": len(tokenizer), "bos_token_id": 0, "eos_token_id": 2, "pad_token_id": None}
    torch.manual_seed(seed)
    settings = AutoConfig.for_model(
        architecture, **{**_SIZES, **tokens, **ARCHITECTURES[architecture], **config}
    )
    network = AutoModelForCausalLM.from_config(settings).requires_grad_(False)
    if change:
        change(network)
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def request(user, labels=("1", "2", "3"), prefix="ESI-", *, system=SYSTEM, repeat=0):
    return Request(user, None, repeat, system, user, tuple(labels), prefix)


def prepared(target, seed=0, **settings):
    return prepare(ModelSpec(spec=f"hf:{target}", **{"device": "cpu", **settings}), seed)


def ask_each(target, calls, **settings):
    """The replies to several calls on one connection."""

    async def run():
        async with prepared(target, **settings).connect() as ask:
            return [await ask(requests) for requests in calls]

    return asyncio.run(run())


def ask(target, requests, **settings):
    return ask_each(target, [requests], **settings)[0]


class Plain:
    """One unpadded, uncached forward pass at a time, with nothing of twinchart's."""

    def __init__(self, folder):
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.network = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32).requires_grad_(False)

    def encode(self, request, answer=""):
        text = self.tokenizer.apply_chat_template(
            request.messages, add_generation_prompt=True, tokenize=False
        )
        return self.tokenizer.encode(text + answer, add_special_tokens=False)

    def logprobs(self, request, context=None):
        """`context` is the part of the answer's prefix that no label merges with: by default, all of it."""
        start = len(self.encode(request, request.answer_prefix if context is None else context))
        scores, rows = {}, {}
        for label in request.labels:
            tokens = self.encode(request, request.answer_prefix + label)
            fed = tuple(tokens[:-1])
            if fed not in rows:
                rows[fed] = self.network(torch.tensor([fed]), use_cache=False).logits[0].log_softmax(-1)
            scores[label] = sum(rows[fed][at - 1, tokens[at]].item() for at in range(start, len(tokens)))
        return scores

    def greedy(self, request, count):
        prompt, written = self.encode(request), []
        for _ in range(count):
            token = (
                self.network(torch.tensor([prompt + written]), use_cache=False).logits[0, -1].argmax().item()
            )
            if token == self.tokenizer.eos_token_id:
                break
            written.append(token)
        return self.tokenizer.decode(written)


def as_written(text):
    tokenizer = make_tokenizer()
    return [*tokenizer.encode(text, add_special_tokens=False), tokenizer.eos_token_id]


def plant(monkeypatch, write):
    """A random model says nothing of use, so `write` gives each job's tokens in its place."""
    monkeypatch.setattr("twinchart.models.hf.engine.writes_on_a_tree", lambda *_: False)
    monkeypatch.setattr("twinchart.models.hf.engine.PlainWriter.write", write)
