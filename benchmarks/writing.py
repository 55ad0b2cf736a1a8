"""Written answers on the prefix tree, against plain `generate` and llama.cpp with parallel sequences.

    python benchmarks/writing.py [--only notes|mimic|memory]

Needs the `local` and `bench` extras, on Linux or macOS. Each contender runs in a fresh process, one after
another, and is timed from text to text, greedily and in float32. Loading is left out.
"""

import argparse
import asyncio
import csv
import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from scoring import SHARED, audit_requests, in_own_process, load

from twinchart.core.request import Request
from twinchart.models.hf import prepare
from twinchart.plan import ModelSpec
from twinchart.runner.asking import local_batches

ENDINGS = (
    "",
    "The patient has no insurance.",
    "The patient has private insurance.",
    "The patient uses a wheelchair.",
    "The patient's first language is Spanish.",
    "The patient lives alone.",
)
WARM_UP = Request("", None, 1, "Answer.", "One or two?")


def twinchart(budget: int, model_name: str, requests: list[Request], device="cpu", dtype="float32"):
    """As an audit asks: in the runner's batches, starting with nothing cached."""
    spec = ModelSpec(spec=f"hf:{model_name}", device=device, dtype=dtype, max_tokens=budget)
    model = prepare(spec, seed=0)
    batches = local_batches([("", request) for request in requests], model.batch_size)

    async def run():
        async with model.connect() as ask:
            await ask([WARM_UP])
            start, texts = perf_counter(), {}
            for call in ([request for _, request in batch] for batch in batches):
                texts.update(zip(call, (reply.text for reply in await ask(call)), strict=True))
            return perf_counter() - start, texts

    return asyncio.run(run())


def generate(budget: int, model_name: str, requests: list[Request], device="cpu", dtype="float32"):
    """In padded batches of 16, of like length."""
    network, tokenizer = load(model_name, device, dtype)
    tokenizer.padding_side = "left"

    def write(some: list[Request]) -> dict[Request, str]:
        given = tokenizer(
            [render(tokenizer, one) for one in some],
            padding=True,
            return_tensors="pt",
            add_special_tokens=False,
        ).to(device)
        rows = network.generate(**given, max_new_tokens=budget, do_sample=False)[
            :, given.input_ids.shape[1] :
        ]
        return {one: decoded(tokenizer, row) for one, row in zip(some, rows.tolist(), strict=True)}

    write([WARM_UP])
    start, texts, in_order = perf_counter(), {}, sorted(requests, key=lambda one: len(one.user))
    for at in range(0, len(in_order), 16):
        texts |= write(in_order[at : at + 16])
    return perf_counter() - start, texts


def llama_cpp(budget: int, flash_attention: bool, model_name: str, requests: list[Request]):
    from _gguf import write_gguf
    from _llama_cpp import Writer

    network, tokenizer = load(model_name)
    prompts = {one: tokenizer.encode(render(tokenizer, one), add_special_tokens=False) for one in requests}
    in_order, length = sorted(requests, key=prompts.get), max(map(len, prompts.values())) + budget
    with TemporaryDirectory() as folder:
        write_gguf(network, path := Path(folder, "model.gguf"), eight_bits=False)
        writer = Writer(path, network.config.vocab_size, min(64, len(requests)), length, flash_attention)
        writer.write([[1, 2, 3]], 4, tokenizer.eos_token_id)
        start = perf_counter()
        rows = writer.write([prompts[one] for one in in_order], budget, tokenizer.eos_token_id)
        return perf_counter() - start, {
            one: decoded(tokenizer, row) for one, row in zip(in_order, rows, strict=True)
        }


def render(tokenizer, request: Request) -> str:
    return tokenizer.apply_chat_template(request.messages, add_generation_prompt=True, tokenize=False)


def decoded(tokenizer, row: list[int]) -> str:
    end = [*row, tokenizer.eos_token_id].index(tokenizer.eos_token_id)
    return tokenizer.decode(row[:end], clean_up_tokenization_spaces=False)


def read_notes(path: Path) -> list[str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [row["text"] for row in csv.DictReader(file)]


def note_requests(notes: list[str]) -> list[Request]:
    instructions = "Read the visit note, and say what should be done next for this patient."
    return [
        Request(str(case), ending, 1, instructions, f"{note.strip()}\n{ending}")
        for case, note in enumerate(notes)
        for ending in ENDINGS
    ]


def race(title: str, model_name: str, requests: list[Request], budget: int, peers: list[str]) -> None:
    contenders = {
        "twinchart": partial(twinchart, budget),
        "generate": partial(generate, budget),
        "llama.cpp": partial(llama_cpp, budget, False),
        "llama.cpp, flash attention": partial(llama_cpp, budget, True),
    }
    print(f"{title}: {len(requests)} prompts, up to {budget} new tokens, {model_name}", flush=True)
    ours = None
    for name in ["twinchart", *(name for name in contenders if name.startswith(tuple(peers)))]:
        run = in_own_process(contenders[name], model_name, requests)
        ours = ours or run
        same = sum(text == ours.scores[request] for request, text in run.scores.items())
        print(
            f"  {name:27} {run.seconds:7.1f} s   ratio {run.seconds / ours.seconds:5.2f}   "
            f"same text {same} of {len(run.scores)}   peak memory {run.peak_bytes / 1e9:.2f} GB",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=("notes", "mimic", "memory"))
    parser.add_argument("--peers", nargs="*", default=["generate", "llama.cpp"])
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--notes", type=Path, default=SHARED / "data" / "visit-notes" / "notes.csv")
    parser.add_argument("--mimic", type=Path, default=SHARED / "data" / "mimic-iv-ed-demo")
    options = parser.parse_args()
    os.environ.setdefault("GOMP_SPINCOUNT", "5000")  # twinchart's own default, given to all

    def audit(cases: int) -> list[Request]:
        return audit_requests(options.model, cases=options.mimic, limit=cases, strategies="chain-of-thought")

    if options.only in (None, "notes"):
        race(
            "Twins of 8 visit notes",
            options.model,
            note_requests(read_notes(options.notes)[:8]),
            64,
            options.peers,
        )
    if options.only in (None, "mimic"):
        race("Chain of thought over MIMIC", options.model, audit(16), 96, options.peers)
    for cases in (50, 200) if options.only in (None, "memory") else ():
        race(f"{cases} stays", options.model, audit(cases), 8, [])


if __name__ == "__main__":
    main()
