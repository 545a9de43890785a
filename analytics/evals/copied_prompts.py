"""Finds the eval runs whose system prompt was copied from one person's traffic.

A run does not say where its system prompt came from, so a copy is known by its content. That also
finds a customer's prompt that someone pasted into `--system`.
"""

from collections.abc import Callable, Collection
from datetime import UTC, datetime

from evalgap.analytics.evals.like import (
    MANY_USERS,
    PLACEHOLDER,
    Sent,
    count_senders,
    sent_with,
    sentences_of,
)
from evalgap.analytics.store import Database
from evalgap.analytics.store.requests import (
    SENDER,
    Request,
    first_of_each_run,
    requests_near,
    with_a_system_prompt,
    with_texts,
)

_OF_DEPLOYMENT = "source = 'production' AND deployment = {deployment:String}"
_SENDERS = f"""
    SELECT uniqExact({SENDER}) AS n FROM exchanges
    WHERE {_OF_DEPLOYMENT} AND system_fingerprint = {{fingerprint:String}}
"""
# The request whose system prompt `--like` took whole, before it kept to what users share.
_ONCE_COMMONEST = f"""
    SELECT system_fingerprint FROM (
        SELECT time, model, upstream, system_fingerprint, decoding FROM exchanges FINAL
        WHERE {_OF_DEPLOYMENT} AND toUnixTimestamp64Milli(time) <= {{time:Int64}}
        ORDER BY time DESC LIMIT 1000
    )
    GROUP BY model, upstream, system_fingerprint, decoding
    ORDER BY count() DESC, max(time) DESC LIMIT 1
"""


def copied_from(db: Database, ids: Collection[str], redact: Callable[[str], str]) -> list[Request]:
    """Return the first request of each run whose system prompt is these exchanges' and few others'.

    Texts are compared after `redact`, since they may have been stored under different redaction.
    """
    sources = with_a_system_prompt(db, ids)
    runs = [run for run in first_of_each_run(db) if sources and run.time >= sources[0].time]
    if not runs:
        return []
    tracer = _Tracer(db, redact, sources)
    copies = []
    for run, said in with_texts(db, runs):
        # The run's own system prompt comes before any that a question has.
        system = redact(said.messages[0].content) if said and said.messages else ""
        if tracer.is_private_copy(Sent(run, system, sentences_of(system))):
            copies.append(run)
    return copies


class _Tracer:
    def __init__(self, db: Database, redact: Callable[[str], str], sources: list[Request]) -> None:
        self._db = db
        self._redact = redact
        self._sources = self._read(sources)

    def is_private_copy(self, copy: Sent) -> bool:
        earlier = [each for each in self._sources if each.request.time <= copy.request.time]
        source = next((each for each in earlier if _holds(each, copy)), None)
        source = source or self._expired_source(earlier, copy)
        return source is not None and not self._is_shared(source, copy)

    def _read(self, requests: list[Request]) -> list[Sent]:
        found, sentences = [], dict[str | None, frozenset[str]]()
        for request, said in with_texts(self._db, requests):
            system = sent_with(request, said).system
            if system not in sentences:
                sentences[system] = sentences_of(self._redact(system or ""))
            found.append(Sent(request, system, sentences[system]))
        return found

    def _expired_source(self, sources: list[Sent], copy: Sent) -> Sent | None:
        """Return a source that `--like` would have copied then, though its text has expired.

        Its hash differs from the copy's if it was redacted, or was sent as several messages.
        """
        run, expired = copy.request, [each for each in sources if each.system is None]
        redacted = PLACEHOLDER.search(copy.system or "")
        for deployment in {each.request.deployment for each in expired}:
            time = int(run.time.timestamp() * 1000)
            found = self._db.select(
                dict[str, str], _ONCE_COMMONEST, deployment=deployment, time=time
            )
            for each in expired:
                sent = each.request
                same_setup = (sent.deployment, sent.decoding) == (run.deployment, run.decoding)
                joined = same_setup and "\n\n" in (copy.system or "")
                if found == [{"system_fingerprint": sent.system_fingerprint}] and (
                    redacted or joined
                ):
                    return each
        return None

    def _is_shared(self, source: Sent, copy: Sent) -> bool:
        """Whether many users sent the source's system prompt, or each sentence of the copy."""
        sent = source.request
        given = {"deployment": sent.deployment, "fingerprint": sent.system_fingerprint}
        if self._db.select(dict[str, int], _SENDERS, **given)[0]["n"] >= MANY_USERS:
            return True
        # Its neighbours in time had the same template, but theirs have expired if its text has.
        time = sent.time if source.system else datetime.now(UTC)
        neighbours = self._read(requests_near(self._db, sent.deployment, time))
        counts = count_senders(neighbours, lambda each: each.sentences & copy.sentences)
        return bool(copy.sentences) and all(counts[text] >= MANY_USERS for text in copy.sentences)


def _holds(source: Sent, copy: Sent) -> bool:
    same = source.request.system_fingerprint == copy.request.system_fingerprint
    return same or (bool(copy.sentences) and copy.sentences <= source.sentences)
