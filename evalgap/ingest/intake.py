"""`Intake`: hashes and then redacts every exchange, from live traffic, eval runs and imports."""

import math
import re
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from evalgap.ingest.privacy import Redactor, derive_keys, keyed_digest, remove_own_keys
from evalgap.ingest.wire import assemble, clean_text
from evalgap.ingest.wire.content import user_key
from evalgap.records import Capture, Exchange, Keys, Source, Transcript, Unreadable
from evalgap.records.capture import Posted, secret_digest
from evalgap.settings import Settings

_HASH = re.compile("[0-9a-f]{32}")
# Redaction takes up to seconds for each MiB, and a small compressed request can hold many MiB.
_MAX_MATCHES = 50_000
_MAX_UNANSWERED_BYTES = 20_000


class Intake:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._redactor = Redactor(settings.redaction)
        self._key = settings.key_for_hashes()
        self.name = lru_cache(self._redactor.name)
        """Returns a deployment's name as it is stored."""
        self.fingerprints = self._redactor.fingerprint, self.digest("fingerprint")[:8]
        """The fingerprints of the redaction settings and of the hash key."""

    def redact_again(self, exchange: Exchange) -> Exchange:
        return replace(exchange, transcript=self._redactor.transcript(exchange.transcript))

    def from_capture(self, capture: Capture, source: Source, **fields: Any) -> Exchange:
        """Parse, hash and redact a capture. Raises Unreadable."""
        transcript, is_live = assemble(capture, self._settings.limits), source == "production"
        keys = None
        if is_live and _is_long_and_unanswered(transcript):
            keys, transcript = derive_keys(transcript, self._key), replace(transcript, messages=())
        transcript = remove_own_keys(transcript, capture)
        deployment = capture.deployment or self._settings.deployment_for(
            capture.qualifier, transcript.model
        )
        return self.from_transcript(
            transcript,
            source,
            keys=keys,
            max_matches=_MAX_MATCHES if is_live else math.inf,
            id=capture.id,
            time=datetime.fromtimestamp(capture.time, UTC),
            deployment=deployment,
            upstream=capture.upstream,
            api=capture.api,
            traceparent=capture.traceparent,
            duration=capture.duration,
            probability=capture.probability,
            **fields,
        )

    def from_transcript(
        self,
        transcript: Transcript,
        source: Source,
        *,
        deployment: str,
        cluster: str = "",
        keys: Keys | None = None,
        max_matches: float = math.inf,
        **fields: Any,
    ) -> Exchange:
        if (link := transcript.link) and link.conversation:
            fields["held_conversation"] = self.digest("held conversation", link.conversation)
            transcript = replace(transcript, link=replace(link, conversation=""))
        return Exchange(
            source=source,
            deployment=self.name(deployment),
            # Hashed before redaction, which would make different people look alike.
            keys=keys or derive_keys(transcript, self._key),
            transcript=self._redactor.transcript(transcript, max_matches),
            # A cluster's name outlives the text, and may be a question or an email address.
            cluster=cluster and self.digest("cluster", cluster),
            **fields,
        )

    def identify(self, sample: Capture | Posted) -> tuple[Keys, set[str]]:
        """Return a spooled sample's hashes and ids. If it is unreadable, use only its headers."""
        if isinstance(sample, Posted):
            transcript = sample.transcript
            return derive_keys(transcript, self._key), {sample.external_id, transcript.response_id}
        try:
            transcript = remove_own_keys(assemble(sample, self._settings.limits), sample)
        except Unreadable:
            user, conversation = user_key({}, sample.user), user_key({}, sample.conversation)
            transcript = Transcript(user=user, conversation=conversation)
        return derive_keys(transcript, self._key), {transcript.response_id}

    def keys_for(self, given: str) -> list[Keys]:
        """Return every hash under which a user's or a conversation's id may be stored."""
        sent = given.encode(errors="surrogateescape")
        forms = {
            clean_text(given),
            user_key({}, given),
            # As the proxy reads a header, and one that holds the request's own credential.
            user_key({}, sent.decode(errors="backslashreplace")),
            secret_digest("", sent),
        }
        found = [derive_keys(Transcript(user=f, conversation=f), self._key) for f in forms if f]
        if _HASH.fullmatch(stored := given.lower()):
            found.append(Keys(user_hash=stored, conversation_hash=stored))
        return found

    def hash_when_redacted(self, transcript: Transcript) -> str:
        """Return the prompt's hash after redaction, as a suite made from production sends it."""
        return derive_keys(self._always_redactor.transcript(transcript), self._key).prompt_hash

    @cached_property
    def _always_redactor(self) -> Redactor:
        return Redactor(self._settings.redaction.model_copy(update={"enabled": True}))

    def digest(self, *parts: str) -> str:
        return keyed_digest(self._key, *parts)


def _is_long_and_unanswered(transcript: Transcript) -> bool:
    """Whether a prompt is costly to redact and has no answer to judge. Anyone can send one."""
    began = (
        transcript.response_id
        or transcript.model_version
        or any(
            choice.text or choice.reasoning or choice.tool_calls for choice in transcript.choices
        )
    )
    if transcript.complete or began:
        return False
    return len(msgspec.msgpack.encode(transcript.messages)) > _MAX_UNANSWERED_BYTES
