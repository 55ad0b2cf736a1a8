"""Which columns of a table of cases have a role, and notices of what the model will not see."""

from collections.abc import Mapping, Sequence

from twinchart.cases.columns import describe_headers, find_columns, own_names_first, qualified_columns
from twinchart.cases.headers import header_words
from twinchart.cases.mimic import MEDICATIONS
from twinchart.cases.patients import names_the_patient, with_patient
from twinchart.cases.table import Table
from twinchart.cases.values import is_missing, plain_number
from twinchart.cases.vocabulary import HEADERS, TRIAGE_HEADERS, WORDS
from twinchart.errors import InputError
from twinchart.plan import Source
from twinchart.text.phrases import listed

_PROSE = ("sections", "chart", "text")
_ENOUGH_SCORES = 10


def find_roles(table: Table, source: Source) -> tuple[dict[str, int], list[str]]:
    """The index of each role's column, and notices."""
    usual = own_names_first(table, HEADERS)
    # Beside a text, the triage columns are not read, so two that fit one role are no fault.
    unread = dict.fromkeys((*TRIAGE_HEADERS, *(_PROSE if source.sections else ())), ())
    roles = find_columns(table, usual | unread, source.columns)
    if source.sections and (mapped := next((role for role in _PROSE if role in roles), None)):
        raise InputError(
            f"Both `cases.sections` and the {mapped} column say what the model reads. Remove one."
        )
    sectioned = bool(source.sections) or "sections" in roles
    if not sectioned and "text" not in roles:
        roles = find_columns(table, usual | TRIAGE_HEADERS, source.columns)
    qualified = _qualified(table, roles, source, sectioned=sectioned)
    roles |= qualified
    read_as = [f"'{table.headers[index]}' as {role}" for role, index in qualified.items()]
    notices = [f"Read {listed(read_as)}. `--column ROLE=` leaves a role empty."] if qualified else []
    if "text" in roles and not sectioned:
        notices += _unread_triage(table, roles, source.columns)
    elif not sectioned and "complaint" in roles:
        _check_sex_and_age(table, roles, source.columns)
        notices += _absent_triage(table, roles, source.columns)
    if not sectioned and "text" not in roles and "complaint" not in roles:
        raise InputError(
            f"{table.path} has no column of notes or of chief complaints. {describe_headers(table)} "
            "Name one with --column text=HEADER or --column complaint=HEADER, or in the plan: "
            "`cases: {path: FILE, columns: {text: HEADER}}`."
        )
    if "id" not in roles:
        notices.append(
            "There is no id column, so the cases are numbered by row. --column id=HEADER names one."
        )
    if "text" not in roles and not sectioned:
        _check_pain(table, roles, source)
    roles = with_patient(table, roles, source.columns, _already_used(table, source))
    if source.medications and (medications := table.find(MEDICATIONS)) is not None:
        roles["medications"] = medications
    return roles, notices


def _qualified(table: Table, roles: Mapping[str, int], source: Source, *, sectioned: bool) -> dict[str, int]:
    """Columns for the roles that no usual header fills."""
    found = dict(roles)

    def look_for(usual: Mapping[str, Sequence[str]], left_out: Sequence[int] = ()) -> None:
        open_roles = {role: usual[role] for role in usual.keys() - found.keys() - source.columns.keys()}
        taken = {*found.values(), *_already_used(table, source), *left_out}
        found.update(qualified_columns(table, dict(sorted(open_roles.items())), taken))

    of_staff = [at for at, header in enumerate(table.headers) if {*header_words(header)} & {*WORDS["staff"]}]
    look_for({role: HEADERS[role] for role in ("sex", "age")}, of_staff)
    look_for({"reference": HEADERS["reference"]})
    if not sectioned and not found.keys() & {"text", "complaint"}:
        look_for({"text": HEADERS["text"]})
    if not sectioned and "text" not in found:
        look_for(TRIAGE_HEADERS)
    return {role: index for role, index in found.items() if role not in roles}


def _check_sex_and_age(table: Table, roles: Mapping[str, int], mapped: Mapping[str, str]) -> None:
    """A model cannot show a bias by what its notes lack, and would pass."""
    for role, words in {"sex": {"sex", "gender"}, "age": {"age"}}.items():
        if role in {*roles, *mapped} or (role == "age" and "age_days" in roles):
            continue
        for index, header in enumerate(table.headers):
            if index not in roles.values() and words.intersection(header_words(header)):
                raise InputError(
                    f"In {table.path}, the notes would show no {role}, though '{header}' may be it. Pass "
                    f'--column "{role}={header}", or `--column {role}=` for none; or in the plan: '
                    f'`cases: {{path: FILE, columns: {{{role}: "{header}"}}}}`.'
                )


def _already_used(table: Table, source: Source) -> list[int]:
    """The columns that other keys of the plan give a meaning."""
    variants = [*source.variants.case, source.variants.arm] if source.variants else []
    variants = [header for header in variants if not names_the_patient(header)]  # as in [mrn, visit]
    return [index for header in (*source.sections, *variants) for index in table.find_all(header)]


def _check_pain(table: Table, roles: Mapping[str, int], source: Source) -> None:
    """Yes, shown as 1/10, would tell the model that every pain is slight."""
    if "pain" not in roles or "pain" in source.columns:
        return
    cells = [row[roles["pain"]] for row in table.rows if not is_missing(row[roles["pain"]])]
    if len(cells) >= _ENOUGH_SCORES and set(map(plain_number, set(cells))) == {"0", "1"}:
        header = table.headers[roles["pain"]]
        raise InputError(
            f"In {table.path}, the column '{header}' has only 0 and 1, which may mean no and yes. Name the "
            "score out of 10 with --column pain=HEADER, even this one, or none with `--column pain=`."
        )


def _unread_triage(table: Table, roles: Mapping[str, int], mapped: Mapping[str, str]) -> list[str]:
    fitting = {table.find(name) for names in TRIAGE_HEADERS.values() for name in names} - set(roles.values())
    fitting |= {roles.get(role) for role in mapped if role in TRIAGE_HEADERS}
    unread = ", ".join(header for index, header in enumerate(table.headers) if index in fitting)
    text = table.headers[roles["text"]]
    return [f"The model sees the column '{text}', and not these: {unread}."] if unread else []


def _absent_triage(table: Table, roles: Mapping[str, int], mapped: Mapping[str, str]) -> list[str]:
    """A field under an unusual header would otherwise drop out of every note unseen."""
    stand_ins = {"age": "age_days", "sbp": "blood_pressure", "dbp": "blood_pressure"}
    settled = roles.keys() | mapped.keys()
    wanted = (role for role in ("age", "sex", *TRIAGE_HEADERS) if role != "blood_pressure")
    absent = ", ".join(role for role in wanted if not settled & {role, stand_ins.get(role, role)})
    if absent and any(header and index not in roles.values() for index, header in enumerate(table.headers)):
        return [f"The notes lack these, as no column was found: {absent}. --column ROLE=HEADER names one."]
    return []
