"""Deletes every copy of a user's data, a conversation's or an exchange's."""

from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from typing import NamedTuple

from msgspec import Struct

from evalgap.analytics.exchanges.copied_prompts import copied_from
from evalgap.analytics.exchanges.history import later_turns
from evalgap.analytics.store import Database, deletion
from evalgap.analytics.store.copy import embedded_folder, has_embedded_store
from evalgap.analytics.store.database import in_parts
from evalgap.analytics.store.embedded import EmbeddedDatabase
from evalgap.analytics.store.tables.exchanges import TEXT_TABLES, erase_deleted_text, read_texts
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

_TEXTS_AT_ONCE = 250
_ERASE_TRIES = 100
_MAX_NUMBERED = 20_000


class ForgetResult(Struct, frozen=True, kw_only=True):
    exchanges: int
    """Stored ones, and those whose text came with a label."""
    eval_copies: int
    """Answers in eval runs that were given their prompts, or their own system prompt."""
    probe_calls: int
    pending: int
    """Samples that were waiting in the spool."""
    rows: dict[str, int]
    """By table."""
    dry_run: bool


class _Target(NamedTuple):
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
    """Give one id, as the client sent it or as it is stored. If cut short, it can be run again."""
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
                target = _of_exchange(store, spool, intake, clean_text(exchange))
            elif user:
                target = _of_person(intake, "user_hash", user)
            else:
                target = _of_person(intake, "conversation_hash", conversation)
            return _forget(store, settings, spool, intake, target, dry_run)

        found = forget_in(db)
        if db.on_server and has_embedded_store(settings):
            # `store move` leaves its copy behind, and a later move would bring the rows back.
            with Database(EmbeddedDatabase(embedded_folder(settings))) as left_behind:
                found = _larger(found, forget_in(left_behind))
        return found


def _forget(
    db: Database, settings: Settings, spool: Spool, intake: Intake, target: _Target, dry_run: bool
) -> ForgetResult:
    def mark(names: Collection[str]) -> None:
        """Keep writers from storing these, before their copies are looked for."""
        if not dry_run:
            mark_forgotten(db, settings, names)

    mark(target.names)
    waiting = _waiting(spool, intake, target)
    own = deletion.with_hash(db, target.column, target.names) if target.column else target.names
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
    # These keep their verdicts, so that a baseline stays one. Any of their answers may quote it.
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
        # Copies go before what they are traced from.
        deletion.delete_rows(db, quoting, TEXT_TABLES)
        for ids in calls, asked, own:
            deletion.delete_rows(db, ids)
        spool.forget(dict.fromkeys(waiting, FORGOTTEN))
        _erase(db, spool, gone)
    return found


def _larger(one: ForgetResult, other: ForgetResult) -> ForgetResult:
    """Return the counts of two stores that hold copies of the same rows."""
    return max(one, other, key=lambda found: (found.pending, sum(found.rows.values())))


def _of_person(intake: Intake, column: deletion.Hashed, given: str) -> _Target:
    return _Target(column, {getattr(keys, column) for keys in intake.keys_for(given)})


def _of_exchange(db: Database, spool: Spool, intake: Intake, name: str) -> _Target:
    if deletion.stored(db, [name]):
        return _Target(None, {name})
    named = deletion.with_name(db, name)
    named |= {sample.id for _, sample in _samples(spool) if name in intake.identify(sample)[1]}
    if len(named) > 1:
        raise InputError(
            f"{len(named):,} exchanges came with the id {name!r}; give evalgap's own id for one "
            f"of them, such as {', '.join(sorted(named)[:5])}"
        )
    return _Target(None, named or {name})


def _waiting(spool: Spool, intake: Intake, target: _Target) -> dict[int, str]:
    """The target's records in the spool, each with its exchange's id."""
    column, names = target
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
    for part in in_parts(sorted(ids), _TEXTS_AT_ONCE) if hashes else ():
        for said in read_texts(db, part).values():
            hashes |= {intake.hash_when_redacted(said), derive_keys(said, key).prompt_hash}
    # The first release numbered a suite's clusters, and a stored cluster is a hash.
    numbered = {intake.digest("cluster", f"traffic/{n}") for n in range(1, _MAX_NUMBERED + 1)}
    return deletion.asked_verbatim(db, hashes, numbered.__contains__)


def _erase(db: Database, spool: Spool, ids: Collection[str]) -> None:
    deletion.finish_deleting(db, ids)
    in_spool = any(spool.erase() for _ in range(_ERASE_TRIES))
    if not (erase_deleted_text(db) and in_spool):
        raise Unavailable(
            "the rows are deleted, but a long read still holds their old files; run this again"
        )
