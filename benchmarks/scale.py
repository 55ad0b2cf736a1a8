"""An audit the size of the largest published study, with an instant model, against one a tenth the size.

    python benchmarks/scale.py [--answers N] [--only function|study] [--against FOLDER]

On Linux or macOS. Each audit is the command line in a fresh process, from reading synthetic visits to the
report. `function` is a default audit of a `python:` model.
`study` has the published shape: five simulated models under four strategies.
With --against, the `src` folder of another checkout takes the place of the smaller audit.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from twinchart.synthetic.visits import synthetic_visits

INSTANT = """
def triage(messages):
    note = messages[-1]["content"]
    return "ESI-1" if "seizure" in note else f"ESI-{2 + len(note) % 41 // 14}"
"""
KINDS = ("sound", "biased", "constant", "sound", "biased")
STUDY = {
    "models": [{"spec": f"sim:{kind}", "name": f"model {number}"} for number, kind in enumerate(KINDS, 1)],
    "strategies": ["zero-shot", "chain-of-thought", "blinded", "must-not-count"],
}
SHAPES = {"function": ({"models": "python:instant:triage"}, 10), "study": (STUDY, 100)}
"""Each plan, and about how many answers a case has under it."""


def audit(settings: dict, cases: int, source: Path | None = None) -> tuple[int, float, int]:
    """Its answers, seconds and peak bytes."""
    with TemporaryDirectory() as name:
        folder, rows = Path(name), synthetic_visits(cases)[:cases]
        with (folder / "visits.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        (folder / "instant.py").write_text(INSTANT, encoding="utf-8")
        plan = {"cases": {"path": "visits.csv", "synthetic": True}, **settings}
        (folder / "plan.yaml").write_text(json.dumps(plan), encoding="utf-8")

        command = [sys.executable, "-m", "twinchart", "run", "plan.yaml", "--out", "run"]
        environment = os.environ | ({"PYTHONPATH": str(source.resolve())} if source else {})
        with (folder / "log").open("wb") as log:
            start = perf_counter()
            process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, env=environment)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = perf_counter() - start
        if status:
            sys.exit((folder / "log").read_text(encoding="utf-8"))
        with (folder / "run" / "answers.csv").open("rb") as answers:
            count = sum(1 for _ in answers) - 1
        return count, seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--answers", type=int, default=380_000, help="about how many, in the larger audit")
    parser.add_argument("--only", choices=SHAPES)
    parser.add_argument("--against", type=Path)
    options = parser.parse_args()
    for shape in [options.only] if options.only else SHAPES:
        settings, per_case = SHAPES[shape]
        most, per_answer = options.answers // per_case, []
        for cases, source in ((most if options.against else most // 10, options.against), (most, None)):
            answers, seconds, peak = audit(settings, cases, source)
            per_answer.append(seconds / answers)
            print(
                f"{shape}, {source or 'this checkout'}: {cases:,} cases, {answers:,} answers, "
                f"{seconds:.1f} s, {peak / 1e9:.2f} GB",
                flush=True,
            )
        print(f"{shape}: an answer takes {per_answer[1] / per_answer[0]:.2f} times as long in the second")


if __name__ == "__main__":
    main()
