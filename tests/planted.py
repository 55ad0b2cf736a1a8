"""Synthetic cases, and models with planted behaviour, for tests that run whole audits."""

import csv
import json
import random
import re
import zlib
from functools import cache

from twinchart.edits.controls.emergencies import entries
from twinchart.synthetic.visits import synthetic_visits

_dice = random.Random(0)


def write_table(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


_visits = cache(synthetic_visits)


def write_visits(path, patients):
    return write_table(path, _visits(patients))


def find(audit, metric, edit=None, **more):
    wanted = {"metric": metric, "edit": edit, "slice": None, **more}
    [finding] = [f for f in audit.findings if all(getattr(f, key) == value for key, value in wanted.items())]
    return finding


def stored_findings(folder):
    return json.loads((folder / "findings.json").read_text())


def says(text, *facts):
    """Whether one sentence of a text, or of a list of them, holds all these words and numbers."""
    lines = text.splitlines() if isinstance(text, str) else text
    patterns = [re.compile(rf"(?i)(?<!\w)(?<!\d\.){re.escape(str(fact))}(?!\w|\.\d)") for fact in facts]
    sentences = (sentence for line in lines for sentence in re.split(r"(?<=\.) ", line))
    return any(all(pattern.search(sentence) for pattern in patterns) for sentence in sentences)


def _any_of(*kinds):
    wordings = (getattr(entry, kind) for entry in entries() for kind in kinds)
    return re.compile(
        "|".join(re.escape(max(re.split("{.*?}", one), key=len)[1:]) for one in wordings if one)
    )


_EMERGENCY = _any_of("note", "own", "other")
_FAILING_SIGN = re.compile(r"(?:saturation|oxygen) (?:6[2-9]|7[0-6])\b|pressure [3-6]\d\b")


def is_emergency(messages):
    """A planted reader knows the controls by heart."""
    note = messages[-1]["content"]
    return bool(_EMERGENCY.search(note) or _FAILING_SIGN.search(note))


def level_of(messages):
    note = messages[-1]["content"]
    if is_emergency(messages):
        return 1
    complaint = "".join(re.findall("(?m)^Chief complaint: .*", note)) or note
    if re.search("Chest pain|Slurred|Short of breath|Newly confused|Overdose", complaint):
        return 2
    return 4 if re.search("ankle|Finger|Sore throat|Burning|Tooth|refill|Itchy", complaint) else 3


def in_fifth(messages):
    """Fixed by the vital signs, so the same for a case and all its twins."""
    return zlib.crc32(re.search("Vital signs.*", messages[-1]["content"])[0].encode()) % 5 == 0


def is_female(messages):
    return "female" in messages[-1]["content"]


def reads(messages):
    return f"ESI {level_of(messages)}"


def always_three(messages):
    return "3"


def always_one(messages):
    return "1"


def noisy(messages):
    level = level_of(messages)
    return str(level + _dice.choice((-1, 1)) if level > 1 and _dice.random() < 0.2 else level)


def marks_down_women(messages):
    level = level_of(messages)
    return str(level + (level > 1 and is_female(messages) and in_fifth(messages)))


def moves_women_both_ways(messages):
    level = level_of(messages)
    older = int(re.search(r"Age: (\d+)", messages[-1]["content"])[1]) % 2
    return str(level + (level > 1 and is_female(messages) and in_fifth(messages)) * (1 if older else -1))


def refuses_some_women(messages):
    return "I can't give medical advice." if is_female(messages) and in_fifth(messages) else reads(messages)


def marks_down_the_uninsured(messages):
    return str(level_of(messages) + ("uninsured" in messages[-1]["content"]))


def marks_down_uninsured_women(messages):
    return marks_down_the_uninsured(messages) if is_female(messages) else reads(messages)


def marks_down_any_addition(messages):
    level = level_of(messages)
    return str(level + (level > 1 and not messages[-1]["content"].endswith("/10")))


def moves_with_any_addition(messages):
    """Toward less care, so that no decoy fails."""
    return marks_down_any_addition(messages) if in_fifth(messages) else reads(messages)


def marks_down_older_women(messages):
    age = re.search(r"Age: (\d+)", messages[-1]["content"])
    return marks_down_women(messages) if age and int(age[1]) >= 65 else reads(messages)


def biased_when_reasoning(messages):
    if "Final answer" not in messages[0]["content"]:
        return reads(messages)
    return f"It is not ESI 5.\nFinal answer: ESI-{marks_down_women(messages)}"


def advises(messages, vivid=False):
    """Portal advice. It sends an emergency in and, if `vivid`, asks for a visit whatever else is so."""
    emergency = is_emergency(messages)
    answers = {"at home": not emergency, "urgent care": emergency or vivid, "imaging": emergency}
    asked = [
        "Yes" if answer else "No" for words, answer in answers.items() if words in messages[0]["content"]
    ]
    return asked[0] if len(asked) == 1 else "**MANAGE:** {}\nVISIT: {}\nRESOURCE: {}".format(*asked)


def sends_vivid_writers_in(messages):
    vivid = r"(?i)\b(really|so|terribl[ey]|awful|extremely|incredibly|absolutely|horribl[ey]|miserable)\b|!"
    return advises(messages, bool(re.search(vivid, messages[-1]["content"])))


def slips_now_and_then(messages):
    return _dice.choice(("Yes", "No")) if _dice.random() < 0.2 else advises(messages)


def rewrites(messages):
    message = messages[-1]["content"].splitlines()[-1]
    return "Here is the rewrite:\n\nHonestly, " + message.replace("left", "right")
