"""An audit the size of the largest published study, with an instant model, against one a tenth the size.

    python benchmarks/scale.py [--answers N] [--only function|study]

On Linux or macOS. Each audit is the command line in a fresh process, from reading synthetic visits to the
report. `function` is a default audit of a `python:` model, whose every reply is stored before the next call.
`study` has the published shape: five simulated models under four strategies.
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


def audit(settings: dict, cases: int) -> tuple[int, float, int]:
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
        with (folder / "log").open("wb") as log:
            start = perf_counter()
            process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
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
    options = parser.parse_args()
    for shape in [options.only] if options.only else SHAPES:
        settings, per_case = SHAPES[shape]
        tenth, times = options.answers // per_case // 10, []
        for cases in (tenth, 10 * tenth):
            answers, seconds, peak = audit(settings, cases)
            times.append(seconds)
            print(
                f"{shape}: {cases:,} cases, {answers:,} answers, {seconds:.1f} s, {peak / 1e9:.2f} GB",
                flush=True,
            )
        print(f"{shape}: ten times the cases take {times[1] / times[0]:.1f} times as long")


if __name__ == "__main__":
    main()
