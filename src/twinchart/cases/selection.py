"""From all the cases read to those that an audit takes, with every exclusion counted."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from twinchart.cases.categories import categories, category_key, find_column, role_of
from twinchart.cases.cohort import Cohort
from twinchart.cases.groups import BUILT_IN
from twinchart.cases.values import quantity, spell
from twinchart.core import Case, draw
from twinchart.errors import InputError
from twinchart.plan import CohortRules, Range, Rule
from twinchart.text.phrases import counted

_YES_OR_NO = {"true": "yes", "false": "no"}


@dataclass(frozen=True, slots=True)
class Selection:
    cases: Sequence[Case]
    exclusions: Mapping[str, int]
    """By reason, in the order applied. A case counts under the first that it meets. None quotes a cell."""


def select(cohort: Cohort, rules: CohortRules, limit: int | None, seed: int) -> Selection:
    """The cases must have their groups. A larger limit keeps the cases of a smaller one."""
    rows = list(range(len(cohort.cases)))
    exclusions: dict[str, int] = {}
    for setting, reasons in _verdicts(cohort, rules):
        exclusions |= sorted(Counter(reasons[row] for row in rows if reasons[row]).items())
        reached, rows = len(rows), [row for row in rows if not reasons[row]]
        if not rows:
            raise InputError(
                f"In the plan, the rule `{setting}` leaves none of the {counted(reached, 'case')} "
                "that reach it. Widen it, or remove it."
            )

    strata = _strata(cohort, rules.strata, rows)
    if limit is not None or rules.per_stratum:
        queue = _queue(cohort.cases, strata, rules.per_stratum, seed)
        drawn = queue[:limit]
        exclusions[f"beyond {rules.per_stratum} in its stratum"] = len(rows) - len(queue)
        exclusions[f"not drawn within the limit of {limit}"] = len(queue) - len(drawn)
        rows = sorted(drawn)
    return Selection(
        tuple(cohort.cases[row] for row in rows), {reason: n for reason, n in exclusions.items() if n}
    )


def _verdicts(cohort: Cohort, rules: CohortRules) -> Iterator[tuple[str, list[str]]]:
    """Each rule's place in the plan, and why each case fails it: "" for one that meets it."""
    for name, rule in rules.where.items():
        setting = f"cohort.where.{name}"
        cells = _read_cells(cohort, name, setting)
        keys = {cell: _key(cell) for cell in set(cells)}
        _check_values(rule, set(keys.values()), setting)
        faults = _faults(rule, set(keys.values()))
        yield setting, [(fault := faults[keys[cell]]) and f"{name} is {fault}" for cell in cells]
    if span := rules.note_length:
        sides = (_outside(len(case.text), span) for case in cohort.cases)
        yield "cohort.note_length", [side and f"the note is {side} characters" for side in sides]


def _read_cells(cohort: Cohort, name: str, setting: str) -> Sequence[str]:
    """Codes and units differ by source, so a sex, an age or an outcome is taken as it was read."""
    in_days = name == "age" and "age" not in cohort.columns and "age_days" in cohort.columns
    column = find_column(cohort, "age_days" if in_days else name, setting)
    role = "age" if name == "age" else role_of(cohort, column)
    if role in ("sex", "age", "age_days"):
        return [case.fields.get(role, "") for case in cohort.cases]
    if name == role == "outcome":
        return ["" if case.outcome is None else str(case.outcome) for case in cohort.cases]
    return column.cells


def _key(value: str) -> str:
    key = category_key(value)
    return _YES_OR_NO.get(key, key)


def _check_values(rule: Rule, present: set[str], setting: str) -> None:
    """A slip in a value would otherwise change the cohort unseen."""
    for value in () if isinstance(rule, Range) else rule if isinstance(rule, list) else rule["not"]:
        if not _key(value) or _key(value) not in present:
            raise InputError(
                f"In the plan, at `{setting}`: no row has the value '{value}'. Spell it as the whole cell "
                "is spelled, a sex as female, male or other, and an outcome as yes or no; or remove it."
            )


def _faults(rule: Rule, keys: set[str]) -> dict[str, str]:
    if isinstance(rule, Range):
        faults = {key: _outside(_number(key), rule) for key in keys}
    elif isinstance(rule, list):
        faults = dict.fromkeys(keys, "not a chosen value") | dict.fromkeys(map(_key, rule), "")
    else:
        faults = dict.fromkeys(keys, "") | dict.fromkeys(map(_key, rule["not"]), "an excluded value")
    return faults | {"": "blank"}


def _number(cell: str) -> float | None:
    read = quantity(cell)
    return read[0] if read and read[1] in ("", "%") else None


def _outside(number: float | None, span: Range) -> str:
    if number is None:
        return "not a number"
    if span.min is not None and number < span.min:
        return f"under {spell(span.min)}"
    if span.max is not None and number > span.max:
        return f"over {spell(span.max)}"
    return ""


def _strata(cohort: Cohort, names: Sequence[str], rows: Sequence[int]) -> list[list[int]]:
    labels = [_labels(cohort, name) for name in names]
    strata = defaultdict(list)
    for row in rows:
        strata[tuple(label[row] for label in labels)].append(row)
    return list(strata.values())


def _labels(cohort: Cohort, name: str) -> list[str]:
    if name not in BUILT_IN:
        return categories(find_column(cohort, name, "cohort.strata"))
    labels = [case.groups.get(name, "") for case in cohort.cases]
    if not any(labels):
        raise InputError(
            f"In the plan, at `cohort.strata`: no case has a known {name}. "
            f"Remove it, or name its column with --column {name}=HEADER."
        )
    return labels


def _queue(cases: Sequence[Case], strata: Sequence[Sequence[int]], cap: int | None, seed: int) -> list[int]:
    """The rows in the order of drawing, of which every beginning is a sample in proportion.

    This is Sainte-Laguë's method. Rounding each stratum's share could drop a case as the limit grows.
    """
    turns = []
    for stratum in strata:
        lots = sorted((draw(seed, "limit", cases[row].id), row) for row in stratum)[:cap]
        turns += [((rank + 0.5) / len(lots), lot, row) for rank, (lot, row) in enumerate(lots)]
    return [row for *_, row in sorted(turns)]
