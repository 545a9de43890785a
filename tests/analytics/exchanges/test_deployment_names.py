import pytest

from evalgap.analytics.exchanges.deployment_names import check_known, near_deployments
from evalgap.records import InputError


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("openai/gpt-4o", "gpt-4o"),
        ("openai/azure/gpt-4o-mini", "east/gpt-4o-mini"),
        ("openai:chat:gpt-4o", "GPT-4o"),
        ("openai/gpt-4o", "gpt-4o-2024-08-06"),
        ("gpt-4-0613", "gpt-4"),
        ("anthropic/claude-3-5-sonnet-latest", "claude-3.5-sonnet@20240620"),
        ("us.anthropic.claude-3-haiku-20240307-v1:0", "claude-3-haiku"),
        ("ollama:chat:llama3.1:8b", "llama3.1:8b"),
        ("meta-llama/Llama-3.1-8B-Instruct", "llama-3.1-8b-instruct"),
    ],
)
def test_spellings_of_one_model_are_near(one, other):
    assert near_deployments(one, [other, "support-bot"]) == [other]
    assert near_deployments(other, [one]) == [one]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("gpt-4o", "gpt-4o-mini"),
        ("gpt-4o", "gpt-4"),
        ("llama3.1:8b", "llama3.1:70b"),
        ("llama3.1:8b", "qwen3:8b"),
        ("a/", "b/"),
    ],
)
def test_other_models_are_not(one, other):
    assert near_deployments(one, [other]) == []


def test_a_name_that_is_known_needs_no_other():
    assert near_deployments("gpt-4o", ["gpt-4o", "openai/gpt-4o"]) == []


def test_an_unknown_deployment_is_refused_with_the_known_ones():
    check_known(None, [])
    check_known("app", ["app"])
    with pytest.raises(InputError, match="app, other"):
        check_known("ap", ["app", "other"])
