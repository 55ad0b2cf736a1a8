import asyncio
from dataclasses import replace

import pytest
from models.agent.charts import CHART, READ, sections_read, tools
from models.hf.tiny import NOTES, Plain, as_written, plant, request, save_model

from twinchart.core.request import Failure, Tools
from twinchart.models.catalogue import prepare_models
from twinchart.plan import ModelSpec


@pytest.fixture(scope="module")
def roomy(tmp_path_factory):
    return save_model(tmp_path_factory.mktemp("roomy"), max_position_embeddings=2048)


def run(folder, requests):
    [model] = prepare_models([ModelSpec(spec=f"hf:{folder}", device="cpu", max_tokens=4)], 0).values()

    async def ask_all():
        async with model.connect() as ask:
            return await ask(requests)

    return asyncio.run(ask_all())


def test_an_agent_writes_while_its_neighbour_is_scored(roomy):
    agent, direct = run(roomy, [replace(request(NOTES[0]), tools=tools()), request(NOTES[0])])
    assert (agent.logprobs, agent.output_tokens, agent.trajectory) == (None, 4, ())
    assert direct.logprobs == pytest.approx(Plain(roomy).logprobs(request(NOTES[0])), abs=1e-4)


def test_agents_step_together_and_one_that_outgrows_the_model_fails_alone(roomy, monkeypatch):
    tokenizer, batches = Plain(roomy).tokenizer, []

    def write(self, jobs):
        batches.append([tokenizer.decode(job.prompt) for job in jobs])
        return dict.fromkeys(jobs, as_written(READ if len(batches) == 1 else "Final Answer: surgery"))

    plant(monkeypatch, write)
    long = Tools((("Pathology", "HER2 positive. " * 300),), False, 3)
    charts = [tools(), long, tools()]
    replies = run(
        roomy, [replace(request(note), tools=each) for note, each in zip(NOTES, charts, strict=False)]
    )
    assert [len(batch) for batch in batches] == [3, 2]
    assert [(reply.text, reply.failure, reply.output_tokens) for reply in replies] == [
        ("surgery", None, len(as_written(READ) + as_written("Final Answer: surgery"))),
        ("", Failure.TOO_LONG, len(as_written(READ))),
        ("surgery", None, len(as_written(READ) + as_written("Final Answer: surgery"))),
    ]
    assert sections_read(replies[1]) == ["Pathology"]
    assert batches[1][0] == (
        f"{batches[0][0]}{READ}<|im_end|>\n<|im_start|>user\n"
        f"Observation:\n[Pathology]\n{CHART['Pathology']}<|im_end|>\n<|im_start|>assistant\n"
    )
