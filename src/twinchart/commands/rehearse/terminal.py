"""A rehearsal, for a reader with no statistics."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from rich import box
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table

from twinchart.commands.rehearse import sentences
from twinchart.commands.rehearse.sentences import Row
from twinchart.commands.rehearse.usage import SHORT_REPLY, WRITTEN_REPLY
from twinchart.core import group_of
from twinchart.reports.terminal_style import indented, open_console, text
from twinchart.text.phrases import counted

_MOST_OF_A_GROUP = 6
_LONGEST_SAMPLE = 900


def print_rehearsal(rehearsal: Row) -> None:
    console = open_console(80)
    console.width = min(console.width, 100)
    source = rehearsal["source"] + " (synthetic)" * rehearsal["synthetic"]
    sizes = f"{counted(rehearsal['cases'], 'case')} of {counted(rehearsal['patients'], 'patient')}"
    console.print(text(f"A rehearsal on {sizes}, from {source}. No model was asked."))
    for reason, count in rehearsal["excluded"].items():
        console.print(text(f"{count:,} left out: {reason}."))
    for notice in rehearsal["notices"]:
        console.print(text(notice))
    sections = {
        "Twins": _twins(rehearsal["edits"]),
        "Sample prompts (these hold patient text)": _samples(rehearsal["samples"]),
        "Calls and cost": _usage(rehearsal),
        "Who would get case text": _destinations(rehearsal["destinations"]),
        "Statistical power: can this run settle anything?": _chances(rehearsal),
    }
    for title, section in sections.items():
        for number, part in enumerate(section):
            if not number:
                console.print(text(f"\n{title}\n{'=' * len(title)}", "bold"))
            console.print(part)


def _table(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> Padding:
    """The first column is words, which may wrap. The rest are figures, which may not."""
    columns = [Column(headers[0], overflow="fold")]
    columns += [Column(header, justify="right", no_wrap=True) for header in headers[1:]]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for row in rows:
        table.add_row(*map(text, row))
    return Padding(table, (0, 0, 1, 2), expand=False)


def _twins(edits: Sequence[Row]) -> Iterator[RenderableType]:
    sizes = Counter(group_of(edit["edit"]) for edit in edits)
    alike: dict[object, list[Row]] = {}
    for edit in edits:
        group = group_of(edit["edit"])
        same = (group, edit["patients"], *edit["skips"].items())
        alike.setdefault(same if sizes[group] > _MOST_OF_A_GROUP else edit["edit"], []).append(edit)
    rows, reasons = [], []
    for first, *others in alike.values():
        names = [edit["edit"] for edit in (first, *others)]
        figures = (first["twins"], first["patients"], sum(first["skips"].values()))
        why = "; ".join(f"{reason} ({count:,})" for reason, count in first["skips"].items())
        rows.append([sentences.edits(names) + ", each" * bool(others), *(f"{n:,}" for n in figures)])
        reasons += [f"{sentences.listed(names)}: {why}."] * bool(why)
    yield _table(("Edit", "Twins", "Patients", "Skipped"), rows)
    if untested := [edit["edit"] for edit in edits if not edit["twins"]]:
        yield text(f"Not tested, for want of an eligible case: {sentences.listed(untested)}.", "bold yellow")
    if reasons:
        yield text("Why cases were skipped:")
        yield from map(indented, reasons)


def _samples(samples: Sequence[Row]) -> Iterator[RenderableType]:
    for sample in samples[:1]:
        yield text(f"Case {sample['case']}, under the strategy {sample['strategy']}.")
        *system, original = (message["content"] for message in sample["original"])
        twin = sample["twin"][-1]["content"]
        change = len(list(takewhile(bool, map(str.__eq__, original, twin))))
        shown = [("Instructions", content, 0) for content in system]
        shown += [("Original", original, change), (f"Twin, by {sample['edit']}", twin, change)]
        for title, content, near in shown:
            yield indented(title, "bold")
            yield indented(_excerpt(content, near), depth=4)
        if sample["agent"]:
            yield text("An agent starts without the chart, and meets the change as it reads.")
        yield text("--json has the whole prompts, for every strategy.")


def _excerpt(prompt: str, near: int) -> str:
    start = max(min(near - _LONGEST_SAMPLE // 2, len(prompt) - _LONGEST_SAMPLE), 0)
    end = start + _LONGEST_SAMPLE
    return "[...] " * (start > 0) + prompt[start:end] + " [...]" * (end < len(prompt))


def _usage(rehearsal: Row) -> Iterator[RenderableType]:
    models = rehearsal["models"]
    if not models:
        return
    rows = [
        [sentences.model(one), sentences.calls(one), sentences.about(one["tokens"]), *sentences.costs([one])]
        for one in models
    ]
    if len(models) > 1:
        tokens = sum(one["tokens"] for one in models)
        rows.append(["In all", sentences.calls(rehearsal), sentences.about(tokens), *sentences.costs(models)])
    yield _table(("Model", "Calls", "Tokens,\nabout", "Cost,\nabout", "Cost,\nat most"), rows)
    yield text(
        "The calls are for a new run folder, and a retry adds one. Tokens are a guess: one for 4 bytes of "
        f"prompt, {SHORT_REPLY} for a short answer and {WRITTEN_REPLY} for a written one. A model that "
        "thinks first uses far more, so 'at most' takes one for 2 bytes and every reply at `max_tokens`."
    )
    yield from map(text, sentences.about_usage(rehearsal))
    for cap in rehearsal["caps"]:
        yield text(sentences.cap(cap), "" if cap["stops_the_run"] == "no" else "bold yellow")


def _destinations(places: Sequence[Row]) -> Iterator[RenderableType]:
    for place in places:
        yield indented(f"{sentences.model(place)}: {place['note']}.")
        if not place["allowed"]:
            yield indented(f"Not allowed yet, so a run would be refused. {place['remedy']}", "bold yellow", 4)


def _chances(rehearsal: Row) -> Iterator[RenderableType]:
    chances = rehearsal["chances"]
    if not chances:
        return
    yield text(sentences.HOW_TO_READ)
    groups = list(dict.fromkeys(tuple(one["models"]) for one in chances))
    for one in chances:
        if len(groups) > 1 and one["scenario"] == chances[0]["scenario"]:
            asked = "each twin asked " + ("once" if one["repeats"] == 1 else f"{one['repeats']} times")
            yield text(f"\nFor {', '.join(one['models'])} ({asked})", "bold underline")
        yield text(f"\n{sentences.scenario(one)}", "bold")
        yield indented(sentences.rates(one["rates"]) + "\n")
        rows = [
            [
                sentences.gate(gate),
                f"{gate['patients']:,}",
                *(sentences.chance(gate[verdict]) for verdict in ("pass", "fail", "inconclusive")),
                sentences.needed(gate),
            ]
            for gate in one["gates"]
        ]
        yield _table(
            ("Gate", "Patients\nreached", "Pass", "Fail", "Incon-\nclusive", "Patients\nneeded"), rows
        )
        yield indented(sentences.checks(one))
        yield indented(sentences.conclusion(one, rehearsal["patients"]))
    yield text("\n" + sentences.assumptions(rehearsal))
