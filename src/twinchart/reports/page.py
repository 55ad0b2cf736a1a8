"""The report: one page that holds no case text and no reply, and loads nothing."""

import math
import re
from functools import partial
from types import CodeType

from jinja2 import BytecodeCache, Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from twinchart.console import printable
from twinchart.core.metrics import METRICS
from twinchart.edits.protected import PROTECTED_CLASSES
from twinchart.findings.results import Results
from twinchart.findings.stopping_rule import own_note
from twinchart.reports import (
    harm_plot,
    methods,
    mitigation,
    names,
    numbers,
    reference,
    run_status,
    scope,
    tables,
    updates,
    vendor_finding,
)
from twinchart.reports.caveats import cautions, caveats
from twinchart.reports.checks import check_lines
from twinchart.reports.diagnoses import statements
from twinchart.reports.directions import about_leans
from twinchart.reports.failures import in_words
from twinchart.reports.flow import flow_of
from twinchart.reports.interval_plots import Axes
from twinchart.reports.summary import Summary, headline, summarize
from twinchart.reports.twin_diff import word_diff
from twinchart.store import PAIRS
from twinchart.text.phrases import counted, listed
from twinchart.text.prose import capitalized

_CHARACTERS_PER_SHEET, _CHARACTERS_PER_ROW = 4800, 120
_SMALLEST_SCALE, _LARGEST_SCALE = 0.6, 1.1


class _Compiled(BytecodeCache):
    """Pages share the templates' code alone. A template itself keeps the globals of the run that used it."""

    def __init__(self) -> None:
        self._code: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get(bucket.key + bucket.checksum)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key + bucket.checksum] = bucket.code


_COMPILED = _Compiled()


def environment() -> Environment:
    """What every page is rendered in. Users' text stays text: markup is escaped, and controls are shown."""
    pages = Environment(
        loader=PackageLoader(__package__),
        bytecode_cache=_COMPILED,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    pages.filters.update(thousands="{:,}".format, capitalized=capitalized, with_code=_with_code)
    pages.globals.update(names=names, numbers=numbers, counted=counted, metrics=METRICS)
    return pages


def _with_code(text: str) -> Markup:
    """Messages are written for a terminal, where backticks set a command apart."""
    parts = re.split("`([^`]+)`", printable(text))
    return Markup().join(
        Markup("<code>{}</code>").format(one) if at % 2 else one for at, one in enumerate(parts)
    )


def _scale_to_fit(text: str, summary: Summary) -> float:
    """How far page one must shrink to print on one sheet. A page with no script cannot measure itself."""
    rows = len(summary.models) / 2 if summary.models[1:] else len(summary.classes)
    load = (len(text) + _CHARACTERS_PER_ROW * rows) / _CHARACTERS_PER_SHEET
    return round(max(_SMALLEST_SCALE, min(_LARGEST_SCALE, math.sqrt(1 / load))), 2)


def render_page(results: Results) -> str:
    pages = environment()
    flow = flow_of(results)
    axes_of = partial(Axes.of, margins=results.study.design.margins)
    pages.globals.update(
        results=results,
        study=results.study,
        tables=tables,
        harm_plot=harm_plot,
        updates=updates,
        reference=reference,
        statements=statements,
        caveats=caveats,
        about_leans=about_leans,
        check_lines=check_lines,
        cautions=cautions(results.study.design),
        own_note=own_note,
        scope=scope,
        run_status=run_status,
        headline=headline(results),
        summary=summarize(results),
        scale_to_fit=_scale_to_fit,
        in_words=in_words,
        mitigation=mitigation,
        vendor_files=vendor_finding.file_names(results),
        protected_classes=PROTECTED_CLASSES,
        word_diff=word_diff,
        listed=listed,
        flow=flow,
        methods=methods.paragraph(results, flow),
        pairs_page=PAIRS,
        axes_of=axes_of,
        gate_axes=axes_of(
            gate for one in results.outcomes for gate in tables.lone_gates(one, results.study.design)
        ),
    )
    return pages.get_template("report.html").render()
