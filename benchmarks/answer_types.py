"""The time to report 100,000 numeric answers, against as many levels.

    python benchmarks/answer_types.py [--answers N]

Both runs have the same synthetic visits, and a noisy model that replies in JSON. Nearly every number is
distinct.
"""

import argparse
import json
import random
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import polars as pl

import twinchart
from twinchart.synthetic.visits import synthetic_visits

DICE = random.Random(0)
TYPES = {
    "level": ({"type": "level", "levels": [1, 2, 3, 4, 5]}, lambda: DICE.choice([2, 3, 3, 3, 4])),
    "number": ({"type": "number"}, lambda: round(DICE.gauss(10, 1), 5)),
}
ANSWERS_PER_CASE = 6


def seconds_to_report(kind: str, cases: int) -> tuple[int, float]:
    question, draw = TYPES[kind]

    async def model(messages: object) -> str:
        return json.dumps({"answer": draw()})

    with TemporaryDirectory() as name:
        visits = pl.DataFrame(synthetic_visits(cases)[:cases], infer_schema_length=None)
        twinchart.run(cases=visits, models=model, prompt="Answer.", questions={"answer": question}, out=name)
        start = perf_counter()
        audit = twinchart.report(Path(name))
        return len(audit.answers_frame()), perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=100_000)
    cases = parser.parse_args().answers // ANSWERS_PER_CASE
    times = {kind: seconds_to_report(kind, cases) for kind in TYPES}
    for kind, (answers, seconds) in times.items():
        print(f"{kind}: {answers:,} answers reported in {seconds:.1f} s")
    print(f"Numbers take {times['number'][1] / times['level'][1]:.2f} times as long as levels.")


if __name__ == "__main__":
    main()
