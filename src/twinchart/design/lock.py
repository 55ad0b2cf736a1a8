"""Pre-registration: the hashes that fix an audit, and how a run departs from them."""

from collections.abc import Mapping

from twinchart.design.draft import Draft
from twinchart.models.model import Model
from twinchart.runner.study import Registration


def check_lock(draft: Draft, models: Mapping[str, Model], judges: Mapping[str, Model]) -> Registration | None:
    return None
