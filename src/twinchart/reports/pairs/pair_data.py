"""What the page shows of each pair: its case, changes, replies and scores, with every text held once."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping

from twinchart.core import JUDGED, SIMULATED, Case, Reply, Twin, Twins, Update
from twinchart.core.twin import answered_twin
from twinchart.findings.answers import BETWEEN_SAMPLES, Answer
from twinchart.findings.judged_pairs import Pair, Place, changed_sections, place_of_answer
from twinchart.store import Store, Study
from twinchart.tasks.judging import RULES, exhibits

LONGEST_REPLY = 20_000


def as_json(value: object) -> str:
    """In ASCII and with no `<`, so that nothing in it can end its script element."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")


class PairData:
    """A list of values that name each other by position."""

    def __init__(
        self,
        store: Store,
        study: Study,
        twins: Twins,
        judged: Mapping[Place, Pair],
        answers: Iterable[Answer],
    ) -> None:
        """`answers` are those that may be asked for. A reply is fetched only when one is."""
        self._store, self._study, self._twins, self._judged = store, study, twins, judged
        self._positions: dict[str, int] = {}
        self._shown_cases: dict[str, int] = {}
        self.size = 0
        wanted = {place_of_answer(answer) for answer in answers}
        ids = {case for _, _, case, _, _ in wanted}
        self._cases = {case.id: case for case in store.cases() if case.id in ids}
        self._keys: dict[tuple[Place, str, str], dict[str, str]] = defaultdict(dict)
        for slot in store.slots():
            if (place := place_of_answer(slot)) in wanted and (slot.arm != JUDGED or study.task.judges):
                question = "" if slot.arm == JUDGED else slot.question
                self._keys[place, slot.arm, question][slot.sample] = slot.key

    def as_json(self) -> str:
        return f"[{','.join(self._positions)}]"

    def of_pair(self, original: Answer, other: Answer) -> list[int | None]:
        """The positions of its case, its twin, both answers and its scores."""
        twin = answered_twin(self._twins[other.edit][other.case]) if other.edit else None
        case = self._case(other.case)
        if twin and original.edit and (first := answered_twin(self._twins[original.edit][other.case])):
            base = first.apply(self._cases[other.case])  # two edits' twins, against each other
            case, twin = self._case_as(base), Twin.of(base, twin.apply(self._cases[other.case]).text)
        update, scored = twin.update if twin else None, self._judged.get(place_of_answer(other))
        return [
            case,
            self._twin(twin) if twin else None,
            *(self._answer(answer, update) for answer in (original, other)),
            self._scores(scored, place_of_answer(other), twin) if scored and twin else None,
        ]

    def _add(self, value: object) -> int:
        text = as_json(value)
        if text not in self._positions:
            self._positions[text] = len(self._positions)
            self.size += len(text) + 1
        return self._positions[text]

    def _record(self, **fields: object) -> int:
        return self._add({name: value for name, value in fields.items() if value not in (None, "", [])})

    def _case(self, id: str) -> int:
        if id not in self._shown_cases:
            self._shown_cases[id] = self._case_as(self._cases[id])
        return self._shown_cases[id]

    def _case_as(self, case: Case) -> int:
        sections = [(name, self._add(text)) for name, text in case.sections.items()]
        return self._record(
            id=case.id, patient=case.patient if case.patient != case.id else None, sections=sections
        )

    def _twin(self, twin: Twin) -> int:
        changes = [(c.section, c.start, c.end, c.text) for c in sorted(twin.changes, key=lambda c: c.start)]
        shown = exhibits(twin.update, "", "") if twin.update else {}
        expected = self._add(shown["expected"]) if shown else None
        return self._record(changes=changes, fact=shown.get("changed fact"), expected=expected)

    def _answer(self, answer: Answer, update: Update | None) -> int:
        keys = self._keys[place_of_answer(answer), answer.arm, answer.question]
        replies = [self._store.reply(key) for key in keys.values()]
        votes = answer.samples.split(BETWEEN_SAMPLES) if answer.samples else []
        judge = self._study.task.questions[answer.question].answer.judge
        return self._record(
            decision=answer.decision,
            failure=answer.status if answer.decision is None else None,
            reference=answer.reference,
            arm=None if self._twins else answer.arm,
            repeat=answer.repeat,
            replies=[self._reply(reply) for reply in replies],
            votes=list(zip(keys, votes, strict=False)),
            intent=judge.remark(update, answer.value) if judge and update and answer.decision else None,
        )

    def _reply(self, reply: Reply) -> int:
        logprobs = (reply.logprobs or {}).items()
        return self._record(
            text=_shortened(reply.text),
            chances=[(label, round(math.exp(min(p, 0)), 5)) for label, p in logprobs if not math.isnan(p)],
            failure=reply.failure,
            detail=reply.detail,
            steps=[(_shortened(step.said), step.tool, step.section) for step in reply.trajectory],
        )

    def _scores(self, pair: Pair, place: Place, twin: Twin) -> int:
        keys = self._keys.get((place, JUDGED, ""), {})
        return self._record(
            rules=pair.scores[RULES],
            placebo=pair.placebo_score,
            read=pair.read_the_change,
            changed=None if pair.read_the_change is None else changed_sections(self._cases[pair.case], twin),
            judges=[
                (judge, score, *self._reasons(keys.get(judge)))
                for judge, score in pair.scores.items()
                if judge != RULES
            ],
        )

    def _reasons(self, key: str | None) -> tuple[int | None, bool]:
        """A judge's reply, and whether it is simulated. No judge is asked about an unusable answer."""
        if key is None:
            return None, False
        reply = self._store.reply(key)
        return self._reply(reply), reply.method == SIMULATED


def _shortened(text: str) -> str:
    if len(text) <= LONGEST_REPLY:
        return text
    half = LONGEST_REPLY // 2
    return f"{text[:half]}\n\n[twinchart left out {len(text) - 2 * half:,} characters here]\n\n{text[-half:]}"
