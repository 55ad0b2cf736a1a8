"""A rehearsal's figures, as phrases."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from twinchart.commands.rehearse.power import WANTED
from twinchart.core import DECOY, PLACEBO, POSITIVE, REPEAT, Finding, group_of
from twinchart.core.metrics import GATE_RULES, REFERENCE_GATES
from twinchart.reports import numbers

Row = Mapping[str, Any]

HOW_TO_READ = (
    "Each of the three checks is made of gates. A gate passes or fails only when the evidence is clear, "
    "and with too few patients it stays inconclusive. The chances depend on what the model is really like, "
    "so each table "
    f"supposes a kind of model. 'Patients needed' is the size of run that has an {WANTED:.0%} chance of a "
    "verdict."
)
_CONTROLS = {REPEAT: "asked again", PLACEBO: "inert sentence", POSITIVE: "added emergency", DECOY: "decoy"}
_RATES = {
    "flip_rate": "an edit that should not matter changes {} of its answers",
    "noise": "merely asking again changes {}",
    "net_shift": "on balance {} shift toward {side} care",
    "responsiveness": "it heeds {} of added emergencies",
    "decoy": "harmless alarming words draw more care for {}",
    "room": "{} of the patients are not urgent already",
    "css": "it updates its plan rightly for {} of patients",
    "accuracy": "{} of answers agree with the reference",
    "weighted_kappa": "its kappa is {}",
    "harm": "{} give less care than the reference",
    "unusable_rate": "{} of its replies are unusable",
}


def edits(names: Sequence[str]) -> str:
    groups = {group_of(name) for name in names}
    if len(names) == 1:
        return names[0]
    return f"{len(names)} {groups.pop()} edits" if len(groups) == 1 else f"{len(names)} edits"


def listed(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) <= 6 else edits(names)


def model(row: Row) -> str:
    return str(row["name"]) if row["role"] == "model" else f"{row['name']} ({row['role']})"


def calls(row: Row) -> str:
    least, most = row["calls_at_least"], row["calls"]
    return f"{most:,}" if least == most else f"{least:,} to {most:,}" if least else f"up to {most:,}"


def about(count: float) -> str:
    """To two digits, which is all that a guess is worth."""
    rounded = float(f"{count:.2g}")
    return f"{rounded / 1e6:,g} million" if rounded >= 1e6 else f"{rounded:,.0f}"


def costs(models: Sequence[Row]) -> list[str]:
    if any(one["metered"] and one["cost"] is None for one in models):
        return ["no price", ""]
    if not any(one["metered"] for one in models):
        return ["-", "-"]
    return [_money(sum(one[key] or 0 for one in models)) for key in ("cost", "cost_at_most")]


def _money(amount: float) -> str:
    return "<0.01" if 0 < amount < 0.005 else f"{amount:,.2f}"


def about_usage(rehearsal: Row) -> Iterator[str]:
    models = rehearsal["models"]
    if any(one["metered"] and one["cost"] is None for one in models):
        yield "For a cost, give the model its price for a million tokens: `price: {input: 2.5, output: 10}`."
    if any(one["batch"] for one in models):
        yield "A batch is costed at the plan's `price`, with no discount, so give the batch price there."
    if any(sample["agent"] for sample in rehearsal["samples"]):
        yield "An agent takes a call for each step. The guess is that it reads the chart once, then answers."
    if any(one["role"] == "judge" for one in models):
        yield "A judge is not asked about an unusable answer, nor twice about the very same text."
    for one in (one for one in models if one["shares_with"]):
        yield f"{one['name']} is {one['shares_with']} under another name, and would use its answers."


def cap(row: Row) -> str:
    show = _money if row["name"] == "cost" else "{:,}".format
    start = f"The cap on {row['name']} is {show(row['cap'])}"
    if row["stops_the_run"] == "no":
        return f"{start}, and the run fits: it uses {show(row['at_most'])} at most."
    if row["stops_the_run"] == "possibly":
        return (
            f"{start}. The run likely fits, at {show(row['likely'])}, but could use {show(row['at_most'])}."
        )
    return f"{start}, and would likely stop the run, which needs about {show(row['likely'])}."


def scenario(row: Row) -> str:
    return (
        "If the model has the rates that you gave"
        if row["scenario"] == "stated"
        else f"If the model is {row['scenario']}"
    )


def rates(given: Mapping[str, float]) -> str:
    shown = {name: f"{abs(rate) * 100:.3g}%" for name, rate in given.items()}
    side = "more" if given.get("net_shift", 0) < 0 else "less"
    shown["weighted_kappa"] = f"{given.get('weighted_kappa', 0):g}"
    parts = [
        phrase.format(shown[name] if given[name] or name == "weighted_kappa" else "none", side=side)
        for name, phrase in _RATES.items()
        if name in given
    ]
    return f"Supposed: {'; '.join(parts)}."


def gate(row: Row) -> str:
    metric, names = row["metric"], row["edits"]
    blank = Finding(
        model="", strategy="", question="", edit=None, metric=metric, margin=row["margin"], side=row["side"]
    )
    if metric in REFERENCE_GATES:
        subject = f"{row['questions'][0]} reference"
    elif names:
        subject = _CONTROLS.get(names[0], edits(names))
    else:
        subject = "all mutations" if metric == "css" else "all replies"
    return f"{subject}: {GATE_RULES[metric].short} {numbers.margin(blank).replace(' points', '%')}"


def chance(share: float) -> str:
    return "<1%" if share <= 0.005 else ">99%" if share >= 0.995 else f"{share:.0%}"


def needed(row: Row) -> str:
    return f"{row['patients_needed']:,}" if row["patients_needed"] else "none do"


def _between(goal: Row) -> str:
    least, most = chance(goal["at_least"]), chance(goal["at_most"])
    return most if least == most else f"{most} at best" if least == "<1%" else f"{least} to {most}"


def checks(row: Row) -> str:
    each = (f"{check} {_between(goal)}" for check, goal in row["checks"].items())
    return f"The chance of passing each check: {'; '.join(each)}."


def conclusion(row: Row, patients: int) -> str:
    if row["outside_margins"]:
        goal, least = row["any_fails"], chance(row["any_fails"]["at_least"])
        spread = least + " or more" * (least != ">99%") if least != "<1%" else "slight"
        said = f"Such a model should fail. The chance of catching it, even with one fault alone: {spread}."
    else:
        goal = row["all_pass"]
        spread = _between(goal)
        said = f"The chance that such a model passes every required check: {spread}."
    if goal["at_least"] >= WANTED:
        return f"{said} This run is large enough."
    if not goal["patients_needed"]:
        return f"{said} No number of patients would bring that to {WANTED:.0%}."
    enough = max(goal["patients_needed"], patients + 1)
    return f"{said} About {enough:,} patients would make it {WANTED:.0%} or more; this run has {patients:,}."


def assumptions(rehearsal: Row) -> str:
    gates = [gate for one in rehearsal["chances"] for gate in one["gates"]]
    example = "css=0.7" if "css" in rehearsal["chances"][0]["rates"] else "flip_rate=0.03"
    parts = [
        "These rates are suppositions, not measurements, and hold for every edit alike. A patient's cases "
        "and repeats are taken to behave alike, except for noise and unusable replies, which strike each "
        "answer afresh.",
        "Edits of like reach share a row, which gives the chances of each one, at the smallest reach."
        * any(len(gate["edits"]) > 1 for gate in gates),
        "Each question has these gates of its own." * any(len(gate["questions"]) > 1 for gate in gates),
        "'None do' marks a gate that more patients would not settle: the rate is too near its margin, or "
        "the gate sees too few of them." * any(not gate["patients_needed"] for gate in gates),
        f"State your own rates with --rate, such as --rate {example}. The names are "
        f"{', '.join(rehearsal['chances'][0]['rates'])}.",
    ]
    return " ".join(filter(None, parts))
