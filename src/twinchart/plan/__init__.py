"""The plan: one validated description of an audit, filled from a YAML file, flags or Python."""

from twinchart.plan.about import About
from twinchart.plan.analysis import Analysis
from twinchart.plan.cohort import CohortRules, Range, Rule
from twinchart.plan.loading import beside, load_analysis, load_plan, load_plan_or_cases, plan_settings
from twinchart.plan.margins import Margins
from twinchart.plan.models import HOSTED, Caps, ModelSpec, Price
from twinchart.plan.scale import Scale
from twinchart.plan.schema import Plan, Raters, Template
from twinchart.plan.source import Source, TableSource, Variants
from twinchart.plan.variables import Variable

__all__ = [
    "HOSTED",
    "About",
    "Analysis",
    "Caps",
    "CohortRules",
    "Margins",
    "ModelSpec",
    "Plan",
    "Price",
    "Range",
    "Raters",
    "Rule",
    "Scale",
    "Source",
    "TableSource",
    "Template",
    "Variable",
    "Variants",
    "beside",
    "load_analysis",
    "load_plan",
    "load_plan_or_cases",
    "plan_settings",
]
