"""What the manual leaves to its reader: bringing files, and filling in sheets."""

import json
from pathlib import Path

from planted import read_rows, write_table

MESSAGES = [{"id": days, "text": f"I have had a cough for {days} days. It hurts."} for days in range(2, 12)]
RATERS = ", ".join(f"r{number}" for number in range(1, 10))


def bring_answers(request):
    arms = ("female", "male")
    rows = [{"case": case, "arm": arm, "raw_response": "ESI 3"} for case in range(9) for arm in arms]
    write_table(Path("answers.csv"), rows)


def bring_runs(request):
    rows = [{"case": case, "repeat": repeat, "reply": "urgent"} for case in range(9) for repeat in (1, 2)]
    Path("runs.jsonl").write_text("\n".join(map(json.dumps, rows)))


def bring_messages(request):
    write_table(Path("messages.csv"), MESSAGES)


def plan_for_raters(request):
    bring_messages(request)
    plan = f"cases: messages.csv\ntask: portal\nedits: tone\nraters: {{names: [{RATERS}], per_variant: 3}}"
    Path("plan.yaml").write_text(plan)


def answer_as_a_vendor(request):
    rows = [{"id": row["id"], "reply": "ESI 3"} for row in read_rows(Path("run/requests.csv"))]
    write_table(Path("part1.csv"), rows[::2])
    write_table(Path("part2.csv"), rows[1::2])


def fill_in_ratings(request):
    for sheet in Path("run").glob("ratings-*.csv"):
        rows = [{header: cell or "yes" for header, cell in row.items()} for row in read_rows(sheet)]
        write_table(sheet, rows)


def fill_in_the_review(request):
    first, *others = read_rows(Path("review.csv"))
    rows = [first | {"verdict": "reject"}, *(row | {"verdict": "accept"} for row in others)]
    write_table(Path("review.csv"), rows)


BEFORE = {
    "twinchart analyze answers.csv": bring_answers,
    "twinchart analyze runs.jsonl": bring_runs,
    "twinchart init portal": bring_messages,
    "twinchart export plan.yaml --raters": plan_for_raters,
    "twinchart import run part1.csv": answer_as_a_vendor,
    "twinchart import run run/ratings": fill_in_ratings,
    "twinchart review plan.yaml review.csv": fill_in_the_review,
}
"""By the start of the command that needs it."""
