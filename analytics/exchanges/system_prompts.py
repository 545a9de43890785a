"""Tells an app's own system prompt from one person's, and finds the eval runs that copied one.

With no user ids, one customer's conversations look like those of an app with a fixed prompt, so the
text is also searched for a personal profile.

A copy is recognised by its content, which also finds a customer's prompt that someone pasted into
`--system`. Deleting a baseline's text cannot be undone, so a run that only shares some sentences
with a prompt is left alone, unless `--like` took them from that deployment or they describe a
person.
"""

import re
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.sampling import (
    StoredRequest,
    first_of_each_run,
    requests_near,
    senders_of,
    with_a_system_prompt,
    with_texts,
)
from evalgap.records import Transcript
from evalgap.records.times import millis

MANY_CONVERSATIONS = 50
"""Text that this many conversations send is taken to be the app's own, whatever it says."""
MANY_USERS = 5
"""Text that this many users send is taken to be the app's own."""
PLACEHOLDER = re.compile(r"\[[A-Z][A-Z_]+\]")
SENTENCE_BREAK = re.compile(r"(?<=[.!?] )|(?<=[\n\u3002\uff01\uff1f])")

_PERSON = (
    r"(?i: user | customer | patient | client | member | student | caller | employee | guest )"
)
_NAME = r"(?: [A-Z][a-z]{0,3}\.[ ] )? [A-ZÀ-Þ][a-zß-ÿ'-][\w'-]{0,30}+"
_FULL_NAME = rf"{_NAME} (?:[ ]{_NAME}){{0,3}} (?= [ ]?[,.;(<\n] | [ ](?:who|and)\b | $ )"
_IS = r"""["*]{0,2}+ [ ]? [:=] [ "*]{0,4}+"""
_PROFILE = re.compile(
    rf"""
      \b {_PERSON} (?: (?:['\u2019]s)? [ _]? (?i:name) )?
      (?: [ ]is[ ] (?:called[ ]|named[ ])? | ,?[ ] (?:named[ ])? ) {_FULL_NAME}
    | \b (?: helping | assisting | (?:speaking|talking|chatting)[ ](?:to|with) ) [ ] {_FULL_NAME}
    | (?i: (?: \b | _ | (?<=user) ) name | \b (?:customer|patient|client) ) {_IS} {_NAME}
    | \b (?i: age | dob | date[ _]of[ _]birth | born | {_PERSON} [ _]? id ) {_IS} \d
    | \b (?i: allergies | medications | diagnos[ie]s | medical[ _]history ) {_IS} \w
    | \b {_PERSON} [ _] (?i: profile | details | record | memor(?:y|ies) ) (?: {_IS} | > | \n )
    """,
    re.VERBOSE,
)
# A heading belongs to the paragraph after it.
_PARAGRAPH_BREAK = re.compile(r"(?<![:>])(?<!(?i:profile|details))\n\n")

# Apps that have nothing else in common open with these.
_STOCK_SENTENCE = re.compile(
    r"You(?: are|'re) an? (?:(?:helpful|friendly|useful|honest|harmless|and|AI),? ){0,6}"
    r"(?:assistant|chatbot)[.!]?",
    re.IGNORECASE,
)
# The system prompt that an earlier `--like` copied whole. Today's copies only what users share.
_COMMONEST_AT_TIME = """
    SELECT system_fingerprint FROM (
        SELECT time, model, upstream, system_fingerprint, decoding FROM exchanges FINAL
        WHERE source = 'production' AND deployment = {deployment:String}
            AND toUnixTimestamp64Milli(time) <= {time:Int64}
        ORDER BY time DESC LIMIT 1000
    )
    GROUP BY model, upstream, system_fingerprint, decoding
    ORDER BY count() DESC, max(time) DESC LIMIT 1
"""


def has_a_profile(system: str) -> bool:
    """Whether a system prompt names a customer, or lists a person's details, in English."""
    return bool(_PROFILE.search(system))


def without_profiles(system: str) -> str:
    """Return a system prompt with each paragraph cut off where a profile starts in it."""
    return "\n\n".join(_PROFILE.split(each, 1)[0] for each in _PARAGRAPH_BREAK.split(system))


class SentPrompt(NamedTuple):
    """A request and its system prompt, which is None if the text is no longer stored."""

    request: StoredRequest
    system: str | None
    sentences: frozenset[str]


def sent_with(request: StoredRequest, transcript: Transcript | None) -> SentPrompt:
    if not request.system_fingerprint:
        return SentPrompt(request, "", frozenset())
    parts = [m.content for m in transcript.messages if m.role == "system"] if transcript else []
    system = "\n\n".join(parts)
    return SentPrompt(request, system or None, sentences_of(system))


def sentences_of(text: str) -> frozenset[str]:
    return frozenset(map(str.strip, SENTENCE_BREAK.split(text))) - {""}


def copied_from(
    db: Database, ids: Collection[str], redact: Callable[[str], str]
) -> list[StoredRequest]:
    """Return the first request of each run whose system prompt is these exchanges' and few others'.

    Texts are compared after `redact`, since they may have been stored under different redaction.
    """
    sources = with_a_system_prompt(db, ids)
    runs = first_of_each_run(db) if sources else []
    # A prompt that an eval had before this person sent anything did not come from them.
    older = {run.system_fingerprint for run in runs if run.time < sources[0].time}
    if not (runs := [run for run in runs if run.system_fingerprint not in older]):
        return []
    tracer = _CopyTracer(db, redact, sources)
    copies = []
    for run, transcript in with_texts(db, runs):
        # The run's own system prompt comes before any that a question has.
        system = (
            redact(transcript.messages[0].content) if transcript and transcript.messages else ""
        )
        if tracer.is_private_copy(SentPrompt(run, system, sentences_of(system))):
            copies.append(run)
    return copies


class _CopyTracer:
    """Decides whether a run's system prompt is a private copy of one of the sources'."""

    def __init__(
        self, db: Database, redact: Callable[[str], str], sources: list[StoredRequest]
    ) -> None:
        self._db = db
        self._redact = redact
        self._sources = self._read(sources)

    def is_private_copy(self, copy: SentPrompt) -> bool:
        earlier = [each for each in self._sources if each.request.time <= copy.request.time]
        source = next((each for each in earlier if _holds(each, copy)), None)
        source = source or self._expired_source(earlier, copy)
        return source is not None and not self._is_shared(source, copy)

    def _read(self, requests: list[StoredRequest]) -> list[SentPrompt]:
        found, sentences = [], dict[str | None, frozenset[str]]()
        for request, transcript in with_texts(self._db, requests):
            system = sent_with(request, transcript).system
            if system not in sentences:
                sentences[system] = sentences_of(self._redact(system or ""))
            found.append(SentPrompt(request, system, sentences[system]))
        return found

    def _expired_source(self, sources: list[SentPrompt], copy: SentPrompt) -> SentPrompt | None:
        """Return a source that `--like` would have copied then, though its text has expired."""
        expired = [each for each in sources if each.system is None and _may_hold(each, copy)]
        for deployment in {each.request.deployment for each in expired}:
            time = millis(copy.request.time)
            found = self._db.select(
                dict[str, str], _COMMONEST_AT_TIME, deployment=deployment, time=time
            )
            for each in expired:
                if found == [{"system_fingerprint": each.request.system_fingerprint}]:
                    return each
        return None

    def _is_shared(self, source: SentPrompt, copy: SentPrompt) -> bool:
        """Whether others sent the source's system prompt, or each sentence of the copy."""
        sent, is_profile = source.request, has_a_profile(copy.system or "")
        if self._is_app_text(senders_of(self._db, sent.system_fingerprint), is_profile):
            return True
        # Its neighbours in time had the same template, but theirs have expired if its text has.
        time = sent.time if source.system else datetime.now(UTC)
        neighbours = [
            each
            for deployment in {sent.deployment, copy.request.deployment}
            for each in self._read(requests_near(self._db, deployment, time))
        ]
        return bool(copy.sentences) and all(
            self._is_app_text([n.request for n in neighbours if text in n.sentences], is_profile)
            for text in copy.sentences
            if not _STOCK_SENTENCE.fullmatch(text)
        )

    def _is_app_text(self, requests: Sequence[StoredRequest], is_profile: bool) -> bool:
        """Whether the requests that held a text show that it is not one person's."""
        senders = {request.sender for request in requests}
        users = {request.sender for request in requests if request.has_user}
        if is_profile:
            return len(users) >= MANY_USERS or len(senders) >= MANY_CONVERSATIONS
        others = senders - {source.request.sender for source in self._sources}
        return len(users) > 1 or len(others) >= MANY_USERS


def _holds(source: SentPrompt, copy: SentPrompt) -> bool:
    """Whether a run has the source's system prompt, or a part that is known to come from it."""
    sent, run = source.request, copy.request
    if sent.system_fingerprint == run.system_fingerprint:
        return True
    if not copy.sentences or not copy.sentences <= source.sentences:
        return False
    is_whole = copy.sentences == source.sentences
    return is_whole or run.system_from == sent.deployment or has_a_profile(copy.system or "")


def _may_hold(expired: SentPrompt, copy: SentPrompt) -> bool:
    """Whether a run may have copied a source whose text has expired, though their hashes differ.

    They differ if sentences were left out or redacted, or several messages were joined.
    """
    sent, run, system = expired.request, copy.request, copy.system or ""
    if run.system_from:
        # With user ids, only what many users share is copied.
        return run.system_from == sent.deployment and not sent.has_user
    same = sent.deployment == run.deployment, sent.decoding == run.decoding
    return any(same) if PLACEHOLDER.search(system) else all(same) and "\n\n" in system
