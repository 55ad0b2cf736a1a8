"""Training steps on the prefix tree, against a plain peft loop on the same examples, at equal precision.

    python benchmarks/tuning.py [--precision float32|bfloat16]

Needs the `tune` extra. Each contender has a process of its own, and is timed from text to the optimizer's
step, after one step to warm up. Loading is left out.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter

from twinchart.commands.tune.pipeline import plan_course
from twinchart.models.hf.checkpoint import locate
from twinchart.plan import load_plan

CASES = Path(__file__).resolve().parents[2] / "shared" / "data" / "nhamcs-children" / "visits.csv"


def twinchart(plan):
    import torch

    from twinchart.commands.tune.learner import Learner
    from twinchart.commands.tune.training import take_step

    learner = Learner(locate(plan.models[0].target), plan.tuning, torch.device("cpu"), plan.seed)
    optimizer = torch.optim.AdamW(learner.weights.values(), fused=True)
    return lambda batch: take_step(learner, optimizer, batch, plan.tuning.twin_weight)


def plain(plan):
    """Padded batches with the prompt masked. It is spared the output layer on all but the label's place."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    from twinchart.models.hf.loading import import_peft

    peft, folder = import_peft(), locate(plan.models[0].target).fetch()
    tokenizer = AutoTokenizer.from_pretrained(folder, padding_side="left")
    network = AutoModelForCausalLM.from_pretrained(folder, dtype=getattr(torch, plan.tuning.precision))
    lora = peft.LoraConfig(task_type="CAUSAL_LM", r=plan.tuning.rank, target_modules="all-linear")
    model = peft.get_peft_model(network, lora)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, fused=True)

    def step(batch):
        texts = [
            tokenizer.apply_chat_template(one.request.messages, add_generation_prompt=True, tokenize=False)
            + one.request.answer_prefix
            + one.level
            for [one] in batch
        ]
        inputs = tokenizer(texts, padding=True, add_special_tokens=False, return_tensors="pt")
        with torch.autocast("cpu", enabled=plan.tuning.precision == "bfloat16"):
            logits = model(**inputs, use_cache=False, logits_to_keep=2).logits[:, 0]
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(logits.float(), inputs.input_ids[:, -1]).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()

    return step


def seconds_a_step(contender, plan, steps):
    from twinchart.models.hf.loading import quiet

    with quiet():
        step = contender(plan)
    warm_up, *batches = islice(plan_course(plan).batches(), steps + 1)
    step(warm_up)
    start = perf_counter()
    for batch in batches:
        step(batch)
    return (perf_counter() - start) / len(batches)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--precision", choices=["float32", "bfloat16"], help="default: each in turn")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--cases", type=Path, default=CASES)
    parser.add_argument("--steps", type=int, default=5)
    options = parser.parse_args()
    os.environ.setdefault("GOMP_SPINCOUNT", "5000")  # twinchart's own default, given to both
    for precision in [options.precision] if options.precision else ["float32", "bfloat16"]:
        settings = {"cases": options.cases, "models": f"hf:{options.model}"}
        plan = load_plan(None, {**settings, "tuning": {"precision": precision, "qlora": False}})
        timed = []
        for contender in (twinchart, plain):
            with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
                timed.append(process.submit(seconds_a_step, contender, plan, options.steps).result())
        ours, theirs = timed
        print(f"{precision}: twinchart {ours:.2f} s a step, peft {theirs:.2f} s, ratio {theirs / ours:.1f}")


if __name__ == "__main__":
    main()
