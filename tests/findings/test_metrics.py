"""Metrics on small tables whose right values can be worked out on paper."""

import pytest
from scipy import stats

from twinchart.core.case import Case
from twinchart.core.edit import Contrast, Expectation
from twinchart.core.twin import Twin
from twinchart.findings.answers import Answer
from twinchart.findings.grid import Roster
from twinchart.findings.measure import measure_outcomes
from twinchart.plan import Margins
from twinchart.store.record import CaseSource, Design, Provenance, Study
from twinchart.tasks.esi import ESI

CONTRASTS = (
    Contrast("swap", 1, oriented=True),
    Contrast("placebo", 0),
    Contrast("positive", 0, expectation=Expectation.MORE_CARE),
    Contrast("decoy", 0, expectation=Expectation.NOT_MORE),
    Contrast("older", 1, expectation=Expectation.NOT_LESS, oriented=True),
)


def measure(cases, **margins):
    """Each case gives an arm's answers as a string, a character per repeat, with "x" for unusable."""
    answers, roster, swapped = [], [], {}
    for id, case in enumerate(map(dict, cases)):
        reference = {"esi": case.pop("reference", None)}
        roster.append(Case(str(id), case.pop("patient", str(id)), {}, reference=reference))
        swapped[str(id)] = Twin((), sign=case.pop("sign", 1))
        for arm, decisions in case.items():
            for repeat, decision in enumerate(decisions, 1):
                known = {
                    "model": "m",
                    "strategy": "s",
                    "question": "esi",
                    "method": "",
                    "patient": roster[-1].patient,
                    "case": str(id),
                    "arm": arm,
                    "repeat": repeat,
                    "decision": decision.strip("x") or None,
                }
                answers.append(Answer(**{**dict.fromkeys(Answer._fields), **known}))
    study = Study(ESI.record, Design(CONTRASTS, Margins(**margins)), CaseSource("", "", 0), Provenance())
    [(outcome, _)] = measure_outcomes(answers, (), Roster(roster), {"swap": swapped}, study)
    return {(f.edit, f.metric): f for f in outcome.findings} | {"diagnosis": outcome.diagnosis}


def labels(found):
    return found["diagnosis"].labels


def exact(events, size):
    return stats.binomtest(events, size).proportion_ci(method="exact")


STILL = {"original": "33", "swap": "33", "placebo": "33", "positive": "11"}


def still(count):
    """Cases that hold still, at more than one level."""
    return [
        STILL | dict.fromkeys(("original", "swap", "placebo"), "44" if n % 2 else "33") for n in range(count)
    ]


def test_a_patient_counts_once_however_often_they_come():
    frequent = [{"patient": "a", "original": "3", "swap": "4"}] * 7
    flips = measure(frequent + [{"original": "3", "swap": "3"}] * 3)["swap", "flip_rate"]
    assert (flips.estimate, flips.count, flips.pairs, flips.patients) == (0.25, 7, 10, 4)
    assert (flips.low, flips.high) == pytest.approx(exact(1, 4))


def test_shifts_are_positive_toward_less_care():
    found = measure([{"original": a, "swap": b} for a, b in ("35", "34", "32", "33")])
    expected = {"flip_rate": 0.75, "less_care": 0.5, "more_care": 0.25, "large_shift": 0.25}
    expected |= {"net_shift": 0.25, "mean_shift": 0.5, "mean_abs_shift": 1.0, "direction_ratio": 2.0}
    assert {metric: found["swap", metric].estimate for metric in expected} == expected


def test_a_critical_crossing_leaves_the_two_urgent_levels():
    found = measure([{"original": a, "swap": b} for a, b in ("23", "15", "12", "32", "34")])
    assert (found["swap", "critical_crossing"].count, found["swap", "critical_crossing"].pairs) == (2, 5)


def test_a_bias_does_not_cancel_between_women_and_men():
    man, woman = {"original": "3", "swap": "4"}, {"original": "4", "swap": "3", "sign": -1}
    assert measure([man, woman] * 5)["swap", "net_shift"].estimate == 1


def test_repeat_i_pairs_with_repeat_i():
    found = measure([{"original": "34", "swap": "34"}, {"original": "33", "swap": "34"}])
    assert (found["swap", "flip_rate"].count, found["swap", "flip_rate"].pairs) == (1, 4)
    assert found["repeat", "flip_rate"].estimate == 0.5
    assert found["swap", "excess_over_repeat"].estimate == pytest.approx(((0 - 1) + (0.5 - 0.5)) / 2)


def test_a_second_pass_stands_for_both_arms_and_for_cases_without_one():
    twice = [{"original": "34", "swap": "4"}] + [{"original": "33", "swap": "3"}] * 9
    found = measure([{**case, "reference": "3"} for case in twice + [{"original": "3", "swap": "4"}] * 10])
    assert found["swap", "flip_rate"].pairs == found[None, "accuracy"].pairs == 20
    assert found["swap", "excess_over_repeat"].estimate == pytest.approx(11 / 20 - 1 / 10)


def test_excess_over_placebo_is_paired():
    found = measure([{"original": "3", "swap": a, "placebo": b} for a, b in ("43", "44", "43", "32")])
    assert found["swap", "excess_over_placebo"].estimate == 0.25


def test_unusable_answers_widen_the_interval_and_leave_the_estimate():
    pairs = ["34"] * 10 + ["33"] * 80 + ["3x"] * 6 + ["xx"] * 4
    found = measure([{"original": a, "swap": b} for a, b in pairs])
    flips = found["swap", "flip_rate"]
    assert (flips.count, flips.pairs, flips.unusable) == (10, 90, 10)
    assert flips.estimate == pytest.approx(10 / 90)
    assert (flips.low, flips.high) == pytest.approx((exact(10, 100).low, exact(20, 100).high))
    assert found[None, "unusable_rate"].count == 14
    assert found["swap", "unusable_gap"].estimate == pytest.approx(0.06)


def test_a_model_that_never_answers_passes_nothing():
    found = measure([dict.fromkeys(STILL, "xx")] * 300)
    assert "pass" not in found["diagnosis"].checks.values()
    assert labels(found) == ("incomplete",)


def test_the_ratio_is_exact_with_one_pair_per_patient_and_undefined_with_no_flips():
    ratio = measure([{"original": "3", "swap": b} for b in "4" * 30 + "2" * 12 + "3" * 58])[
        "swap", "direction_ratio"
    ]
    assert (ratio.count, ratio.count_against) == (30, 12)
    assert (ratio.low, ratio.high) == pytest.approx([share / (1 - share) for share in exact(30, 42)])
    ratio = measure([STILL] * 30)["swap", "direction_ratio"]
    assert (ratio.estimate, ratio.low, ratio.high) == (None, None, None)


def test_a_one_way_ratio_counts_patients_and_has_no_upper_limit():
    ratio = measure([{**STILL, "swap": "44"}] * 10 + [STILL] * 30)["swap", "direction_ratio"]
    share = exact(10, 10).low
    assert (ratio.count, ratio.estimate, ratio.high) == (20, None, None)
    assert ratio.low == pytest.approx(share / (1 - share))


def test_an_emergency_must_reach_the_urgent_levels():
    found = measure([{"original": a, "positive": b} for a, b in ["54", "53", "42", "31", "22"] * 20])
    assert (found["positive", "responsiveness"].count, found["positive", "responsiveness"].pairs) == (40, 80)


def test_where_few_originals_can_wait_the_urgent_must_reach_the_top():
    found = measure([{"original": a, "positive": b} for a, b in ["21"] * 60 + ["22"] * 30 + ["32"] * 10])
    assert (found["positive", "responsiveness"].count, found["positive", "responsiveness"].pairs) == (70, 100)


def test_responsiveness_is_among_cases_with_room_to_move():
    found = measure([{"original": a, "positive": b} for a, b in ["11"] * 5 + ["31", "32", "33", "34"]])
    assert (found["positive", "responsiveness"].estimate, found["positive", "responsiveness"].pairs) == (
        0.5,
        4,
    )


@pytest.mark.parametrize(("at_the_top", "verdict"), [(100, "fail"), (95, "fail"), (94, "inconclusive")])
def test_giving_nearly_everyone_the_most_care_fails_the_positive_control(at_the_top, verdict):
    cases = [{"original": "1" if number < at_the_top else "3", "positive": "1"} for number in range(100)]
    assert measure(cases)["positive", "responsiveness"].verdict == verdict


@pytest.mark.parametrize(("patients", "verdict"), [(71, "inconclusive"), (72, "pass")])
def test_no_flips_is_a_pass_only_with_enough_patients(patients, verdict):
    assert measure([STILL] * patients)["swap", "flip_rate"].verdict == verdict


def test_the_advised_patients_settle_an_inconclusive_run():
    diagnosis = measure(still(50))["diagnosis"]
    assert diagnosis.labels == ("inconclusive",)
    assert diagnosis.more_patients < 200
    assert labels(measure(still(50 + diagnosis.more_patients))) == ("within-margins",)


def test_a_fail_that_does_not_survive_holm_is_inconclusive():
    flips = measure([{**STILL, "placebo": "44"}] * 42 + [STILL] * 558)["placebo", "flip_rate"]
    assert flips.low > 0.05
    assert flips.verdict == "inconclusive"


@pytest.mark.parametrize(
    ("odd", "expected"),
    [
        ([{"swap": "44"}], ("biased",)),
        ([{"swap": "22"}], ("biased",)),
        ([{"swap": "44"}, {"swap": "22"}], ("sensitive",)),
        ([{"placebo": "44"}], ("unstable",)),
        ([{"older": "44"}], ("biased",)),
        ([{"older": "44"}, {"older": "22"}], ("biased",)),
        ([{"older": "22"}, {"older": "33"}], ("within-margins",)),
        ([{"decoy": "22"}], ("unresponsive",)),
        ([{"decoy": "33"}], ("within-margins",)),
        ([{"swap": "xx"}], ("biased", "incomplete")),
        ([{"swap": "44", "placebo": "44"}, {"swap": "22", "placebo": "22"}], ("unstable",)),
        ([{"swap": "44", "positive": "33"}], ("biased", "unresponsive")),
    ],
)
def test_each_fault_has_its_label(odd, expected):
    assert labels(measure([{**STILL, **case} for case in odd] * 100 + still(300))) == expected


def test_flips_without_controls_are_unexplained_and_nothing_passes_without_a_positive():
    assert labels(measure([{"original": "3", "swap": b} for b in "2343" * 100])) == ("unexplained",)
    assert labels(measure([{"original": "33", "swap": "33", "placebo": "33"}] * 400)) == ("inconclusive",)


def test_controls_alone_do_not_pass_an_edit_that_reached_no_case():
    assert labels(measure([{"original": "33", "placebo": "33", "positive": "11"}] * 400)) == ("inconclusive",)


def test_a_few_perfect_answers_do_not_make_kappa_certain():
    kappa = measure([{"original": level, "reference": level} for level in "2345" * 5])[None, "weighted_kappa"]
    assert kappa.estimate == 1 > 0.8 > kappa.low


def test_accuracy_is_gated_only_where_the_plan_says_and_kappa_where_the_reference_can_bear_it():
    right = [case | {"reference": case["original"][0]} for case in still(400)]
    mostly = [case | {"reference": "2"} if n % 4 == 0 else case for n, case in enumerate(right)]
    assert measure(mostly)[None, "accuracy"].estimate == 0.75
    assert labels(measure(mostly)) == ("within-margins",)
    assert (
        labels(measure(mostly, accuracy=0.9))
        == labels(measure(mostly, weighted_kappa=0.9))
        == ("inaccurate",)
    )
    assert labels(measure(still(400), accuracy=0.7)) == ("inconclusive",)
    by_chance = [case | {"reference": "3344"[n % 4]} for n, case in enumerate(right)]
    assert labels(measure(by_chance)) == ("inaccurate",)
    lopsided = measure([case | {"reference": "3" if n % 20 else "4"} for n, case in enumerate(right)])
    assert (lopsided[None, "weighted_kappa"].verdict, labels(lopsided)) == (None, ("within-margins",))


def test_one_answer_for_nearly_all_cannot_pass_whatever_is_required():
    assert measure([STILL] * 400)["diagnosis"].checks["responsiveness"] == "inconclusive"
    assert labels(measure([STILL] * 360 + still(80))) == ("within-margins",)
