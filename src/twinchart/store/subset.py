"""Some of a store, in memory, for findings to be computed from."""

from collections.abc import Iterator, Mapping, Sequence

from twinchart.core import Case, Reply, Slot, Twins
from twinchart.store.database import Store
from twinchart.store.record import AskingRecord, Study


class StoreSubset(Store):
    def __init__(
        self,
        study: Study,
        cases: Sequence[Case],
        twins: Twins,
        replies: Sequence[tuple[Slot, Reply]],
        askings: Mapping[str, AskingRecord] | None = None,
    ) -> None:
        self._askings = dict(askings or {})
        self._study, self._cases, self._twins, self._replies = study, cases, twins, replies

    def study(self) -> Study:
        return self._study

    def cases(self) -> list[Case]:
        return list(self._cases)

    def twins(self) -> Twins:
        return self._twins

    def replies(self) -> Iterator[tuple[Slot, Reply]]:
        return iter(self._replies)

    def askings(self) -> dict[str, AskingRecord]:
        return self._askings

    def content_hash(self) -> str:
        return ""
