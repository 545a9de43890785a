"""Checks a whole post, names its exchanges as `import` would, and spools them all or none."""

import itertools
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache, partial

from msgspec import Struct

from evalgap.analytics.imports.identity import Identities
from evalgap.analytics.imports.records import Record, RecordFile, check_rule, why_unscored
from evalgap.console.access import Refusal
from evalgap.console.post_body import reading
from evalgap.console.post_options import PostOptions
from evalgap.judges.rules import load_rules
from evalgap.privacy import Redactor, keyed_digest
from evalgap.queue import Spool, pack
from evalgap.records import InputError, Unavailable
from evalgap.records.posted import Posted
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

_MOST_RECORDS = 50_000
_SHARE_OF_SPOOL = 0.8
"""A post can be sent again and a sample cannot, so the rest of the spool is left to the proxy."""


class Receipt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    read: int
    queued: int
    repeated: int
    """Posted before, or twice in this post."""
    expired: int
    """Older than verdicts are kept."""
    unscored: dict[str, int] = {}
    """For each reason, how many records have no whole prompt and answer to judge."""
    ignored_columns: list[str] = []


class Poster:
    """For one thread. It blocks, but loads no model and opens no store."""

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
        """Returns once the records are on disk."""
        now, identities = datetime.now(UTC), Identities(self._digest)
        with reading(body, options, self._settings) as file:
            records = list(itertools.islice(file.records(), _MOST_RECORDS + 1))
            if len(records) > _MOST_RECORDS:
                raise Refusal(413, "too_large", f"post at most {_MOST_RECORDS} records at a time")
            for record in records:
                identities.see(record)
                if record.answer_key and options.source != "eval":
                    raise file.error(record.line, "has an `answer_key`, which needs as=eval")
                if record.rule and not options.keep_scores:
                    self._check_rule(file, record, self._deployment(record, options))

        oldest = now - timedelta(days=self._settings.retention.verdict_days)
        fresh = [r for r in records if options.source == "eval" or (r.time or now) > oldest]
        posted = (self._posted(record, options, identities, now) for record in fresh)
        payloads = {each.id: pack(each) for each in posted}
        room = int(self._settings.limits.spool * _SHARE_OF_SPOOL)
        if sum(map(len, payloads.values())) > room:
            raise Refusal(413, "too_large", "the records would never fit in limits.spool")
        # A run can be deleted and posted again, so only production is remembered once stored.
        queued = self._spool.post(payloads, room, lasting=options.source == "production")
        unscored = Counter(filter(None, map(why_unscored, () if options.keep_scores else fresh)))
        return Receipt(
            read=len(records),
            queued=queued,
            repeated=len(fresh) - queued,
            expired=len(records) - len(fresh),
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
            # A pack that broke since the start is no fault of the post's.
            raise Unavailable(str(error)) from None
