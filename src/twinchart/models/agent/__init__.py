"""Any model as an agent: it starts without the chart, and reads its sections through a tool."""

import json
import re

from twinchart.errors import InputError
from twinchart.models.agent.sections import chart_sections
from twinchart.plan import ModelSpec

__all__ = ["chart_sections", "check_agent"]


def check_agent(spec: ModelSpec, *, native: bool) -> None:
    """Raise, with the remedy, if the model cannot be such an agent. Nothing is loaded or called."""
    if problem := _problem(spec, native):
        raise InputError(f"{spec.title} cannot run as `{'agent-tools' if native else 'agent'}`: {problem}")


def _problem(spec: ModelSpec, native: bool) -> str:
    body = spec.body or {}
    if spec.kind == "file":
        return "it answers by file, and an agent needs a reply at each step. Give it a plan with no agent."
    if spec.batch:
        return "each step needs the reply to the last, and a batch can take a day. Remove `batch: true`."
    if native and spec.kind not in ("openai", "anthropic"):
        return "only `openai:` and `anthropic:` models have native tool calls. Use the strategy `agent`."
    if native and "tools" in body:
        return "its `body` would replace the tool that reads the chart. Remove `tools` from it."
    if spec.kind == "http" and body and not re.search(r'\{prompt\}|"\{messages\}"', json.dumps(body)):
        return 'its `body` has no place for a conversation. Put "{messages}" or "{prompt}" in it.'
    return ""
