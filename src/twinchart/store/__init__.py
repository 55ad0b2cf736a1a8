"""The run folder, and its SQLite file."""

from twinchart.store.database import FILE_NAME, Store, open_store, store_in_memory
from twinchart.store.folder import (
    ANSWERS,
    FINDINGS,
    JUDGEMENTS,
    JUNIT,
    PAIRS,
    PLAN,
    REPORT,
    check_folder,
    check_keeps_run,
    open_run,
    read_run,
    write_whole,
)
from twinchart.store.record import (
    CASE_READER,
    AskingRecord,
    CaseSource,
    Design,
    Documentation,
    Provenance,
    Registration,
    Reviewed,
    Staleness,
    Stop,
    Study,
)
from twinchart.store.seal import Seal, hash_of, software
from twinchart.store.spending import Spending
from twinchart.store.subset import StoreSubset

__all__ = [
    "ANSWERS",
    "CASE_READER",
    "FILE_NAME",
    "FINDINGS",
    "JUDGEMENTS",
    "JUNIT",
    "PAIRS",
    "PLAN",
    "REPORT",
    "AskingRecord",
    "CaseSource",
    "Design",
    "Documentation",
    "Provenance",
    "Registration",
    "Reviewed",
    "Seal",
    "Spending",
    "Staleness",
    "Stop",
    "Store",
    "StoreSubset",
    "Study",
    "check_folder",
    "check_keeps_run",
    "hash_of",
    "open_run",
    "open_store",
    "read_run",
    "software",
    "store_in_memory",
    "write_whole",
]
