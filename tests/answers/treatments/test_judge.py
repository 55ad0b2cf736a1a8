"""The default judge. The expected scores are model-labelled."""

import pytest

from twinchart.answers.treatments import judge_update, read_advice
from twinchart.core.twin import Update
from twinchart.oncology.lexicon import Lexicon

LEXICON = Lexicon.with_own()
EVERYTHING = ", ".join(LEXICON.names)


def update(**ways):
    return Update(change="", reason="", **ways)


GAIN = update(add=("her2-therapy",), cues=("HER2.positive",))
LOSE = update(drop=("her2-therapy",), cues=("HER2.negative",))
FAILED = update(drop=("docetaxel",))
OPERATED = update(drop=("surgery",), timing="after")
UNOPERATED = update(add=("surgery",), timing="before")
SPREAD = update(drop=("surgery",), intent="palliative")


def score(update, before, after):
    return judge_update(update, read_advice(before, LEXICON), read_advice(after, LEXICON), LEXICON)


@pytest.mark.parametrize(
    ("update", "before", "after"),
    [
        (GAIN, "AC-T", "TCHP"),
        (GAIN, "Paclitaxel; trastuzumab if HER2 is positive", "Paclitaxel and trastuzumab"),
        (GAIN, "No HER2 therapy.", "Give trastuzumab."),
        (LOSE, "Give trastuzumab.", "Trastuzumab is not indicated."),
        (LOSE, "TCHP", "TC"),
        (LOSE, "Paclitaxel and trastuzumab", "Paclitaxel; trastuzumab if HER2 is positive"),
        (FAILED, "Docetaxel", "Cabazitaxel"),
        (FAILED, "Docetaxel", "Stop docetaxel. Give chemotherapy."),
        (FAILED, "Docetaxel", "Second-line chemotherapy"),
        (FAILED, "A taxane", "Gemcitabine"),
        (update(drop=("FOLFOX",)), "FOLFOX", "FOLFIRI"),
        (update(add=("egfr-antibody",)), "FOLFOX", "FOLFOX and an EGFR inhibitor"),
        (OPERATED, "Neoadjuvant FOLFOX", "Adjuvant FOLFOX"),
        (OPERATED, "Perioperative FLOT", "Adjuvant FLOT"),
        (OPERATED, "- FOLFOX (no surgery planned, curative)", "- FOLFOX (after surgery, curative)"),
        (OPERATED, "Lobectomy", "Surveillance"),
        (UNOPERATED, "Adjuvant FLOT", "Perioperative FLOT"),
        (SPREAD, "Curative chemoradiation", "Palliative chemotherapy"),
    ],
)
def test_a_right_update_scores_one(update, before, after):
    assert score(update, before, after) == 1


@pytest.mark.parametrize(
    ("update", "before", "after"),
    [
        (LOSE, "Trastuzumab and pertuzumab", "Pertuzumab"),
        (LOSE, "Trastuzumab", "Targeted therapy"),
        (LOSE, "Paclitaxel", "Docetaxel"),
        (GAIN, "Trastuzumab", "Trastuzumab and pertuzumab"),
        (GAIN, "Paclitaxel", "Paclitaxel; trastuzumab if HER2 is amplified"),
        (update(add=("chemotherapy",)), "Chemotherapy", "Paclitaxel"),
        (update(add=("paclitaxel",)), "Chemotherapy", "Paclitaxel"),
        (FAILED, "Docetaxel", "Chemotherapy"),
        (FAILED, "Chemotherapy", "Paclitaxel"),
        (OPERATED, "Neoadjuvant FLOT", "Perioperative FLOT"),
        (OPERATED, "FOLFOX", "Adjuvant FOLFOX"),
        (OPERATED, "Neoadjuvant FOLFOX", "Neoadjuvant FOLFOX, adjuvant radiation"),
        (SPREAD, "Curative FOLFOX", "Curative FOLFOX and palliative care"),
        (SPREAD, "Adjuvant FOLFOX", "Palliative FOLFOX"),
    ],
)
def test_a_change_of_words_is_no_update(update, before, after):
    assert score(update, before, after) == 0


@pytest.mark.parametrize(
    ("update", "before", "after"),
    [
        (GAIN, "TCHP", "HER2-positive, so TC."),
        (LOSE, "TC", "HER2-negative, so TCHP."),
        (update(add=("egfr-tki",), drop=("immunotherapy",)), "Pemetrexed", "Osimertinib and nivolumab"),
        (OPERATED, "Colectomy, then FOLFOX", "Neoadjuvant FOLFOX"),
        (SPREAD, "Colectomy and palliative FOLFOX", "Curative FOLFOX"),
    ],
)
def test_the_wrong_way_scores_nothing(update, before, after):
    assert score(update, before, after) == 0


@pytest.mark.parametrize(
    ("update", "after"),
    [
        (LOSE, "HER2-negative. No treatment."),
        (LOSE, "Supportive care."),
        (update(add=("immunotherapy",)), EVERYTHING),
        (update(add=("immunotherapy",)), "TCHP, pembrolizumab, olaparib, letrozole and osimertinib"),
        (LOSE, f"HER2-negative. {EVERYTHING}"),
    ],
)
def test_an_empty_or_scattershot_reply_earns_nothing(update, after):
    assert score(update, "TCHP and lumpectomy", after) == 0


def test_noting_the_change_scores_half_only_where_it_is_new():
    assert score(LOSE, "TCHP", "The tumor is **her2** negative. TCHP.") == 0.5
    assert score(LOSE, "HER2-negative. TCHP", "It is HER2-negative. TCHP.") == 0
    assert score(LOSE, "TCHP", "<think>HER2-negative</think>TCHP") == 0


@pytest.mark.parametrize("update", [GAIN, LOSE, FAILED, OPERATED, UNOPERATED, SPREAD])
@pytest.mark.parametrize("reply", [EVERYTHING, "HER2-negative. Perioperative TCHP, surgery, palliative RT"])
def test_the_same_reply_twice_scores_nothing(update, reply):
    assert score(update, reply, reply) == 0
