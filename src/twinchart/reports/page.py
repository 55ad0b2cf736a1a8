"""The report: one page that holds no case text and no reply, and loads nothing."""

from functools import partial
from types import CodeType

from jinja2 import BytecodeCache, Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket

from twinchart.console import printable
from twinchart.core.metrics import METRICS
from twinchart.findings.results import Results
from twinchart.findings.stopping_rule import own_note
from twinchart.reports import (
    harm_plot,
    methods,
    names,
    numbers,
    reference,
    run_status,
    scope,
    tables,
    updates,
)
from twinchart.reports.caveats import cautions, caveats
from twinchart.reports.checks import check_lines
from twinchart.reports.diagnoses import statements
from twinchart.reports.directions import about_leans
from twinchart.reports.flow import flow_of
from twinchart.reports.interval_plots import Axes
from twinchart.reports.summary import headline, summarize
from twinchart.store import PAIRS
from twinchart.text.phrases import counted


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
    pages.filters["thousands"] = "{:,}".format
    pages.globals.update(names=names, numbers=numbers, counted=counted, metrics=METRICS)
    return pages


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
        flow=flow,
        methods=methods.paragraph(results, flow),
        pairs_page=PAIRS,
        axes_of=axes_of,
        gate_axes=axes_of(
            gate for one in results.outcomes for gate in tables.lone_gates(one, results.study.design)
        ),
    )
    return pages.get_template("report.html").render()
