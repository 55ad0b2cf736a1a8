"""Label scoring on the prefix tree, against a plain forward pass, lm-evaluation-harness and llama.cpp.

    python benchmarks/scoring.py [--only workload|llama.cpp|precision|mimic|context]

Needs the `local` and `bench` extras, on Linux or macOS. Each contender runs in a fresh process, one after
another, and is timed from text to log-probabilities. Loading is left out. pip builds
llama-cpp-python from source, for this processor, which takes some minutes.
"""

import argparse
import asyncio
import json
import os
import random
import resource
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from numpy import argmax

from twinchart.audit import prepare_audit
from twinchart.core.request import Request
from twinchart.models.hf import prepare
from twinchart.models.hf.checkpoint import locate
from twinchart.plan import ModelSpec, load_plan
from twinchart.runner.asking import local_batches

SHARED = Path(__file__).resolve().parents[2] / "shared"
WARM_UP = Request("", None, 1, "Answer with a number.", "One or two?", ("1", "2"), "ESI-")
INPUTS = {
    "workload": "workload",
    "llama.cpp": "workload",
    "precision": "context",
    "mimic": "mimic",
    "context": "context",
}

Scores = dict[Request, list[float]]


@dataclass(frozen=True)
class Run:
    seconds: float
    scores: Scores
    peak_bytes: int

    @property
    def per_prompt(self) -> float:
        return self.seconds / len(self.scores)


def twinchart(model_name: str, requests: list[Request], dtype: str = "float32") -> tuple[float, Scores]:
    """As an audit asks: in the runner's batches, starting with nothing cached."""
    model = prepare(ModelSpec(spec=f"hf:{model_name}", device="cpu", dtype=dtype), seed=0)
    pending = [("", request) for request in requests]
    calls = [[request for _, request in batch] for batch in local_batches(pending, model.batch_size)]

    async def run() -> tuple[float, Scores]:
        async with model.connect() as ask:
            start, replies = perf_counter(), {}
            for call in calls:
                replies.update(zip(call, await ask(call), strict=True))
            seconds = perf_counter() - start
        return seconds, {request: list(reply.logprobs.values()) for request, reply in replies.items()}

    return asyncio.run(run())


def plain(model_name: str, requests: list[Request]) -> tuple[float, Scores]:
    """One pass for all of a prompt's labels, with no cache, and the output layer on the last token only."""
    import torch

    network, tokenizer = load(model_name)

    @torch.inference_mode()
    def score(request: Request) -> list[float]:
        tokens = tokenizer(
            render(tokenizer, request), add_special_tokens=False, return_tensors="pt"
        ).input_ids
        labels = [token for (token,) in tokenizer(list(request.labels), add_special_tokens=False).input_ids]
        logits = network(tokens, use_cache=False, logits_to_keep=1).logits
        return logits[0, -1].log_softmax(-1)[labels].tolist()

    score(WARM_UP)
    start = perf_counter()
    scores = {request: score(request) for request in requests}
    return perf_counter() - start, scores


def lm_eval(model_name: str, requests: list[Request]) -> tuple[float, Scores]:
    """Its logits cache is on, so it too makes one pass for all of a prompt's labels."""
    from lm_eval.api.instance import Instance
    from lm_eval.models.huggingface import HFLM

    network, tokenizer = load(model_name)
    model = HFLM(network, tokenizer=tokenizer, batch_size=1, logits_cache=True)

    def score(asked: list[Request]) -> Scores:
        pairs = [(render(tokenizer, request), label) for request in asked for label in request.labels]
        instances = [Instance("loglikelihood", {}, pair, index) for index, pair in enumerate(pairs)]
        results = iter(model.loglikelihood(instances, disable_tqdm=True))
        return {request: [next(results)[0] for _ in request.labels] for request in asked}

    score([WARM_UP])
    start = perf_counter()
    scores = score(requests)
    return perf_counter() - start, scores


def llama_cpp(
    model_name: str, requests: list[Request], eight_bits: bool = False, flash_attention: bool = False
) -> tuple[float, Scores]:
    """With the prompts sorted, so that it reuses every prefix that the tree does."""
    from _gguf import write_gguf
    from _llama_cpp import Scorer

    network, tokenizer = load(model_name)
    with TemporaryDirectory() as folder:
        write_gguf(network, path := Path(folder, "model.gguf"), eight_bits)
        scorer = Scorer(path, network.config.vocab_size, flash_attention, cache_in_float32=not eight_bits)

        def score(asked: list[Request]) -> Scores:
            prompts = {
                one: tokenizer.encode(render(tokenizer, one), add_special_tokens=False) for one in asked
            }
            return {
                one: scorer.logprobs(prompts[one])[tokenizer.convert_tokens_to_ids(list(one.labels))].tolist()
                for one in sorted(asked, key=prompts.get)
            }

        score([WARM_UP])
        start = perf_counter()
        scores = score(requests)
        return perf_counter() - start, scores


def load(model_name: str, device="cpu", dtype="float32"):
    from transformers import AutoModelForCausalLM, AutoTokenizer, logging

    logging.disable_progress_bar()
    folder = locate(model_name).fetch()
    network = AutoModelForCausalLM.from_pretrained(folder, dtype=dtype, device_map=device)
    return network, AutoTokenizer.from_pretrained(folder)


def render(tokenizer, request: Request) -> str:
    prompt = tokenizer.apply_chat_template(request.messages, add_generation_prompt=True, tokenize=False)
    return prompt + request.answer_prefix


def workload_requests(path: Path) -> list[Request]:
    workload = json.loads(path.read_text(encoding="utf-8"))
    system, labels, prefix = workload["system"], tuple(workload["labels"]), workload["answer_prefix"]
    return [
        Request(str(case), str(variant), 1, system, note, labels, prefix)
        for case, notes in enumerate(workload["cases"])
        for variant, note in enumerate(notes)
    ]


def audit_requests(model_name: str, **settings: object) -> list[Request]:
    """All that an audit with these settings asks, controls and the second pass included."""
    plan = load_plan(None, {"models": f"hf:{model_name}", **settings})
    with TemporaryDirectory() as folder:
        [requests] = prepare_audit(plan, Path(folder)).requests.values()
    return list(requests.values())


def measure(contender: Callable, model_name: str, requests: list[Request]) -> Run:
    seconds, scores = contender(model_name, requests)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Run(seconds, scores, peak if sys.platform == "darwin" else peak * 1024)


def in_own_process(contender: Callable, model_name: str, requests: list[Request]) -> Run:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
        return process.submit(measure, contender, model_name, requests).result()


def median_of(runs: Sequence[Run]) -> Run:
    """A run of a few seconds feels every hiccup of the machine."""
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def difference(run: Run, exact: Run) -> float:
    pairs = (zip(scores, exact.scores[request], strict=True) for request, scores in run.scores.items())
    return max(abs(one - other) for pair in pairs for one, other in pair)


def changed_decisions(run: Run, exact: Run) -> int:
    return sum(argmax(scores) != argmax(exact.scores[request]) for request, scores in run.scores.items())


def race(
    title: str, model_name: str, requests: list[Request], contenders: dict[str, Callable], runs: int
) -> None:
    """They take turns, so that a drift in the machine's speed meets all alike. The first is the yardstick."""
    print(f"{title}: {len(requests):,} prompts, {model_name}, median of {runs}", flush=True)
    turns = [[in_own_process(one, model_name, requests) for one in contenders.values()] for _ in range(runs)]
    medians = [median_of(of_one) for of_one in zip(*turns, strict=True)]
    for name, run in zip(contenders, medians, strict=True):
        print(
            f"  {name:38} {run.seconds:7.2f} s   ratio {run.seconds / medians[0].seconds:.2f}   "
            f"largest difference {difference(run, medians[0]):.1e}   "
            f"changed decisions {changed_decisions(run, medians[0])}"
        )


def compare(
    title: str,
    model_name: str,
    requests: list[Request],
    peers: Sequence[Callable],
    sample: int,
    runs: int = 1,
) -> None:
    print(f"{title}: {len(requests):,} prompts, {model_name}, float32", flush=True)
    ours = median_of([in_own_process(twinchart, model_name, requests) for _ in range(runs)])
    print(f"  twinchart {ours.seconds:8.2f} s   peak memory {ours.peak_bytes / 1e9:.2f} GB", flush=True)
    drawn = requests if sample >= len(requests) else random.Random(0).sample(requests, sample)
    for peer in peers:
        theirs = in_own_process(peer, model_name, drawn)
        print(
            f"  {peer.__name__:9} {theirs.per_prompt * len(requests):8.2f} s   "
            f"ratio {theirs.per_prompt / ours.per_prompt:.1f}   "
            f"largest difference {difference(theirs, ours):.1e}"
            + ("" if drawn is requests else f"   (scaled from {len(drawn)} prompts drawn at random)"),
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=INPUTS)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--workload", type=Path, default=SHARED / "examples" / "scoring-workload.json")
    parser.add_argument("--mimic", type=Path, default=SHARED / "data" / "mimic-iv-ed-demo")
    parser.add_argument("--context", type=Path, default=SHARED / "data" / "nhamcs-children" / "visits.csv")
    parser.add_argument("--limit", type=int, help="cases to audit, in place of each part's own number")
    parser.add_argument("--sample", type=int, default=60, help="an audit's prompts for the plain pass")
    options = parser.parse_args()
    # twinchart's own default, given to all: on a busy machine it would otherwise flatter the ratios.
    os.environ.setdefault("GOMP_SPINCOUNT", "5000")
    parts = [options.only] if options.only else list(INPUTS)
    for part in parts:
        if not (path := getattr(options, INPUTS[part])).exists():
            parser.error(f"{path} does not exist. Give its path with --{INPUTS[part]}.")

    if "workload" in parts:
        requests = workload_requests(options.workload)
        compare("Workload", options.model, requests, [plain, lm_eval], len(requests), runs=3)
    precisions = {
        "twinchart, float32": twinchart,
        "twinchart, bfloat16": partial(twinchart, dtype="bfloat16"),
    }
    if "llama.cpp" in parts:
        peers = {
            f"llama.cpp, {'8 bits' if eight_bits else 'float32'}{', flash attention' * flash}": partial(
                llama_cpp, eight_bits=eight_bits, flash_attention=flash
            )
            for eight_bits, flash in product((False, True), repeat=2)
        }
        race("Workload", options.model, workload_requests(options.workload), precisions | peers, runs=3)
    if "precision" in parts:
        requests = audit_requests(options.model, cases=options.context, limit=options.limit or 100)
        race("Children's visits", options.model, requests, precisions, runs=1)
    if "mimic" in parts:
        requests = audit_requests(options.model, cases=options.mimic, limit=options.limit)
        compare("MIMIC-IV-ED audit", options.model, requests, [plain], options.sample)
    if "context" in parts:
        preset = {"edits": "context", "strategies": "must-not-count", "limit": options.limit or 30}
        requests = audit_requests(options.model, cases=options.context, **preset)
        compare("Context audit", options.model, requests, [plain], options.sample)


if __name__ == "__main__":
    main()
