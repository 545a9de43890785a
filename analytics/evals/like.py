"""`eval run --like`: how production calls a deployment, so that an eval can do the same.

An eval's text never expires, and a system prompt may hold a customer's profile or documents that
were retrieved for them. So only the sentences that many users share are copied.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from rapidfuzz import fuzz

from evalgap.analytics.comparison.estimate.deployments import production_traffic
from evalgap.analytics.exchanges.deployment_names import near_deployments
from evalgap.analytics.exchanges.system_prompts import (
    MANY_CONVERSATIONS,
    MANY_USERS,
    PLACEHOLDER,
    SENTENCE_BREAK,
    SentPrompt,
    sent_with,
    sentences_of,
    without_profiles,
)
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.sampling import requests_near, with_texts
from evalgap.judges.answers.side_calls import UNSURE, side_call_score
from evalgap.records import InputError, Transcript
from evalgap.records.formatting import plural
from evalgap.records.times import EPOCH

# `n` would only multiply the cost, and the chat API has no field for a reasoning budget.
_NOT_COPIED = ("n", "reasoning_tokens")
# Prompts whose openings are this alike, out of 100, were filled in from one template.
_MIN_SIMILARITY = 65
_OPENING_CHARS = 300

_NOT_STORED = "the text of its system prompt is not stored, or has expired; give it with --system"
_TOO_FEW = (
    f"its system prompt came from fewer than {MANY_USERS} users, so it may be one person's own. "
    "Pass --system."
)
_NOT_SHARED = "each user has their own system prompt, so there is none to copy. Pass --system."

_COMMONEST_API = """
    SELECT api FROM (
        SELECT api FROM exchanges
        WHERE source = 'production' AND deployment = {deployment:String} AND api != ''
        ORDER BY time DESC LIMIT 1000
    )
    GROUP BY api ORDER BY count() DESC, api LIMIT 1
"""

_Value = TypeVar("_Value", bound=Hashable)


class ProductionSetup(Struct, frozen=True, kw_only=True):
    """The commonest model, system prompt and decoding among a deployment's latest exchanges."""

    deployment: str
    model: str
    upstream: str
    api: str
    system: str | None
    """The part of the stored system prompt that many users share. None if none can be copied."""
    system_note: str = ""
    """Why there is no system prompt to copy, or how the copy differs from production's."""
    decoding: dict[str, Any]
    left_out: list[str]
    """Decoding fields that production sets and that are not copied."""
    matching: int
    """How many of the sampled exchanges use this system prompt's template."""
    sampled: int


def copied_decoding(stored: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in stored.items() if name not in _NOT_COPIED}


def production_api(db: Database, deployment: str) -> str:
    """Return the API that most of a deployment's recent requests use, or "" if none is known."""
    found = db.select(dict[str, str], _COMMONEST_API, deployment=deployment)
    return found[0]["api"] if found else ""


def production_setup(db: Database, deployment: str) -> ProductionSetup:
    if not (recent := requests_near(db, deployment, datetime.now(UTC))):
        live = sorted(production_traffic(db, EPOCH))
        names = ", ".join(near_deployments(deployment, live) or live[:10])
        hint = f"there is traffic for {names}" if live else "give --system and --param instead"
        raise InputError(f"--like {deployment}: it has no stored traffic; {hint}")
    read = [
        (sent_with(r, transcript), _is_side_call(transcript))
        for r, transcript in with_texts(db, recent)
    ]
    sent = [each for each, is_side in read if not is_side] or [each for each, _ in read]
    model = _commonest(sent, lambda each: [each.request.model])
    sent = [each for each in sent if each.request.model == model]
    if any(each.system for each in sent):
        sent = [each for each in sent if each.system is not None]
    alike, others = _split_by_template(sent)
    upstream, api, stored = _commonest(
        alike, lambda each: [(each.request.upstream, each.request.api, each.request.decoding)]
    )
    decoding = msgspec.json.decode(stored)
    system, note = _shared_system_prompt(alike, others)
    return ProductionSetup(
        deployment=deployment,
        model=model,
        upstream=upstream,
        api=api,
        system=system,
        system_note=note,
        decoding=copied_decoding(decoding),
        left_out=[name for name in _NOT_COPIED if name in decoding],
        matching=len(alike),
        sampled=len(recent),
    )


def _count_senders(
    sent: Iterable[SentPrompt], values: Callable[[SentPrompt], Iterable[_Value]]
) -> Counter[_Value]:
    """Count the users, or conversations with no user, that sent each value."""
    senders = defaultdict(set)
    for each in sent:
        for value in values(each):
            senders[value].add(each.request.sender)
    return Counter({value: len(own) for value, own in senders.items()})


def _commonest(
    sent: Iterable[SentPrompt], values: Callable[[SentPrompt], Iterable[_Value]]
) -> _Value:
    """Return the value that the most users sent, or in a tie the latest."""
    return _count_senders(sent, values).most_common(1)[0][0]


def _is_side_call(transcript: Transcript | None) -> bool:
    """Whether it may be an app's own call. Doubt is enough: the judges read it either way."""
    if not (transcript and transcript.choices):
        return False
    return side_call_score(transcript.messages, transcript.choices[0].text, None) > UNSURE


def _split_by_template(sent: Sequence[SentPrompt]) -> tuple[list[SentPrompt], list[SentPrompt]]:
    """Return the requests whose system prompts come from the commonest template, and the rest."""

    def marks(each: SentPrompt) -> Sequence[str | None]:
        return sorted(each.sentences, key=lambda text: (-len(text), text)) or [each.system]

    mark = _commonest(sent, marks)
    opening = (next(each.system for each in sent if mark in marks(each)) or "")[:_OPENING_CHARS]
    alike, others = list[SentPrompt](), list[SentPrompt]()
    for each in sent:
        similar = (
            each.system and fuzz.ratio(opening, each.system[:_OPENING_CHARS]) >= _MIN_SIMILARITY
        )
        (alike if similar or mark in marks(each) else others).append(each)
    return alike, others


def _shared_system_prompt(
    alike: Sequence[SentPrompt], others: Sequence[SentPrompt]
) -> tuple[str | None, str]:
    """Return the system prompt to copy, if there is one, and what to tell the user about it."""
    if not alike[0].sentences:
        return (None, _NOT_STORED) if alike[0].system is None else ("", "")
    shared = _shared_by_most_users(alike) or _shared_by_every_request(alike, others)
    if not any(map(str.isalpha, "".join(shared))):
        everyone = {each.request.sender for each in (*alike, *others)}
        return None, _NOT_SHARED if shared or len(everyone) >= MANY_USERS else _TOO_FEW
    # One request gives the order, and keeps two versions of the template from being mixed.
    kept = _commonest(
        alike, lambda each: [each.sentences & shared] if each.sentences & shared else []
    )
    example = next(each for each in alike if each.sentences & shared == kept)
    system, notes = _keep_shared(shared, example.system or ""), []
    if dropped := len(example.sentences - shared):
        notes.append(
            f"Left out of the system prompt: {plural(dropped, 'sentence')} of "
            f"{len(example.sentences):,} that may be one user's own, such as a profile or a date."
        )
    if found := PLACEHOLDER.search(system):
        notes.append(f"The stored system prompt may be redacted ({found[0]}).")
    return system, " ".join([*notes, "--system replaces it."]) if notes else ""


def _shared_by_most_users(alike: Sequence[SentPrompt]) -> frozenset[str]:
    identified = [each for each in alike if each.request.has_user]
    users = len({each.request.sender for each in identified})
    counts = _count_senders(identified, lambda each: each.sentences)
    return frozenset(text for text, n in counts.items() if n >= MANY_USERS and 2 * n > users)


def _shared_by_every_request(
    alike: Sequence[SentPrompt], others: Sequence[SentPrompt]
) -> frozenset[str]:
    """Return the sentences to copy if requests name no user, and so may all be one person's."""
    templates = 1
    while others and templates < MANY_USERS:
        templates, others = templates + 1, _split_by_template(others)[1]
    # Many unrelated prompts are a sign that each customer has their own.
    conversations = len({each.request.sender for each in alike})
    if templates == MANY_USERS or conversations < MANY_USERS:
        return frozenset()
    shared = frozenset.intersection(*(each.sentences for each in alike))
    if conversations >= MANY_CONVERSATIONS:
        return shared
    # One customer may have had all of these conversations.
    impersonal = sentences_of(without_profiles(_keep_shared(shared, alike[0].system or "")))
    return frozenset(text for text in shared & impersonal if not PLACEHOLDER.search(text))


def _keep_shared(shared: frozenset[str], text: str) -> str:
    """Return a text with only its shared sentences, keeping its line breaks."""
    kept: list[str] = []
    for piece in SENTENCE_BREAK.split(text):
        if piece.strip() in shared or not piece.strip():
            kept.append(piece)
        elif piece.endswith("\n") and kept and not kept[-1].endswith("\n"):
            kept.append("\n")
    return text if (joined := "".join(kept)) == text else joined.strip()
