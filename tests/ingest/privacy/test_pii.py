"""Numbers and words that only their surroundings mark as private, or as not."""

import pytest

from evalgap.ingest.privacy import Redactor
from evalgap.settings import Redaction

redact = Redactor(Redaction()).text
HEX = "0f3a9c1b" * 4


@pytest.mark.parametrize(
    "text",
    [
        "gave Tylenol at 0710 1120 1530, is another ok?",
        "Take 10mg@bedtime.Is that safe?",
        "her number was 180 210 195 this morning",
        "I dial 12 14 11 13 on my pen",
        "gain +150 200 180 210 g",
        "the key is understanding-how-recursion-works",
        "Password:\nplease choose one",
    ],
)
def test_doses_times_and_readings_are_kept(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    ("text", "private", "label"),
    [
        ("call me at {} 85 y/o dad", "4155550134", "PHONE"),
        ("{} 72 yo", "+44 7700 900123", "PHONE"),
        ("Phone (home): {}", "4155550134", "PHONE"),
        ("phone number, {}", "4155550134", "PHONE"),
        ("<phone>{}</phone>", "4155550134", "PHONE"),
        ('{{"mobilePhone":"{}"}}', "4155550134", "PHONE"),
        ("My bank account number at Chase is {}", "123456789", "ACCOUNT"),
        ("account number (checking): {}", "123456789", "ACCOUNT"),
        ("account ID: {}", "123456789", "ACCOUNT"),
        ('{{"bankAccount":"{}"}}', "123456789", "ACCOUNT"),
        ("Here is my API key {}", HEX, "SECRET"),
        ("my token is {}.", HEX, "SECRET"),
        ("key: {}", HEX, "SECRET"),
        ("Password:\n{}", "Hunter22", "SECRET"),
        ("<password>{}</password>", "Hunter22", "SECRET"),
        ("curl -s -u admin:{} localhost", "Hunter22", "SECRET"),
    ],
)
def test_a_labelled_value_goes_and_its_neighbours_stay(text, private, label):
    assert redact(text.format(private)) == text.format(f"[{label}]")
