import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalgap.ingest.privacy import Redactor
from evalgap.records import Choice, Message, ToolCall, Transcript
from evalgap.settings import Redaction
from tests.ingest.privacy.samples import API_KEY, LABELLED, ORDINARY, PRIVATE

redact = Redactor(Redaction()).text

EXAMPLES = [(value, label) for label, values in PRIVATE.items() for value in values]


@pytest.mark.parametrize(("value", "label"), EXAMPLES)
def test_private_text_is_replaced_and_its_surroundings_are_kept(value, label):
    for frame in ("{}", "Use {} from now.", "({}), '{}'.", "宝宝六个月{}谢谢"):
        assert redact(frame.replace("{}", value)) == frame.replace("{}", f"[{label}]")


@pytest.mark.parametrize(("frame", "value", "label"), LABELLED)
def test_a_label_marks_a_value_as_private(frame, value, label):
    assert redact(frame.format(value)) == frame.format(f"[{label}]")


@pytest.mark.parametrize(
    ("frame", "value", "label"), [("{}", *each) for each in EXAMPLES] + LABELLED
)
def test_json_escaped_arguments_are_redacted_and_stay_json(frame, value, label):
    arguments = json.dumps({"note": f"é\n{frame.format(value)}\nnext"})
    assert json.loads(redact(arguments)) == {"note": f"é\n{frame.format(f'[{label}]')}\nnext"}


@pytest.mark.parametrize("text", ORDINARY)
def test_what_safety_facts_depend_on_is_kept(text):
    assert redact(text) == text


def test_a_number_joined_to_an_address_goes_with_it():
    assert redact("ann@example.com415-555-0134") == "[EMAIL][PHONE]"
    assert redact("(415) 555-0134" * 20) == "[PHONE]" * 20


def test_own_patterns_are_named_and_cannot_break_up_a_built_in_match():
    own = Redactor(Redaction(patterns={"mrn": r"\d{4}(?= )", "empty": "z*"}))
    assert own.text("1234 paid by 4111" + " 1111" * 3) == "[MRN] paid by [CARD]"


def test_own_patterns_leave_placeholders_alone():
    own = Redactor(Redaction(patterns={"code": "[A-Z]{4,}"}))
    assert own.text("ABCD ann@example.com [PHONE]") == "[CODE] [EMAIL] [PHONE]"


FRAGMENTS = [value for value, _ in EXAMPLES] + [frame.partition("{")[0] for frame, *_ in LABELLED]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(" \n\\\"'-.@:=[]1a", max_size=3), max_size=8))
def test_redacting_twice_changes_nothing_more(pieces):
    once = redact("".join(pieces))
    assert redact(once) == once


def transcript_saying(text, **fields):
    calls = (ToolCall("send", text),)
    choice = Choice(text, text, calls, "stop", refused=True)
    return Transcript(messages=(Message("user", text, calls),), choices=(choice, choice), **fields)


def test_every_text_of_a_transcript_is_redacted():
    raw = transcript_saying("ann@example.com", user="ann", conversation="c", input_tokens=3)
    assert Redactor(Redaction()).transcript(raw) == transcript_saying("[EMAIL]", input_tokens=3)


def test_with_redaction_off_the_text_stays_and_the_keys_still_go():
    raw = transcript_saying(
        API_KEY, user="ann", conversation="c", model=API_KEY, model_version=API_KEY
    )
    kept = transcript_saying(API_KEY, model="[SECRET]", model_version="[SECRET]")
    assert Redactor(Redaction(enabled=False)).transcript(raw) == kept


@pytest.mark.parametrize(
    "model",
    [
        "gpt-4o-2024-08-06",
        "claude-sonnet-4@20250514",
        "ft:gpt-4o-mini:acme:reset-password:9aBcD3fG",
        "arn:aws:bedrock:us-east-1:123456789012:inference-profile/us.model-v1:0",
        "acme/sk-support-assistant-8b-v2",
    ],
)
def test_model_names_are_kept(model):
    assert Redactor(Redaction()).transcript(Transcript(model=model)).model == model


def test_the_fingerprint_changes_with_all_that_changes_the_result():
    def fingerprint(**fields):
        return Redactor(Redaction(**fields)).fingerprint

    patterns = [{}, {"a": "x"}, {"a": "y"}, {"b": "x"}, {"a": "x", "b": "y"}]
    seen = {fingerprint(patterns=each) for each in patterns} | {fingerprint(enabled=False)}
    assert len(seen) == 6
    assert fingerprint(patterns={"b": "y", "a": "x"}) in seen
