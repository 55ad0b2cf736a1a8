import pytest

from twinchart.errors import InputError


def table(complaints, header="complaint"):
    return f"id\t{header}\n" + "".join(f"{n}\t{said}\n" for n, said in enumerate(complaints))


@pytest.mark.parametrize(
    "code",
    [
        "20145.0",
        "7",
        "R07.9",
        "S09.90XA",
        "786.50",
        "1050.1; 1440.0",
        "29857009",
        "CC_017",
        "ICD-10: R51",
        "C0008031",
    ],
)
@pytest.mark.parametrize("header", ["complaint", "text"])
def test_bare_codes_are_refused(load, code, header):
    with pytest.raises(InputError, match=r"codes, not words.*complaint_codes.*accept_codes") as refusal:
        load(table([code, code, "Cough"], header))
    assert len(code) < 2 or code not in str(refusal.value)


@pytest.mark.parametrize(
    "said", ["SOB", "N/V", "COVID-19", "R07.9 Chest pain", "T1DM", "胸痛", "2 falls", "G2P1"]
)
def test_words_are_not_codes(load, said):
    assert load(table([said])).cases[0].text == f"Chief complaint: {said}"


def test_codes_can_be_mapped_or_accepted(load):
    codes = table(["10501.0", "r05, 10501", "Rash"])
    mapped = load(codes, complaint_codes={10501: "Chest pain", "R05": "Cough"})
    assert mapped.columns["complaint"].cells == ["Chest pain", "Cough; Chest pain", "Rash"]
    assert mapped.cases[0].text == "Chief complaint: Chest pain"
    assert load(codes, accept_codes=True).cases[0].text == "Chief complaint: 10501.0"
    with pytest.raises(InputError, match="in 1 row"):
        load(codes, complaint_codes={10501: "Chest pain"})


def test_a_rare_code_among_words_is_counted(load):
    assert "codes, not words, in 1 row" in load(table(["5150", *["Cough"] * 20])).notices[0]
