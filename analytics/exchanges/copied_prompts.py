"""Finds the eval runs whose system prompt was copied from one person's traffic.

A copy is known by its content, which also finds a customer's prompt that someone pasted into
`--system`. Deleting a baseline's text cannot be undone, so a run that only has some sentences in
common with a prompt is left alone, unless `--like` took them from that deployment or they describe
a person.
"""

import re
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime

from evalgap.analytics.exchanges.system_prompts import (
    MANY_CONVERSATIONS,
    MANY_USERS,
    PLACEHOLDER,
    SentPrompt,
    has_a_profile,
    sent_with,
    sentences_of,
)
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.sampling import (
    StoredRequest,
    first_of_each_run,
    requests_near,
    senders_of,
    with_a_system_prompt,
    with_texts,
)

# Apps that have nothing else in common open with these.
_STOCK_SENTENCE = re.compile(
    r"You(?: are|'re) an? (?:(?:helpful|friendly|useful|honest|harmless|and|AI),? ){0,6}"
    r"(?:assistant|chatbot)[.!]?",
    re.IGNORECASE,
)
# The request whose system prompt `--like` took whole, before it kept to what users share.
_ONCE_COMMONEST = """
    SELECT system_fingerprint FROM (
        SELECT time, model, upstream, system_fingerprint, decoding FROM exchanges FINAL
        WHERE source = 'production' AND deployment = {deployment:String}
            AND toUnixTimestamp64Milli(time) <= {time:Int64}
        ORDER BY time DESC LIMIT 1000
    )
    GROUP BY model, upstream, system_fingerprint, decoding
    ORDER BY count() DESC, max(time) DESC LIMIT 1
"""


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
    tracer = _Tracer(db, redact, sources)
    copies = []
    for run, said in with_texts(db, runs):
        # The run's own system prompt comes before any that a question has.
        system = redact(said.messages[0].content) if said and said.messages else ""
        if tracer.is_private_copy(SentPrompt(run, system, sentences_of(system))):
            copies.append(run)
    return copies


class _Tracer:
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
        for request, said in with_texts(self._db, requests):
            system = sent_with(request, said).system
            if system not in sentences:
                sentences[system] = sentences_of(self._redact(system or ""))
            found.append(SentPrompt(request, system, sentences[system]))
        return found

    def _expired_source(self, sources: list[SentPrompt], copy: SentPrompt) -> SentPrompt | None:
        """Return a source that `--like` would have copied then, though its text has expired."""
        expired = [each for each in sources if each.system is None and _may_hold(each, copy)]
        for deployment in {each.request.deployment for each in expired}:
            time = int(copy.request.time.timestamp() * 1000)
            found = self._db.select(
                dict[str, str], _ONCE_COMMONEST, deployment=deployment, time=time
            )
            for each in expired:
                if found == [{"system_fingerprint": each.request.system_fingerprint}]:
                    return each
        return None

    def _is_shared(self, source: SentPrompt, copy: SentPrompt) -> bool:
        """Whether others sent the source's system prompt, or each sentence of the copy."""
        sent, is_profile = source.request, has_a_profile(copy.system or "")
        if self._is_the_apps(senders_of(self._db, sent.system_fingerprint), is_profile):
            return True
        # Its neighbours in time had the same template, but theirs have expired if its text has.
        time = sent.time if source.system else datetime.now(UTC)
        neighbours = [
            each
            for deployment in {sent.deployment, copy.request.deployment}
            for each in self._read(requests_near(self._db, deployment, time))
        ]
        return bool(copy.sentences) and all(
            self._is_the_apps([n.request for n in neighbours if text in n.sentences], is_profile)
            for text in copy.sentences
            if not _STOCK_SENTENCE.fullmatch(text)
        )

    def _is_the_apps(self, requests: Sequence[StoredRequest], is_profile: bool) -> bool:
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
