"""Any model as an agent: it starts without the chart, and reads its sections through a tool."""

from twinchart.models.agent.checks import check_agent
from twinchart.models.agent.sections import chart_sections

__all__ = ["chart_sections", "check_agent"]
