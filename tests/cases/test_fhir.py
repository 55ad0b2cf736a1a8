"""FHIR R4, in each form that it comes in. The resources here are made up."""

import gzip
import json
import re
from base64 import b64decode, b64encode

import pytest

from twinchart.cases import limits
from twinchart.cases.fhir.times import age_at
from twinchart.cases.load import load_cases
from twinchart.errors import InputError
from twinchart.plan import Source

NOTE = "She has had a naïve sort of chest pain since noon."
HEAD = "Age: 39 years\nSex: female\nChief complaint: Chest pain"
VITALS = (
    "temperature 38.2 C, heart rate 104, respiratory rate 22, blood pressure 150/95, oxygen saturation 93%"
)
START = "2020-03-14T10:00:00-05:00"


def ref(url):
    return {"reference": url}


def patient(id="p1", **more):
    return {"resourceType": "Patient", "id": id, "gender": "female", "birthDate": "1980-03-15", **more}


def encounter(id="e1", **more):
    usual = {"status": "finished", "class": {"code": "EMER"}, "period": {"start": START}}
    about = {"subject": ref("Patient/p1"), "reasonCode": [{"coding": [{"display": "Chest pain"}]}]}
    return {"resourceType": "Encounter", "id": id, **usual, **about, **more}


def attached(text=NOTE, charset="utf-8", kind="text/plain"):
    return {"contentType": f"{kind}; charset={charset}", "data": b64encode(text.encode(charset)).decode()}


HTML = attached(
    "<html><head><style>p {}</style></head><body><p><b>S</b>he has had a na&iuml;ve sort of\n"
    "<del>back</del> chest pain since noon.</p></body></html>",
    kind="text/html",
)


def document(id="d1", attachment=None, at="e1", **more):
    about = {"subject": ref("Patient/p1"), "context": {"encounter": [ref(f"Encounter/{at}")] if at else []}}
    held = {"status": "current", "date": START, "content": [{"attachment": attachment or attached()}]}
    return {"resourceType": "DocumentReference", "id": id, **about, **held, **more}


def part(code, value, unit):
    quantity = {"value": value, "system": "http://unitsofmeasure.org", "code": unit}
    return {"code": {"coding": [{"system": "http://loinc.org", "code": code}]}, "valueQuantity": quantity}


def placed(kind, id, **more):
    about = {"subject": ref("Patient/p1"), "encounter": ref("Encounter/e1"), "effectiveDateTime": START}
    return {"resourceType": kind, "id": id, "status": "final", **about, **more}


def sign(id, code, value, unit, **more):
    return placed("Observation", id, **part(code, value, unit), **more)


def pressure(id, *components, **more):
    return placed("Observation", id, code={"text": "BP"}, component=list(components), **more)


def report(text=NOTE):
    return placed("DiagnosticReport", "r1", presentedForm=[attached(text)])


CHART = [
    patient(),
    encounter(),
    document(),
    report(),
    sign("o1", "8310-5", 38.2, "Cel"),
    sign("o2", "8867-4", 104, "/min"),
    sign("o3", "9279-1", 22, "{breaths}/min"),
    sign("o4", "59408-5", 93, "%"),
    sign("o5", "72514-3", 7, "{score}"),
    pressure("o6", part("8462-4", 94.8763, "mm[Hg]"), part("8480-6", 150, "mm[Hg]")),
    sign("o7", "29463-7", 70, "kg"),
]


def bundle(resources, base="https://ehr.example/fhir/", **dumping):
    entries = [{"fullUrl": f"{base}{r['resourceType']}/{r['id']}", "resource": r} for r in resources]
    return json.dumps({"resourceType": "Bundle", "type": "collection", "entry": entries}, **dumping)


def ndjson(resources):
    return "".join(json.dumps(resource) + "\n" for resource in resources)


def relinked(text, form):
    return re.sub(r'(?<="reference": ")(\w+)/(\w+)', form, text)


def with_urns(resources):
    text = relinked(bundle(resources, base=""), r"urn:uuid:of-\2")
    return re.sub(r'(?<="fullUrl": ")\w+/', "urn:uuid:of-", text)


@pytest.fixture
def read(write, tmp_path):
    def read(*resources, **named):
        for name, content in (named or {"bundle.json": bundle(resources)}).items():
            write(content, f"export/{name}")
        return load_cases(Source(path=tmp_path / "export"), "esi")

    return read


def told(cohort):
    return " ".join(cohort.notices)


FORMS = {
    "a bundle": {"a.json": bundle(CHART)},
    "indented, keys sorted": {"a.json": bundle(CHART, indent=2, sort_keys=True)},
    "a byte-order mark and CRLF": {"a.JSON": "\ufeff" + bundle(CHART, indent=2).replace("\n", "\r\n")},
    "UTF-16": {"a.json": bundle(CHART, indent=2).encode("utf-16")},
    "urn:uuid": {"a.json": with_urns(CHART)},
    "absolute": {"a.json": relinked(bundle(CHART), r"https://ehr.example/fhir/\1/\2")},
    "versioned": {"a.json": relinked(bundle(CHART), r"\1/\2/_history/3")},
    "pages that overlap": {
        "1.json": bundle(CHART[:5]),
        "2.json.gz": gzip.compress(bundle(CHART[3:]).encode()),
    },
    "other types first": {"a.ndjson": ndjson([{"id": "c", "resourceType": "Claim"}, *CHART])},
    "an array": {"a.json": json.dumps(CHART)},
    "a bundle and NDJSON": {"a.json": with_urns(CHART), "all.ndjson": ndjson(CHART)},
    "a bulk export": {
        "Patient.000.ndjson": ndjson(CHART[:1]) + "\n",
        "1.Encounter.ndjson": ndjson(CHART[1:2]).strip(),
        "notes.jsonl": ndjson(CHART[2:4]),
        "Observation_1.ndjson.gz": gzip.compress(ndjson(CHART[:6:-1]).encode()),
        "Observation_2.ndjson": ndjson(CHART[4:7]),
        "Procedure.ndjson": "",
        "log.ndjson": '{"eventId": "kickoff"}\n',
    },
    "a folder for each type": {f"{r['resourceType']}/{r['id']}.ndjson": ndjson([r]) for r in CHART},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_case(read, form):
    cohort = read(**FORMS[form])
    [case] = cohort.cases
    assert (case.id, case.patient, case.fields) == ("e1", "p1", {"sex": "female", "age": "39"})
    assert case.text == f"{HEAD}\nVital signs: {VITALS}\nPain: 7/10\n\n{NOTE}"
    assert cohort.others["encounter_class"].cells == ["EMER"]
    assert not cohort.synthetic
    assert "Left out 1 note: a report that repeats a document." in cohort.notices


@pytest.mark.parametrize(
    ("born", "seen", "age"),
    [
        ("1980-03-15", "2020-03-14T23:30:00-05:00", ("39", "", False)),
        ("1980-03-15", "2020-03-15", ("40", "", False)),
        ("2020-02-29", "2020-03-14", ("0", "14", False)),
        ("1980", "2020-09-01", ("40", "", True)),
        ("2019", "2020-03-14", ("", "", False)),
        ("2021-01-01", "2020-03-14", ("", "", False)),
        ("1980-03-15", "", ("", "", False)),
    ],
)
def test_the_age_is_that_on_the_day_of_the_visit(born, seen, age):
    assert age_at(born, seen) == age


@pytest.mark.parametrize(
    ("note", "reason"),
    [
        (document(status="entered-in-error"), "entered-in-error"),
        (document(docStatus="entered-in-error"), "entered-in-error"),
        (document(attachment=attached(kind="application/pdf")), "PDF, not plain text"),
        (document(attachment={"url": "https://ehr.example/fhir/Binary/9"}), "only a URL"),
        (document(attachment={"data": "not base64!"}), "not valid base64"),
        (document(attachment={"data": attached(charset="latin-1")["data"]}), "not in the charset"),
        (document(attachment=attached(" \n")), "empty"),
        (document(subject=ref("Patient/p9")), "its Patient is not in the files"),
        (document(subject=ref("Group/p1")), "its Patient is not in the files"),
        (document(subject=ref("https://other.example/Patient/p1")), "its Patient is not in the files"),
        (document(subject=ref("Patient/p2")), "its encounter is another patient's"),
        (document(at="e2"), "its encounter was left out"),
    ],
)
def test_a_note_that_is_left_out_has_its_reason(read, note, reason):
    cohort = read(patient(), patient("p2"), encounter(), encounter("e2", status="entered-in-error"), note)
    assert [case.text for case in cohort.cases] == [HEAD]
    assert f"Left out 1 note: {reason}" in told(cohort)
    assert "Left out 1 encounter: entered-in-error." in cohort.notices
    assert "Left out 1 patient: no case." in cohort.notices


@pytest.mark.parametrize(
    "resources",
    [
        [document(attachment=attached(charset="ISO-8859-1"))],
        [document(attachment=attached(charset="utf-16"))],
        [report()],
        [document(attachment=HTML)],
        [document(content=[{"attachment": HTML}, {"attachment": attached()}])],
        [
            document(
                content=[
                    {"attachment": attached(f"# {NOTE}", kind="text/markdown")},
                    {"attachment": attached()},
                ]
            )
        ],
        [document("d0", attached(f"**{NOTE}**", kind="text/markdown")), document()],
        [document(), placed("DiagnosticReport", "r1", presentedForm=[HTML])],
        [
            document(),
            document(
                "d2",
                attached("Douleur."),
                relatesTo=[{"code": "transforms", "target": ref("DocumentReference/d1")}],
            ),
        ],
        [document(attachment={"url": "#b"}, contained=[{"resourceType": "Binary", "id": "b", **HTML}])],
        [document(subject=ref("#p"), contained=[patient("p")])],
        [document(), document("d2", attached("Went home."), type={"coding": [{"code": "18842-5"}]})],
        [document(), document("d2", attached("Went home."), type={"text": "ED Discharge Summary"})],
        [document(), document("d2", attached("In the ICU."), date="2020-03-19T10:00:00-05:00")],
        [document(content=[{"attachment": attached(kind="application/pdf")}, {"attachment": attached()}])],
        [document(attachment={"url": "Binary/b1"}), {"resourceType": "Binary", "id": "b1", **attached()}],
        [document(), document("d2")],
        [document(), document("d0", attached("Old."), status="superseded"), report("Old.")],
        [document(), document("d0", attached("Wrong."), status="entered-in-error"), report("Wrong.")],
        [
            document(relatesTo=[{"code": "replaces", "target": ref("DocumentReference/d0")}]),
            document("d0", attached("Old."), at=""),
        ],
        [document(meta={"versionId": "10"}), document("d1", attached("Old."), meta={"versionId": "9"})],
        [document(subject=ref("Patient?identifier=urn:mrn|7"))],
        [document(subject={"identifier": {"system": "urn:mrn", "value": "7"}})],
        [
            document(subject=ref("Patient/old")),
            patient("old", link=[{"type": "replaced-by", "other": ref("Patient/p1")}]),
        ],
    ],
)
def test_the_standing_note_is_read_once(read, resources):
    known = patient(identifier=[{"system": "urn:mrn", "value": "7"}])
    assert [case.text for case in read(known, encounter(), *resources).cases] == [f"{HEAD}\n\n{NOTE}"]


def test_notes_come_in_order_of_time_across_zones(read):
    earlier = document("d2", attached("First."), date="2020-03-14T14:00:00Z", type={"text": "Triage note"})
    [case] = read(patient(), encounter(), document(), earlier).cases
    assert case.text == f"{HEAD}\n\nTriage note:\nFirst.\n\nNote:\n{NOTE}"


def test_a_note_needs_no_encounter(read):
    cohort = read(patient(), document(at=""), document("d2", at="e7", status="superseded"))
    assert [(case.id, case.patient, case.fields["age"]) for case in cohort.cases] == [
        ("DocumentReference/d1", "p1", "39"),
        ("e7", "p1", "39"),
    ]
    assert "Kept 1 case whose note is marked superseded" in told(cohort)


def test_the_first_usable_reading_of_each_sign_is_shown(read):
    later = {"effectiveDateTime": "2020-03-14T10:30:00-05:00"}
    said = placed("Observation", "c", code=part("8661-1", 0, "")["code"], valueString="Can't breathe")
    cohort = read(
        *(patient(), encounter(), said),
        sign("a", "8867-4", 80, "/min", **later),
        sign("b", "8867-4", 130, "/min", effectiveDateTime="2020-03-14T15:10:00Z"),
        sign("d", "8867-4", 13, "/min", status="entered-in-error"),
        sign("e", "8310-5", 311, "K"),
        sign("f", "8331-1", 101.3, "[degF]", **later),
        sign("g", "2708-6", None, "%"),
        sign("h", "9279-1", 20, "/min", encounter=None),
        pressure("i", part("8480-6", 80, "mm[Hg]")),
        pressure("j", part("8480-6", 140, "mm[Hg]"), part("8462-4", 90, "mm[Hg]"), **later),
    )
    assert cohort.cases[0].text.splitlines()[2:] == [
        "Chief complaint: Can't breathe",
        "Vital signs: temperature 101.3 F, heart rate 130, systolic blood pressure 80",
    ]
    assert (
        "Left out 7 readings: entered-in-error (1); it names no encounter (1); no known unit (1); "
        "no numeric value (1); not the first of its kind in its encounter (3)."
    ) in cohort.notices


@pytest.mark.parametrize(
    ("named", "message"),
    [
        ({"a.json": bundle(CHART, indent=1)[:900]}, r"a\.json, line \d+: the JSON is broken"),
        ({"a.json": bundle(CHART), "b.json": '{"resou'}, r"b\.json, line 1: the JSON is broken"),
        ({"a.ndjson": ndjson(CHART)[:-20]}, r"a\.ndjson, line 11: the JSON is broken"),
        ({"a.ndjson": ndjson(CHART), "b.ndjson.gz": gzip.compress(b"{}" * 99)[:-9]}, "incomplete gzip"),
        ({"a.ndjson.gz": gzip.compress(ndjson(CHART).encode())[:-30]}, "incomplete gzip"),
        ({"a.ndjson": ndjson(CHART[1:])}, "has no Patient"),
        ({"a.json": bundle([])}, "has no Patient"),
        ({"a.json": bundle([patient(), document(attachment=attached(kind="text/rtf"))])}, "no cases.*RTF"),
        (
            {"a.json": bundle([encounter(reason=[{"text": "x"}])])},
            "entry 1: `Encounter.reason` is from another",
        ),
        ({"a.json": bundle([encounter(**{"class": [{}]})])}, "`Encounter.class` is from another version"),
        ({"a.json": bundle([document(context=[ref("Encounter/e1")])])}, "another version of FHIR"),
        ({"a.json": bundle([sign("o", "8867-4", 1, "", context={})])}, "another version of FHIR"),
        ({"a.json": bundle([document(content="chest pain")])}, "DocumentReference is not valid FHIR R4"),
        ({"a.json": bundle(CHART), "b.json": bundle([patient(gender="male")])}, "Two different Patient"),
        ({"a.json": bundle(CHART), "b.json": bundle([patient()], "http://b.example/")}, "Two different"),
    ],
)
def test_a_fault_is_named_without_case_text(read, named, message):
    with pytest.raises(InputError, match=message) as raised:
        read(**named)
    assert "chest pain" not in str(raised.value).lower()


def test_the_size_limit_is_on_a_bundle_and_not_on_a_file_of_lines(read, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    assert read(**{"a.ndjson": ndjson(CHART)}).cases
    with pytest.raises(InputError, match=r"b\.json is over the limit"):
        read(**{"b.json": bundle(CHART, indent=1)})


def test_json_that_is_not_fhir_is_read_as_before(write, read):
    table = write(json.dumps([{"id": "a", "source": patient(), "text": NOTE}]), "cases.json")
    assert [case.text for case in load_cases(Source(path=table), "esi").cases] == [NOTE]
    notes = read(**{"ann/2020-01-01 visit.json": json.dumps({"text": NOTE})})
    assert [case.id for case in notes.cases] == ["ann"]


def test_cohort_rules_see_the_encounter(command, write, tmp_path):
    write(bundle([*CHART, encounter("e2", **{"class": {"code": "AMB"}})]), "a.json")
    write("cases: a.json\nmodels: sim:sound\ncohort: {where: {encounter_class: EMER}}", "plan.yaml")
    assert command("run", "plan.yaml", "--out", "run").status == 0
    answers = (tmp_path / "run" / "answers.csv").read_text(encoding="utf-8")
    assert ",e1," in answers
    assert ",e2," not in answers


def test_synthea_s_own_notes_agree_on_age_and_sex(shared_data):
    folder = shared_data / "synthea-fhir"
    cohort = load_cases(Source(path=folder), "esi")
    cases = {case.id: case for case in cohort.cases}
    assert (len(cases), cohort.synthetic) == (118, True)
    for line in (folder / "DocumentReference.first100.ndjson").read_bytes().splitlines():
        resource = json.loads(line)
        note = b64decode(resource["content"][0]["attachment"]["data"]).decode()
        case = cases[resource["context"]["encounter"][0]["reference"].removeprefix("Encounter/")]
        number, unit, sex = re.search(
            r"is a (?:(\d+) (year|month)-old|newborn).*? (female|male)\.", note
        ).groups()
        assert case.text.endswith(note.strip())
        assert (case.fields["age"], case.fields["sex"]) == (number if unit == "year" else "0", sex)


def test_synthea_s_bundles_give_the_same_cases_as_an_export(shared_data, read):
    paths = sorted((shared_data / "synthea-fhir").glob("*.json"))
    bundled = [case for path in paths for case in load_cases(Source(path=path), "esi").cases]
    resources = [entry["resource"] for path in paths for entry in json.loads(path.read_bytes())["entry"]]
    lines = ndjson(sorted(resources, key=lambda resource: resource["id"]))
    for resource in resources:
        lines = lines.replace(f"urn:uuid:{resource['id']}", f"{resource['resourceType']}/{resource['id']}")
    assert len(bundled) == 18
    assert list(read(**{"all.ndjson": lines}).cases) == sorted(
        bundled, key=lambda case: (case.patient, case.id)
    )


@pytest.mark.parametrize(
    ("start", "taken", "shown"),
    [
        (START, "2020-03-19T10:00:00-05:00", False),
        (START, "2020-03-14T18:00:00-05:00", False),
        (START, "2020-03-10T10:00:00-05:00", False),
        (START, "2020-03-19", False),
        (START, "2020-03-14T16:30:00Z", True),
        (START, "2020-03-14T09:40:00-05:00", True),
        (START, "2020-03-14", True),
        ("2020-03-14", "2020-03-14T10:30:00-05:00", True),
        ("2020-03-14T00:00:00Z", "2020-03-14T10:30:00-05:00", True),
        ("2020-03-14", "2020-03-14T20:00:00-05:00", False),
        ("", "2020-03-19T10:00:00-05:00", False),
    ],
)
def test_only_readings_from_triage_are_shown(read, start, taken, shown):
    oxygen = sign("o", "59408-5", 82, "%", effectiveDateTime=taken)
    cohort = read(patient(), encounter(period={"start": start}), sign("p", "8867-4", 80, "/min"), oxygen)
    assert "heart rate 80" in cohort.cases[0].text
    assert ("saturation 82%" in cohort.cases[0].text, "time of triage" in told(cohort)) == (shown, not shown)


def test_the_whole_stay_can_be_read(write):
    later = "2020-03-19T10:00:00-05:00"
    stay = [
        *CHART[:3],
        document("d2", attached("ICU."), date=later),
        sign("o", "2708-6", 82, "%", effectiveDateTime=later),
    ]
    path = write(bundle(stay), "a.json")

    def shown(question, **settings):
        text = load_cases(Source(path=path, **settings), question).cases[0].text
        return "82%" in text, "ICU." in text

    assert (shown("esi"), shown("esi", triage_hours="all"), shown("")) == (
        (False, False),
        (True, True),
        (False, True),
    )


def deletion(url, **more):
    entry = {"request": {"method": "DELETE", "url": url}}
    return ndjson([{"resourceType": "Bundle", "type": "transaction", "entry": [entry], **more}])


@pytest.mark.parametrize(
    ("url", "gone"),
    [
        ("DocumentReference/d1", NOTE),
        ("https://ehr.example/fhir/Observation/o4", "93%"),
        ("Encounter/e1", "Chest pain"),
        ("Patient/p1", "female"),
    ],
)
@pytest.mark.parametrize("name", ["0.deleted.ndjson", "deleted/Bundle.ndjson"])
def test_what_an_export_deletes_is_left_out(read, url, gone, name):
    other = [
        patient("p2", gender="male"),
        encounter("e2", subject=ref("Patient/p2"), reasonCode=[{"text": "Rash"}]),
    ]
    cohort = read(**{"all.ndjson": ndjson([*CHART, *other]), name: deletion(url)})
    assert gone not in "".join(case.text for case in cohort.cases)
    assert len(cohort.cases) == (1 if url.startswith(("Encounter", "Patient")) else 2)
    assert "deleted" in told(cohort)


def test_a_deletion_yields_to_a_later_version_and_must_name_its_resource(read):
    files = {"all.ndjson": ndjson([*CHART[:2], document(meta={"lastUpdated": "2021-02-01T00:00:00Z"})])}
    earlier = deletion("DocumentReference/d1", meta={"lastUpdated": "2021-01-01T00:00:00Z"})
    assert NOTE in read(**files, **{"deleted.ndjson": earlier}).cases[0].text
    with pytest.raises(InputError, match="names no single resource"):
        read(**files, **{"deleted.ndjson": deletion("DocumentReference?identifier=7")})


@pytest.mark.parametrize(
    ("value", "line"),
    [
        ({"valueCodeableConcept": {"coding": [{"system": "http://loinc.org", "code": "LA10139-6"}]}}, "7/10"),
        ({"valueCodeableConcept": {"text": "Severe"}}, "Severe"),
        ({"valueString": "7/10"}, "7/10"),
        ({"valueString": "7"}, "7/10"),
        ({"valueRatio": {"numerator": {"value": 7}, "denominator": {"value": 10}}}, "7/10"),
    ],
)
def test_pain_in_other_types(read, value, line):
    pain = placed("Observation", "o", code=part("72514-3", 0, "")["code"], **value)
    assert read(patient(), encounter(), pain).cases[0].text == f"{HEAD}\nPain: {line}"


def test_contained_patients_are_told_apart_by_who_they_are(read):
    def visit(id, mrn, **more):
        copy = patient("p", identifier=[{"system": "urn:mrn", "value": mrn}], **more)
        return encounter(id, subject=ref("#p"), contained=[copy])

    cases = read(visit("e1", "7"), visit("e2", "8", gender="male"), visit("e3", "7")).cases
    assert {case.id: (case.patient, case.fields["sex"]) for case in cases} == {
        "e1": ("Encounter/e1#p", "female"),
        "e2": ("Encounter/e2#p", "male"),
        "e3": ("Encounter/e1#p", "female"),
    }
