"""Naming hosts is a pure function of the plan and the environment."""

import os

import pytest

from twinchart.commands.rehearse.destinations import of_model
from twinchart.errors import InputError
from twinchart.models.hosted.endpoint import find_endpoint
from twinchart.plan import Plan

PROXY = "http://user:secret@proxy.invalid:3128"


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch):
    for name in os.environ:
        if name.startswith(("OPENAI_", "ANTHROPIC_")) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("NO_PROXY", "unused.invalid")


@pytest.mark.parametrize(
    ("model", "variables", "allow", "expected"),
    [
        ({}, {}, [], [("api.openai.com", False)]),
        ({}, {"OPENAI_BASE_URL": "https://a.invalid/v1?key=${X}"}, ["a.invalid"], [("a.invalid", True)]),
        ({}, {"OPENAI_BASE_URL": "https://a.invalid/v1"}, [], [("a.invalid", False)]),
        (
            {"base_url": "https://b.invalid"},
            {"OPENAI_BASE_URL": "https://a.invalid"},
            [],
            [("b.invalid", True)],
        ),
        ({"base_url": "https://b.invalid"}, {"HTTPS_PROXY": PROXY}, [], [("b.invalid", True)]),
        ({"base_url": "http://127.0.0.1:9"}, {"HTTP_PROXY": PROXY}, [], [("127.0.0.1", True)]),
        (
            {"base_url": "http://b.invalid"},
            {"HTTP_PROXY": PROXY},
            [],
            [("b.invalid", True), ("proxy.invalid", False)],
        ),
    ],
)
def test_a_host_is_listed_as_allowed_exactly_where_a_run_would_accept_it(
    monkeypatch, model, variables, allow, expected
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    plan = Plan.model_validate(
        {"cases": "v.csv", "models": {"spec": "openai:m", **model}, "allow_hosts": allow}
    )
    places = list(of_model(plan.models[0], "model", plan))
    assert [(place.host, place.allowed) for place in places] == expected
    assert "secret" not in str(places)

    monkeypatch.setenv("OPENAI_API_KEY", "none")
    monkeypatch.setenv("X", "none")
    if places[-1].allowed:
        assert find_endpoint(plan.models[0], allow).url.host == places[0].host
    else:
        assert f"--allow-host {places[-1].host}" in places[-1].remedy
        with pytest.raises(InputError, match=places[-1].host):
            find_endpoint(plan.models[0], allow)


def test_a_cluster_is_named():
    model = {"spec": "hf:m", "cluster": {"workers": 2, "address": "127.0.0.1:6379"}}
    plan = Plan.model_validate({"cases": "v.csv", "models": model})
    [place] = of_model(plan.models[0], "model", plan)
    assert (place.kind, place.host) == ("cluster", "127.0.0.1:6379")
