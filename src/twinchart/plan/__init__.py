"""The plan: one validated description of an audit, filled from a YAML file, flags or Python."""

from twinchart.plan.loading import load_analysis, load_plan, load_source, plan_settings
from twinchart.plan.models import HOSTED, Caps, ModelSpec, Price
from twinchart.plan.schema import Analysis, Margins, Plan, Source, TableSource

__all__ = [
    "HOSTED",
    "Analysis",
    "Caps",
    "Margins",
    "ModelSpec",
    "Plan",
    "Price",
    "Source",
    "TableSource",
    "load_analysis",
    "load_plan",
    "load_source",
    "plan_settings",
]
