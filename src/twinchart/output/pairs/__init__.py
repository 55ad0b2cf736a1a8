"""The pair browser: a page that holds patient text."""

from twinchart.findings.results import Results
from twinchart.runner.store import Store


def render_pairs(results: Results, store: Store) -> str:
    return ""
