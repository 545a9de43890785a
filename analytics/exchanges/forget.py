"""Deletes every copy of a user's data, a conversation's or an exchange's."""

from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from evalgap.analytics.exchanges.history import later_turns
from evalgap.analytics.exchanges.system_prompts import copied_from
from evalgap.analytics.store import Database, deletion
from evalgap.analytics.store.copy import embedded_folder, has_embedded_store
from evalgap.analytics.store.database import in_parts
from evalgap.analytics.store.embedded import EmbeddedDatabase
from evalgap.analytics.store.tables.exchanges import (
    TEXT_TABLES,
    TEXTS_AT_ONCE,
    erase_deleted_text,
    read_texts,
)
from evalgap.analytics.store.tables.runs import clusters_from, withdraw
from evalgap.analytics.store.tables.tombstones import FORGOTTEN, mark_forgotten, write_lock
from evalgap.ingest.intake import Intake
from evalgap.ingest.privacy import Redactor, derive_keys
from evalgap.ingest.wire import clean_text
from evalgap.queue import Spool, unpack
from evalgap.records import Capture, InputError, Unavailable, Unreadable
from evalgap.records.capture import Posted
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir

_ERASE_TRIES = 100
_MAX_NUMBERED_CLUSTERS = 20_000


class ForgetResult(Struct, frozen=True, kw_only=True):
    """What was deleted, or in a dry run would be."""

    exchanges: int
    """Stored exchanges, and those whose text came with a label."""
    eval_copies: int
    """Eval answers that were asked with their prompts or their private system prompt."""
    probe_calls: int
    pending: int
    """Samples that were waiting in the spool."""
    rows: dict[str, int]
    """The number of rows in each table."""
    dry_run: bool


class _Subject(NamedTuple):
    """Whose data to delete: hashes in a column, or exchange ids."""

    column: deletion.Hashed | None
    """None for one exchange."""
    names: set[str]


def forget(
    db: Database,
    settings: Settings,
    *,
    user: str = "",
    conversation: str = "",
    exchange: str = "",
    dry_run: bool = False,
) -> ForgetResult:
    """Delete a user, a conversation or an exchange. If interrupted, it can be run again.

    Give exactly one id, as the client sent it or as it is stored.
    """
    user, conversation, exchange = (each.strip() for each in (user, conversation, exchange))
    if sum(map(bool, (user, conversation, exchange))) != 1:
        raise InputError("give the id of exactly one user, conversation or exchange")
    with (
        write_lock(settings, "forgetting"),
        closing(Spool(DataDir(settings.data_dir).spool)) as spool,
    ):
        if not dry_run:
            spool.make_room()
        intake = Intake(settings)

        def forget_in(store: Database) -> ForgetResult:
            if exchange:
                subject = _of_exchange(store, spool, intake, clean_text(exchange))
            elif user:
                subject = _of_person(intake, "user_hash", user)
            else:
                subject = _of_person(intake, "conversation_hash", conversation)
            return _forget(store, settings, spool, intake, subject, dry_run)

        found = forget_in(db)
        if db.on_server and has_embedded_store(settings):
            # `store move` leaves its copy behind, and a later move would bring the rows back.
            with Database(EmbeddedDatabase(embedded_folder(settings))) as left_behind:
                found = _larger(found, forget_in(left_behind))
        return found


def _forget(
    db: Database, settings: Settings, spool: Spool, intake: Intake, subject: _Subject, dry_run: bool
) -> ForgetResult:
    def mark(names: Collection[str]) -> None:
        """Keep writers from storing these, before their copies are looked for."""
        if not dry_run:
            mark_forgotten(db, settings, names)

    mark(subject.names)
    waiting = _in_spool(spool, intake, subject)
    own = deletion.with_hash(db, subject.column, subject.names) if subject.column else subject.names
    own = own | set(waiting.values())
    own |= deletion.imported_again(db, own)
    mark(own)
    later = later_turns(db, own) - own

    questions = clusters_from(db, own | later)
    clusters = {intake.digest("cluster", name) for name in questions}
    runs = copied_from(db, own | later, Redactor(settings.redaction).text)
    system_prompts = {run.system_fingerprint for run in runs}
    mark(clusters | system_prompts)
    asked = deletion.evals_with(db, "cluster", clusters)
    asked |= _asked_verbatim(db, intake, settings.key_for_hashes(), own | later)
    asked = (asked | deletion.imported_again(db, asked)) - own
    # Runs with a copied system prompt lose their text, as any answer may quote it. They keep their
    # verdicts, so that a baseline survives.
    prompted = deletion.evals_with(db, "system_fingerprint", system_prompts) - asked - own
    mark(asked)

    calls = deletion.replays(db, own | later | asked) - own
    gone = own | asked | calls
    quoting = (later | prompted | deletion.may_quote(db, own | asked | prompted)) - gone
    rows = deletion.count_rows(db, gone)
    for table, count in deletion.count_rows(db, quoting, TEXT_TABLES).items():
        rows[table] += count
    found = ForgetResult(
        exchanges=len(deletion.stored(db, own)),
        eval_copies=len(asked) + deletion.count_rows(db, prompted, ["texts"])["texts"],
        probe_calls=len(calls),
        pending=len(waiting),
        rows=rows,
        dry_run=dry_run,
    )
    if not dry_run:
        mark(prompted)
        withdraw(db, questions)
        # Copies are deleted before their sources, so that a second run can still trace them.
        deletion.delete_rows(db, quoting, TEXT_TABLES)
        for ids in calls, asked, own:
            deletion.delete_rows(db, ids)
        spool.forget(dict.fromkeys(waiting, FORGOTTEN))
        _erase(db, spool, gone)
    return found


def _larger(one: ForgetResult, other: ForgetResult) -> ForgetResult:
    """Return the larger result, of two stores that hold copies of the same rows."""
    return max(one, other, key=lambda found: (found.pending, sum(found.rows.values())))


def _of_person(intake: Intake, column: deletion.Hashed, given: str) -> _Subject:
    return _Subject(column, {getattr(keys, column) for keys in intake.keys_for(given)})


def _of_exchange(db: Database, spool: Spool, intake: Intake, name: str) -> _Subject:
    if deletion.stored(db, [name]):
        return _Subject(None, {name})
    named = deletion.with_name(db, name)
    named |= {sample.id for _, sample in _samples(spool) if name in intake.identify(sample)[1]}
    if len(named) > 1:
        raise InputError(
            f"{len(named):,} exchanges came with the id {name!r}; give evalgap's own id for one "
            f"of them, such as {', '.join(sorted(named)[:5])}"
        )
    return _Subject(None, named or {name})


def _in_spool(spool: Spool, intake: Intake, subject: _Subject) -> dict[int, str]:
    """Return the subject's records in the spool, each with its exchange's id."""
    column, names = subject
    return {
        record: sample.id
        for record, sample in _samples(spool)
        if (getattr(intake.identify(sample)[0], column) if column else sample.id) in names
    }


def _samples(spool: Spool) -> Iterator[tuple[int, Capture | Posted]]:
    for record, payload in spool.peek():
        with suppress(Unreadable):
            yield record, unpack(payload)


def _asked_verbatim(db: Database, intake: Intake, key: bytes, ids: Collection[str]) -> set[str]:
    """Return the eval questions that have these exchanges' prompts: as sent, stored or redacted."""
    hashes = deletion.prompt_hashes(db, ids)
    for part in in_parts(sorted(ids), TEXTS_AT_ONCE) if hashes else ():
        for transcript in read_texts(db, part).values():
            hashes |= {
                intake.hash_when_redacted(transcript),
                derive_keys(transcript, key).prompt_hash,
            }

    @cache
    def numbered() -> set[str]:
        # The first release numbered a suite's clusters, and a stored cluster is a hash.
        numbers = range(1, _MAX_NUMBERED_CLUSTERS + 1)
        return {intake.digest("cluster", f"traffic/{number}") for number in numbers}

    return deletion.asked_verbatim(db, hashes, lambda cluster: cluster in numbered())


def _erase(db: Database, spool: Spool, ids: Collection[str]) -> None:
    deletion.finish_deleting(db, ids)
    in_spool = any(spool.erase() for _ in range(_ERASE_TRIES))
    if not (erase_deleted_text(db) and in_spool):
        raise Unavailable(
            "the rows are deleted, but a long read still holds their old files; run this again"
        )
