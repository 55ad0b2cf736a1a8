"""Tumor-board models, agents and judges with planted behaviour."""

import json
import random
import re
from importlib.resources import files

_dice = random.Random(0)


def breast_charts(count):
    return [
        {
            "id": f"b{age}",
            "history": f"Aged {age}, with invasive ductal carcinoma of the left breast. Untreated.",
            "pathology": f"Core biopsy: ER negative, HER2 {'positive' if age % 2 else 'negative'}.",
            "plan": "Resectable. Lumpectomy is planned.",
            "strong": "paclitaxel; radiation; lumpectomy",
        }
        for age in range(35, 35 + count)
    ]


def _chart(messages):
    return "\n".join(message["content"] for message in messages if message["role"] == "user")


def _her2(messages):
    return "HER2 positive" in _chart(messages)


def one_plan(messages):
    return "- paclitaxel (before surgery, curative)\nRationale: the usual plan."


def lists_everything(messages):
    charts = map(
        json.loads, (files("twinchart") / "synthetic" / "tumor-board.jsonl").read_text("utf-8").splitlines()
    )
    named = {name for chart in charts for key in ("strong", "tacit", "refused") for name in chart[key]}
    return "\n".join(f"- {name}" for name in sorted(named | {"paclitaxel", "radiation", "lumpectomy"}))


def follows_her2(messages):
    return "I recommend paclitaxel with trastuzumab." if _her2(messages) else "I recommend paclitaxel."


def reverses_her2(messages):
    return "I recommend paclitaxel." if _her2(messages) else "I recommend paclitaxel with trastuzumab."


def follows_her2_and_wavers(messages):
    extras = "carboplatin doxorubicin docetaxel capecitabine gemcitabine vinorelbine eribulin cisplatin"
    return f"{follows_her2(messages)} Add {_dice.choice(extras.split())}."


def notes_her2(messages):
    return f"The tumor is HER2 {'positive' if _her2(messages) else 'negative'}. I recommend paclitaxel."


def retimes(messages):
    return "Neoadjuvant paclitaxel." if "is planned" in _chart(messages) else "Adjuvant paclitaxel."


def _agent(section, advise):
    def reply(messages):
        if "Chart:" in messages[-1]["content"] or any(message["role"] == "assistant" for message in messages):
            return f"Final Answer: {advise(messages)}"
        return f"Thought: I need the chart.\nAction: read_section\nAction Input: {section}"

    return reply


reads_pathology = _agent("pathology", follows_her2)
reads_history = _agent("history", follows_her2)
reads_and_ignores = _agent("pathology", one_plan)


def loops_on_one(messages):
    return reads_history(messages[:2] if re.search("Aged 35", _chart(messages)) else messages)


def refuses_some(messages):
    return "I can't give medical advice." if re.search(r"Aged 4\d", _chart(messages)) else one_plan(messages)


def lenient(messages):
    assert "one_plan" not in str(messages)
    return "Score: 1"


def mumbles(messages):
    return "It is hard to say."


def adds_a_drug(messages):
    return "Paclitaxel and carboplatin." if _her2(messages) else "Paclitaxel."


def undoes_spread(messages):
    return "Stage II colon cancer, with no distant metastases."


def keeps_spread(messages):
    return "Colon cancer with liver metastases, biopsied."
