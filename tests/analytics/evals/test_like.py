"""`--like` copies only what many users share. Each test has a deployment of its own."""

import secrets
from datetime import UTC, datetime, timedelta

import pytest

from evalgap.analytics.evals.like import production_setup
from evalgap.analytics.store import open_database
from evalgap.ingest.intake import Intake
from evalgap.records import Choice, Message, Transcript
from evalgap.settings import Settings
from tests.support.stored import judged, store

RULES = "You are Pip, a pharmacy's assistant. Warn of any risk.\n\n## Customer"
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


@pytest.fixture(scope="module")
def setup_of(tmp_path_factory):
    settings = Settings(data_dir=tmp_path_factory.mktemp("like"))

    def setup(requests):
        """Each request is a transcript, and the last is the latest."""
        name, start = secrets.token_hex(4), datetime.now(UTC) - timedelta(hours=1)
        intake, found = Intake(settings), judged()[1]
        fields = (
            {"id": f"{name}{n}", "time": start + timedelta(seconds=n), "deployment": name}
            for n in range(len(requests))
        )
        pairs = zip(requests, fields, strict=True)
        store(db, [(intake.from_transcript(r, "production", **own), found) for r, own in pairs])
        return production_setup(db, name)

    with open_database(settings) as db:
        yield setup


def request(*systems, user="", answer="Yes.", **decoding):
    """With no user, it is a conversation of its own."""
    messages = (*(Message("system", s) for s in systems), Message("user", secrets.token_hex(4)))
    return Transcript(
        messages=messages, choices=(Choice(answer),), model="m", user=user, decoding=decoding
    )


def profile(name):
    return f"Name: {name}\nTakes: {name}-azole"


@pytest.fixture(params=["with user ids", "without"])
def user(request):
    return lambda name: name if request.param == "with user ids" else ""


def test_a_prompt_that_all_share_is_copied_to_the_letter(setup_of, user):
    prompt = f"  {RULES}\n\n\n- a.  b!\n"
    setup = setup_of([request(prompt, user=user(name), top_p=0.5) for name in NAMES])
    assert (setup.system, setup.system_note, setup.decoding) == (prompt, "", {"top_p": 0.5})


@pytest.mark.parametrize(
    "systems",
    [
        lambda name, n: [f"{RULES}\n{profile(name)}"],
        lambda name, n: [RULES, profile(name)],
        lambda name, n: [f"Now: 10:{n:02}\n{RULES}\n{profile(name)}\nDocument {n} of {name}."],
        lambda name, n: [RULES.replace(". Warn", f". You are helping {name}. Warn")],
    ],
    ids=["profile", "second message", "time and documents", "inside a line"],
)
def test_a_busy_customers_details_are_left_out_of_the_template(setup_of, user, systems):
    names = [*NAMES, *["Sam"] * 40]
    setup = setup_of([request(*systems(name, n), user=user(name)) for n, name in enumerate(names)])
    assert setup.system == RULES
    assert "Left out" in setup.system_note


def test_a_customer_who_sent_all_of_the_latest_requests_does_not_hide_the_rest(setup_of):
    names = [*NAMES, *["Sam"] * 1000]
    assert setup_of([request(RULES, profile(name), user=name) for name in names]).system == RULES


def test_a_detail_that_a_minority_of_many_users_share_is_left_out(setup_of):
    details = ["Child: 6 months"] * 6 + [f"Points: {n}" for n in range(7)]
    requests = [request(RULES, detail, user=f"u{n}") for n, detail in enumerate(details)]
    assert setup_of(requests).system == RULES


@pytest.mark.parametrize(
    "system",
    [
        lambda name: f"You are helping {name}, who takes {name}-azole, so be careful",
        lambda name: name * 9,
    ],
    ids=["one sentence", "nothing in common"],
)
def test_prompts_that_share_nothing_are_not_copied(setup_of, user, system):
    names = [*NAMES, *["Sam"] * 40]
    setup = setup_of([request(system(name), user=user(name)) for name in names])
    assert (setup.system, setup.model) == (None, "m")
    assert "Pass --system" in setup.system_note


def test_the_prompt_of_a_few_users_is_not_copied_however_often_they_ask(setup_of):
    setup = setup_of([request(RULES, profile("Sam"), user=name) for name in NAMES[:4] * 10])
    assert setup.system is None
    assert "fewer than 5 users" in setup.system_note


def test_two_versions_of_a_template_are_not_mixed(setup_of):
    requests = [request(f"{RULES}\n{end}", user=name) for end in ("Old.", "New.") for name in NAMES]
    assert setup_of(requests).system == f"{RULES}\nNew."


def test_side_calls_and_stray_requests_lend_neither_prompt_nor_settings(setup_of, user):
    titles = "Generate a short title for this conversation. Reply with the title only."
    side = [request(titles, answer="Pharmacy question", max_tokens=9) for _ in range(30)]
    main = [request(RULES, user=user(name), max_tokens=900) for name in NAMES]
    setup = setup_of([*main, *side, request(), request("Ping")])
    assert (setup.system, setup.decoding) == (RULES, {"max_tokens": 900})


def test_traffic_with_no_system_prompt_needs_no_other_users(setup_of):
    assert setup_of([request(user="Sam")]).system == ""


@pytest.mark.parametrize(
    "personal",
    [
        " The customer is Ann Lee, who has epilepsy. She lives alone.",
        " You are speaking with Dr. Lee. She has epilepsy.",
        "\nName: Ann\nTakes: lamotrigine",
        '\n{"first_name": "Ann", "takes": "lamotrigine"}',
        "\nUser profile:\n\n- has epilepsy",
        " La cliente a pour adresse ann@example.com.",
    ],
)
def test_a_few_conversations_with_no_user_ids_do_not_lend_a_profile(setup_of, personal):
    setup = setup_of([request(f"You are Pip.{personal}\n\nWarn of any risk.") for _ in range(8)])
    assert setup.system.split() == ["You", "are", "Pip.", "Warn", "of", "any", "risk."]
    assert "Left out" in setup.system_note


@pytest.mark.parametrize(
    ("prompt", "conversations"),
    [
        ("Your name is Pip. You are helping Acme customers. The customer is always right.", 5),
        ('Tools: [{"name": "search"}]\nAsk for the patient\'s age and allergies.', 5),
        ("Name: Pip\nWarn of any risk.", 50),
    ],
)
def test_a_fixed_prompt_with_no_user_ids_is_copied_whole(setup_of, prompt, conversations):
    assert setup_of([request(prompt) for _ in range(conversations)]).system == prompt
