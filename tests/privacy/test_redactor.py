import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalgap.privacy import Redactor
from evalgap.records import Choice, Message, ToolCall, Transcript
from evalgap.settings import Redaction

redact = Redactor(Redaction()).text

FAKE = "Fake0" * 8
API_KEY = "sk-" + FAKE
PASSWORD = "fake" + "Pass1"
PEM_HEAD, PEM_TAIL = (f"-----{word} RSA PRIVATE" + " KEY-----" for word in ("BEGIN", "END"))

PRIVATE = {
    "EMAIL": [
        "ann@example.com",
        "ann.o'neil+tag@mail.example.co.uk",
        "josé@exämple.org",
        "ann%40example.com",
    ],
    "PHONE": [
        "+1 (415) 555-0134",
        "+14155550134",
        "(+49) 30 901820",
        "+44 (0)20 7946 0958",
        "+33 6 39 98 12 34",
        "0044 20 7946 0958",
        "(415) 555-0134",
        "415-555-0134",
        "415.555.0134",
        "415 555 0134",
        "1-800-555-0134",
        "415\u2011555\u20110134",
        "020 7946 0958",
        "07700 900123",
        "07700900123",
        "06 39 98 12 34",
        "(02) 5550 1234",
        "(11) 91234-5678",
        "138 0013 8000",
        "98765 43210",
    ],
    "CARD": [
        "4111" + "1111" * 3,
        "4111" + " 1111" * 3,
        "5555-5555-5555-4444",
        "3782 822463 10005",
        "4000 0000 0000 0002",
        "\uff14" + "\uff11" * 15,
    ],
    "ACCOUNT": [
        "GB82 WEST 1234 5698 7654 32",
        "DE89370400440532013000",
        "be68 5390 0754 7034",
        "078-05-1120",
    ],
    "SECRET": [
        *(prefix + FAKE for prefix in ("sk-", "sk-ant-api03-", "ghp_", "hf_", "xoxb-", "AIza")),
        "AKIA" + "FAKE" * 4,
        ".".join(["eyJ" + FAKE, "eyJ" + FAKE, FAKE]),
        f"{PEM_HEAD}\n{FAKE}\nQQ==\n{PEM_TAIL}",
        f"{PEM_HEAD}\n{FAKE}\n{FAKE}",
    ],
}
LABELLED = [
    ("my number is {}", "4155550134", "PHONE"),
    ("Call me on {} tonight", "555-0134", "PHONE"),
    ('"phone_number": "{}"', "612 345 678", "PHONE"),
    ("{} days and evenings", "415-555-0134", "PHONE"),
    ("{} x12", "415-555-0134", "PHONE"),
    ("{} 18 months old", "+44 20 7946 0958", "PHONE"),
    ("{} 18-month-old", "+44 20 7946 0958", "PHONE"),
    ("in 2024 {} 123 12/29", "4111" + " 1111" * 3, "CARD"),
    ("Account no. {}", "12345678", "ACCOUNT"),
    ("routing number: {}", "021000021", "ACCOUNT"),
    ("sort code {}", "20-00-00", "ACCOUNT"),
    ("my SSN is {}", "078 05 1120", "ACCOUNT"),
    ("password: {} and then", "swordfish", "SECRET"),
    ("password: {}", "super" + "secret", "SECRET"),
    ("api_key={}&dose=5", "x", "SECRET"),
    ("DB_PASSWORD={}", "a;b,c&d(1", "SECRET"),
    ("Server=db;Pwd={};Port=1", PASSWORD, "SECRET"),
    ('{{"password": "{}", "age": 2}}', "two words", "SECRET"),
    ("aws_session_token = '{}'", FAKE * 40, "SECRET"),
    ("**Password:** {}", PASSWORD, "SECRET"),
    ("token: {}", FAKE, "SECRET"),
    ("My password is {}.", PASSWORD, "SECRET"),
    ('the password for my bank is "{}"', "swordfish", "SECRET"),
    ("login --password {} -v", PASSWORD, "SECRET"),
    ("Bearer {}", FAKE, "SECRET"),
    ("Authorization: Basic {}", "ZmFrZQ==", "SECRET"),
    ("postgres://{}@db.example.com/app", f"ann:{PASSWORD}", "SECRET"),
    ("https://example.com/v1?key={}&page=2", FAKE, "SECRET"),
    ("https://hooks.slack.com/services/{}", f"T0/B0/{FAKE}", "SECRET"),
]
ORDINARY = [
    "My 6-month-old weighs 7.5 kg (16 lb 8 oz), and her brother is 2 years old.",
    "Take 500-1000 mg, or 250 500 1000 mg, or 325-650-1300 mg every 4-6 hours.",
    "Titrate 250 500 1000, then 2000 2500 3000 3500, then taper 1000-500-250.",
    "Doses at 0800 1200 1600, or 06 10 14 18 22, or 08:00-12:00; 1-0-1 after meals.",
    "Vitamin D 50000 IU, 60000 80000 units, 1 000 000 IU.",
    "Born 01/02/2024, seen 2024-03-05 10:30:15, 05.06.2023 14.30 and 01-02-2024 1030.",
    "A fever of 39.5 °C (103.1 F), BP 120/80, INR 2.0-3.0, glucose 110 145 180 210.",
    "White cell count 4500-11000, platelets 150000-450000, red cell number 4500000.",
    "In 2019 2020 2021 2022, and take into account 2019-2020.",
    "Python 3.11.7, build 10.0.19045.3803, react@18.2.0, logo@2x.png, 192.168.100.200.",
    "Sizes 256 512 1024, at 1700000000000 ms, 2147483647, 13800000000 years, 7 + 1234567890.",
    "At +37.7749295, -122.4194155, with p = 0.4111111111111111.",
    "Order 4111 1111 1111 1112 and GB00 WEST 1234 5698 7654 32 have wrong checksums.",
    "Weights of 3200 3450 3710 3984 g; day 1 500 750 1000; NDC 0378-1805-01.",
    "$password = $_POST['password']; password = db.Column(db.String(80))",
    "Call 911 or 112. Call if she takes 1000-2000 mg.",
    "My password is the same everywhere, and my API key is missing.",
    "The secret: never give honey. Password: use a long one. The secret: 500mg-1000mg.",
    "The bearer of bad news took a risk-assessment-questionnaire-2024.",
    'password = os.environ["PW"]; api_key=${KEY}; password: str; input("Password: ")',
    'max_tokens=4096, "first_pass": "hepatic", ON a.cart_key = t2.cart_key',
    "See https://example.com:8080/a?page=2 or ask @ann.",
]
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
