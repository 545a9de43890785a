"""Passwords, cookies and phone numbers in the forms that people and agents write them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalgap.ingest.privacy import Redactor
from evalgap.records import Choice, Message, ToolCall, Transcript
from evalgap.settings import Redaction
from tests.ingest.privacy import samples
from tests.ingest.privacy.samples import PASSWORD

redactor = Redactor(Redaction())
redact = redactor.text

CASES = [
    *((frame, PASSWORD, "[SECRET]") for frame in samples.PASSWORD_FRAMES),
    *((frame, samples.COOKIE, "[SECRET]") for frame in samples.COOKIE_FRAMES),
    *(("Grazie, @@ ok", number, "[PHONE]") for number in samples.PHONES_BY_SHAPE),
    *((frame, number, "[PHONE]") for frame, number in samples.PHONES_BY_LABEL),
]


@pytest.mark.parametrize(("frame", "value", "placeholder"), CASES)
def test_only_the_value_goes_also_inside_json(frame, value, placeholder):
    text, expected = frame.replace("@@", value), frame.replace("@@", placeholder)
    assert redact(text) == expected
    assert redact(expected) == expected
    assert json.loads(redact(json.dumps({"a": text}))) == {"a": expected}


@pytest.mark.parametrize("frame", [each for each in samples.PASSWORD_FRAMES if each[0] in "{["])
def test_a_tool_call_inside_a_logged_request_is_read_through_both_escapes(frame):
    def logged(value):
        return json.dumps({"body": json.dumps({"arguments": frame.replace("@@", value)})})

    assert redact(logged(PASSWORD)) == logged("[SECRET]")


@pytest.mark.parametrize(
    ("frame", "value"),
    [
        ('{"name": "DB_PASSWORD", "value": "@@"}', "violet {horse} staple"),
        ("- name: DB_PASSWORD\n  value: @@\n", "violet horse staple"),
        ("CREATE USER app PASSWORD '@@'", "it''s mine now"),
        ("mysql -p@@ shop", "swordfish"),
        ("mysql -p'@@' shop", "$up3r;S&cret|"),
        ('ann,"{""password"":""@@""}"', "swordfish"),
        ("Password: @@ and my user name is ann", "Swordfish"),
    ],
)
def test_a_password_of_words_or_symbols_goes_whole(frame, value):
    assert redact(frame.replace("@@", value)) == frame.replace("@@", "[SECRET]")


@pytest.mark.parametrize("text", samples.KEPT)
def test_what_is_not_private_is_kept(text):
    assert redact(text) == text


def test_a_value_is_removed_where_the_answer_repeats_it_with_no_label():
    def said(password, word, number, again=""):
        prompt = f"password: {password}\nwifi password: {word}\nmi móvil es {number}"
        answer = f'{password}{again} beats "{word}{again}" (a swordfish is a fish). Ring {number}?'
        call = ToolCall("type", json.dumps({"keys": f"\n{password}{again}"}))
        return Transcript(
            messages=(Message("user", prompt),), choices=(Choice(answer, "", (call,)),)
        )

    expected = said("[SECRET]", "[SECRET]", "[PHONE]", "[SAME_PASSWORD]")
    assert redactor.transcript(said(PASSWORD, "swordfish", "612345678")) == expected
    assert redactor.transcript(expected) == expected


def test_text_that_the_first_release_redacted_loses_only_what_that_missed():
    stored = (
        "password: [SECRET]; postgres://[SECRET]@db.example.com; from [EMAIL], tel [PHONE], "
        '{"password": "[SECRET]", "text": "dose 500 mg"}, curl -u ann:[SECRET], [CARD] [ACCOUNT]'
    )
    assert redact(f"{stored}\nmysql -p{PASSWORD}") == f"{stored}\nmysql -p[SECRET]"


PIECES = [
    *(frame.replace("@@", value) for frame, value, _ in CASES),
    *(part for frame, *_ in CASES for part in frame.split("@@")),
    *("[SECRET]", "[PHONE]", "[EMAIL]", "admin", "abc", PASSWORD, "from support@example.com"),
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(" \n\\\"'-,@:=[]1a", max_size=3), max_size=6))
def test_redacting_twice_changes_nothing_more(pieces):
    once = redact("".join(pieces))
    assert redact(once) == once
