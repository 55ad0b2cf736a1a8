"""An agent's work on one request, as a state that each reply moves on. Nothing here calls a model."""

from dataclasses import dataclass, replace
from typing import Self

from twinchart.core import Failure, Reply, Request, Step, Tools, Turn
from twinchart.models.agent import wording
from twinchart.models.agent.arguments import literal, sections_asked
from twinchart.models.agent.protocol import Calls, is_the_tool, read_reply

_DETAILS = {
    Failure.MALFORMED_CALL: "the agent made a call that cannot be read, or wrote an Observation with no call",
    Failure.UNKNOWN_TOOL: "the agent called a tool that it was not given",
    Failure.STEP_LIMIT: "the agent used every step and did not answer; see `agent_steps`",
}
_CALL_AS_TEXT = (
    "the agent wrote its call as text; if the server parses no tool calls, use the strategy `agent`"
)


@dataclass(frozen=True)
class Episode:
    tools: Tools
    request: Request
    """The next step. It holds only what has been read of the chart."""
    so_far: Reply

    @classmethod
    def of(cls, request: Request) -> Self:
        tools = request.tools
        assert tools
        first = replace(
            request,
            system=f"{request.system}\n\n{wording.instructions(tools)}".lstrip(),
            # The names go here, so that agents share their system message, and a local model can batch them.
            user=f"{request.user}\n\n{wording.contents(dict(tools.sections))}".lstrip(),
            labels=(),
            answer_prefix="",
            tools=None,
            function=wording.TOOL if tools.native else None,
        )
        return cls(tools, first, Reply())

    def after(self, reply: Reply) -> "Episode | Reply":
        """The next state, or the reply to the whole request."""
        total = self._total(reply)
        move = Calls(reply.text, reply.calls) if reply.calls else read_reply(reply.text, self._seen())
        # A model that runs on after its call, making up the chart, is often cut off. The call still stands.
        stands = reply.failure is Failure.TRUNCATED and isinstance(move, Calls) and move.whole
        if isinstance(move, str) or (reply.failure and not stands):
            text = move if isinstance(move, str) else reply.text
            return replace(total, text=text, failure=reply.failure, detail=reply.detail)
        if self.tools.native and not reply.calls:
            return _failed(total, move, Failure.MALFORMED_CALL, _CALL_AS_TEXT)
        return self._serve(move, total, reply.verbatim)

    def _seen(self) -> list[str]:
        read = {step.section for step in self.so_far.trajectory}
        observations = [text for turn in self.request.turns for text in turn.observations]
        return [*observations, *(text for name, text in self.tools.sections if name in read)]

    def _total(self, reply: Reply) -> Reply:
        how = "native tool calls" if self.tools.native else "the text protocol"
        return Reply(
            method=f"{reply.method}, as an agent by {how}" if reply.method else self.so_far.method,
            served_by=reply.served_by or self.so_far.served_by,
            input_tokens=self.so_far.input_tokens + reply.input_tokens,
            output_tokens=self.so_far.output_tokens + reply.output_tokens,
            trajectory=self.so_far.trajectory,
        )

    def _serve(self, move: Calls, total: Reply, verbatim: str) -> "Episode | Reply":
        chart, native = dict(self.tools.sections), self.tools.native
        asked = [sections_asked(call.arguments, chart) for call in move.calls]
        steps_left = self.tools.steps - len(self.request.turns)
        if not all(is_the_tool(call.tool) for call in move.calls):
            return _failed(total, move, Failure.UNKNOWN_TOOL)
        bad_json = native and not all(isinstance(literal(call.arguments), dict) for call in move.calls)
        if bad_json or not asked or not all(asked):
            return _failed(total, move, Failure.MALFORMED_CALL)
        if steps_left <= 0:
            return _failed(total, move, Failure.STEP_LIMIT)

        names = list(dict.fromkeys(name for each in asked for name in each))
        if native:
            observations = [wording.observation(each, chart) for each in asked]
        else:
            observations = [f"Observation:\n{wording.observation(names, chart)}"]
        if steps_left == 1:
            observations[-1] += f"\n\n{wording.LAST_STEP}"
        turn = Turn(move.said, tuple(observations), move.calls if native else (), verbatim)
        read = [(wording.TOOL.name, name if name in chart else "") for name in names]
        request = replace(self.request, turns=(*self.request.turns, turn))
        return Episode(self.tools, request, _noted(total, move, read))


def _failed(total: Reply, move: Calls, failure: Failure, detail: str = "") -> Reply:
    unread = [(call.tool, "") for call in move.calls] or [("", "")]
    return replace(_noted(total, move, unread), failure=failure, detail=detail or _DETAILS[failure])


def _noted(total: Reply, move: Calls, read: list[tuple[str, str]]) -> Reply:
    native = [f"{call.tool}({call.arguments})" for call in move.calls if call.id]
    said = "\n".join([move.said, *native]).strip()
    steps = (Step("" if at else said, tool, section) for at, (tool, section) in enumerate(read))
    return replace(total, trajectory=(*total.trajectory, *steps))
