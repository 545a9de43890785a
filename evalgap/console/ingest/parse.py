"""Validates a posted body and writes its records to the spool, all or none.

The body is read by the same code as an imported file, and its exchanges get the same ids.
"""

import io
import itertools
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache, partial
from pathlib import Path

from msgspec import Struct

from evalgap.analytics.imports.identity import Identities
from evalgap.analytics.imports.records import Record, RecordFile, check_rule, why_unscored
from evalgap.console.errors import HttpError
from evalgap.console.ingest.options import PostOptions
from evalgap.ingest.privacy import Redactor, keyed_digest
from evalgap.judges.rules import load_rules
from evalgap.queue import Spool, pack
from evalgap.records import InputError, Unavailable
from evalgap.records.capture import Posted
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from evalgap.settings.documents import as_text

_BODY = "the body"

_MAX_RECORDS = 50_000
_MAX_SHARE_OF_SPOOL = 0.8
"""The rest of the spool is reserved for the proxy: a post can be retried, but a sample cannot."""


class Receipt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The response to a post."""

    read: int
    queued: int
    repeated: int
    """Records that were posted before, or twice in this post."""
    expired: int
    """Records that are older than `retention.verdict_days`."""
    unscored: dict[str, int] = {}
    """For each reason, how many records have no whole prompt and answer to judge."""
    ignored_columns: list[str] = []


class Poster:
    """Turns posted bodies into spool records.

    It blocks and is not thread-safe, but loads no model and opens no store.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._digest = partial(keyed_digest, settings.key_for_hashes())
        redactor = Redactor(settings.redaction)
        self._name = lru_cache(redactor.name)
        self._tag = lru_cache(redactor.tag)
        self._kinds: Callable[[str], dict[str, str]] = cache(self._load_kinds)
        self._spool = Spool(DataDir(settings.data_dir).spool)

    def close(self) -> None:
        self._spool.close()

    def post(self, body: bytes, options: PostOptions) -> Receipt:
        """Spool the body's records, and return once they are on disk."""
        now, identities = datetime.now(UTC), Identities(self._digest)
        with _open_records(body, options, self._settings) as file:
            records = list(itertools.islice(file.records(), _MAX_RECORDS + 1))
            if len(records) > _MAX_RECORDS:
                raise HttpError(413, "too_large", f"post at most {_MAX_RECORDS} records at a time")
            for record in records:
                identities.see(record)
                if record.answer_key and options.source != "eval":
                    raise file.error(record.line, "has an `answer_key`, which needs as=eval")
                if record.rule and not options.keep_scores:
                    self._check_rule(file, record, self._deployment(record, options))

        oldest = now - timedelta(days=self._settings.retention.verdict_days)
        unexpired = [r for r in records if options.source == "eval" or (r.time or now) > oldest]
        posted = (self._posted(record, options, identities, now) for record in unexpired)
        payloads = {each.id: pack(each) for each in posted}
        room = int(self._settings.limits.spool * _MAX_SHARE_OF_SPOOL)
        if sum(map(len, payloads.values())) > room:
            raise HttpError(413, "too_large", "the records would never fit in limits.spool")
        # A run can be deleted and posted again, so only production's ids are remembered once
        # stored.
        queued = self._spool.post(payloads, room, lasting=options.source == "production")
        unscored = Counter(
            filter(None, map(why_unscored, () if options.keep_scores else unexpired))
        )
        return Receipt(
            read=len(records),
            queued=queued,
            repeated=len(unexpired) - queued,
            expired=len(records) - len(unexpired),
            unscored=dict(unscored),
            ignored_columns=file.ignored_columns,
        )

    def _posted(
        self, record: Record, options: PostOptions, identities: Identities, now: datetime
    ) -> Posted:
        deployment = self._deployment(record, options)
        scope = [options.source, deployment, options.run]
        if options.key and record.id is None:
            scope.append(options.key)
        return Posted(
            id=identities.of(record, *scope),
            received=now.timestamp(),
            time=record.time or now,
            source=options.source,
            deployment=deployment,
            transcript=record.transcript,
            run=options.run,
            suite=options.suite,
            external_id="" if record.id is None else str(record.id),
            position=record.position,
            cluster=record.cluster,
            probability=record.probability,
            weight=record.weight,
            rule=record.rule,
            tags={self._tag(name): self._tag(value) for name, value in record.tags.items()},
            keep_score=options.keep_scores,
            passed=record.passed,
            answer_key=record.answer_key,
        )

    def _deployment(self, record: Record, options: PostOptions) -> str:
        model = record.transcript.model or "default"
        named = options.deployment or record.deployment
        return self._name(named or self._settings.deployment_for("", model))

    def _check_rule(self, file: RecordFile, record: Record, deployment: str) -> None:
        kinds = self._kinds(deployment if deployment in self._settings.deployments else "")
        check_rule(file, record, kinds)
        if kinds[record.rule] == "policy" and not self._settings.judge:
            raise file.error(record.line, f"the policy {record.rule} needs an LLM judge")

    def _load_kinds(self, deployment: str) -> dict[str, str]:
        packs = self._settings.packs_for(deployment)
        try:
            return {rule.id: rule.kind for rule in load_rules(packs)}
        except InputError as error:
            # A pack that has become invalid since startup is not the client's error.
            raise Unavailable(str(error)) from None


class _LineError(InputError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"{_BODY}, line {line}: {problem}")
        self.line = line


@contextmanager
def _open_records(body: bytes, options: PostOptions, settings: Settings) -> Iterator[RecordFile]:
    """Open a body as a file of records. Any InputError, also from the caller, becomes a 400."""
    try:
        # An unlinked file, so that killing the process leaves no text on disk.
        with tempfile.TemporaryFile(dir=DataDir(settings.data_dir).folder("spool")) as file:
            file.write(_as_utf8(body, options, settings.tokens.secrets))
            file.seek(0)
            with _BodyFile(Path(f"/dev/fd/{file.fileno()}"), options, settings) as records:
                yield records
    except InputError as error:
        raise HttpError(400, "bad_body", str(error), line=getattr(error, "line", 1)) from None


def _as_utf8(body: bytes, options: PostOptions, tokens: list[bytes]) -> bytes:
    """Return the body as UTF-8, with evalgap's own tokens masked. Binary data is rejected."""
    with as_text(io.BytesIO(body)) as stream:
        try:
            text = stream.read()
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise _LineError(line, "is not UTF-8 text") from None
    if "\0" in text:
        raise _LineError(text.count("\n", 0, text.index("\0")) + 1, "is not UTF-8 text")
    start = text.lstrip()[:1]
    if not start:
        raise _LineError(1, "there are no records")
    if not options.is_table and start not in "{[":
        line = text.count("\n", 0, text.index(start)) + 1
        raise _LineError(line, "is not a JSON object or list; a table needs Content-Type: text/csv")
    data = text.encode()
    for token in tokens:
        data = data.replace(token, b"[SECRET]")
    return data


class _BodyFile(RecordFile):
    """A record file whose errors name query parameters instead of flags."""

    def __init__(self, path: Path, options: PostOptions, settings: Settings) -> None:
        super().__init__(
            path,
            "passed" if options.keep_scores else "response",
            max_depth=settings.limits.json_depth,
            dates=options.dates,
        )
        self.name = _BODY

    def error(self, line: int, problem: str) -> InputError:
        for flag, parameter in (("--keep-scores", "keep_scores"), ("--dates ", "dates=")):
            problem = problem.replace(flag, parameter)
        return _LineError(line, problem)
