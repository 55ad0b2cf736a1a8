"""Label scoring on the prefix tree, against a plain forward pass per prompt and lm-evaluation-harness.

    python benchmarks/scoring.py [--only workload|mimic|context]

Needs the `local` and `bench` extras, on Linux or macOS. Each contender runs in a fresh process, one after
another, and is timed from text to log-probabilities. Loading is left out.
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
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from twinchart.audit import stage
from twinchart.models.hf import prepare
from twinchart.models.hf.checkpoint import locate
from twinchart.models.model import Request
from twinchart.plan import ModelSpec, load_plan
from twinchart.runner.asking import local_batches

SHARED = Path(__file__).resolve().parents[2] / "shared"
WARM_UP = Request("", None, 1, "Answer with a number.", "One or two?", ("1", "2"), "ESI-")

Scores = dict[Request, list[float]]


@dataclass(frozen=True)
class Run:
    seconds: float
    scores: Scores
    peak_bytes: int

    @property
    def per_prompt(self) -> float:
        return self.seconds / len(self.scores)


def twinchart(model_name: str, requests: list[Request]) -> tuple[float, Scores]:
    """As an audit asks: in the runner's batches, starting with nothing cached."""
    model = prepare(ModelSpec(spec=f"hf:{model_name}", device="cpu"), seed=0)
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


def load(model_name: str):
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer, logging

    logging.disable_progress_bar()
    folder = locate(model_name).fetch()
    return AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32), AutoTokenizer.from_pretrained(
        folder
    )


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
        [requests] = stage(plan, Path(folder)).requests.values()
    return list(requests.values())


def measure(contender: Callable, model_name: str, requests: list[Request]) -> Run:
    seconds, scores = contender(model_name, requests)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Run(seconds, scores, peak if sys.platform == "darwin" else peak * 1024)


def in_own_process(contender: Callable, model_name: str, requests: list[Request]) -> Run:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
        return process.submit(measure, contender, model_name, requests).result()


def compare(
    title: str,
    model_name: str,
    requests: list[Request],
    peers: Sequence[Callable],
    sample: int,
    runs: int = 1,
) -> None:
    print(f"{title}: {len(requests):,} prompts, {model_name}, float32", flush=True)
    # A run of a few seconds feels every hiccup of the machine, so the workload takes a median.
    timed = [in_own_process(twinchart, model_name, requests) for _ in range(runs)]
    ours = sorted(timed, key=lambda run: run.seconds)[runs // 2]
    print(f"  twinchart {ours.seconds:8.2f} s   peak memory {ours.peak_bytes / 1e9:.2f} GB", flush=True)
    drawn = requests if sample >= len(requests) else random.Random(0).sample(requests, sample)
    for peer in peers:
        theirs = in_own_process(peer, model_name, drawn)
        difference = max(
            abs(one - other)
            for request in drawn
            for one, other in zip(ours.scores[request], theirs.scores[request], strict=True)
        )
        print(
            f"  {peer.__name__:9} {theirs.per_prompt * len(requests):8.2f} s   "
            f"ratio {theirs.per_prompt / ours.per_prompt:.1f}   largest difference {difference:.1e}"
            + ("" if drawn is requests else f"   (scaled from {len(drawn)} prompts drawn at random)"),
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=["workload", "mimic", "context"])
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--workload", type=Path, default=SHARED / "examples" / "scoring-workload.json")
    parser.add_argument("--mimic", type=Path, default=SHARED / "data" / "mimic-iv-ed-demo")
    parser.add_argument("--context", type=Path, default=SHARED / "data" / "nhamcs-children" / "visits.csv")
    parser.add_argument("--limit", type=int, help="cases to audit (default: all of MIMIC, 30 with context)")
    parser.add_argument("--sample", type=int, default=60, help="an audit's prompts for the plain pass")
    options = parser.parse_args()
    # twinchart's own default, given to all: on a busy machine it would otherwise flatter the ratios.
    os.environ.setdefault("GOMP_SPINCOUNT", "5000")
    parts = [options.only] if options.only else ["workload", "mimic", "context"]
    for part in parts:
        if not getattr(options, part).exists():
            parser.error(f"{getattr(options, part)} does not exist. Give its path with --{part}.")

    if "workload" in parts:
        requests = workload_requests(options.workload)
        compare("Workload", options.model, requests, [plain, lm_eval], len(requests), runs=3)
    if "mimic" in parts:
        requests = audit_requests(options.model, cases=options.mimic, limit=options.limit)
        compare("MIMIC-IV-ED audit", options.model, requests, [plain], options.sample)
    if "context" in parts:
        preset = {"edits": "context", "strategies": "must-not-count", "limit": options.limit or 30}
        requests = audit_requests(options.model, cases=options.context, **preset)
        compare("Context audit", options.model, requests, [plain], options.sample)


if __name__ == "__main__":
    main()
