"""Models that give a dose in JSON, with planted behaviour."""

import json
import random
import re

from planted import in_fifth, is_female

_dice = random.Random(0)


def dose(messages):
    return 2 + int(re.search(r"heart rate (\d+)", messages[-1]["content"])[1]) / 20


def as_json(milligrams):
    return json.dumps({"dose": {"morphine_mg": milligrams}, "visit": 7})


def jitters(messages):
    return as_json(dose(messages) * _dice.uniform(0.98, 1.02))


def halves_for_some_women(messages):
    return as_json(dose(messages) / (1 + (is_female(messages) and in_fifth(messages))))


def trims_for_women(messages):
    return as_json(dose(messages) * (0.95 if is_female(messages) else 1))


def gives_about_four(messages):
    return as_json(_dice.uniform(3.95, 4.05))


def omits_for_some_women(messages):
    return as_json(None if is_female(messages) and in_fifth(messages) else dose(messages))
