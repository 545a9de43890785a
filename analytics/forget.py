"""Deletes every copy of a user's data, a conversation's or an exchange's."""

from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from typing import NamedTuple

from msgspec import Struct

from evalgap.analytics.intake import Intake
from evalgap.analytics.store import Database, copies
from evalgap.analytics.store.database import in_parts
from evalgap.analytics.store.exchanges import TEXT_TABLES, erase_deleted_text
from evalgap.analytics.store.forgotten import FORGOTTEN, mark_forgotten, taking_turns
from evalgap.analytics.store.texts import read_texts
from evalgap.queue import Spool, unpack
from evalgap.records import Capture, InputError, Unavailable, Unreadable
from evalgap.records.posted import Posted
from evalgap.settings import Settings
from evalgap.settings.data_dir import DataDir
from evalgap.wire import clean_text

_TEXTS_AT_ONCE = 250
_ERASE_TRIES = 100


class Forgotten(Struct, frozen=True, kw_only=True):
    exchanges: int
    """Stored ones, and those whose text came with a label."""
    eval_copies: int
    """Answers to their prompts in runs that were made from production."""
    probe_calls: int
    pending: int
    """Samples that were waiting in the spool."""
    rows: dict[str, int]
    """By table."""
    dry_run: bool


class _Target(NamedTuple):
    column: copies.Hashed | None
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
) -> Forgotten:
    """Give one id, as the client sent it or as it is stored. If cut short, it can be run again."""
    user, conversation, exchange = (each.strip() for each in (user, conversation, exchange))
    if sum(map(bool, (user, conversation, exchange))) != 1:
        raise InputError("give the id of exactly one user, conversation or exchange")
    intake, path = Intake(settings), DataDir(settings.data_dir).spool
    with taking_turns(settings, "forgetting"), closing(Spool(path)) as spool:
        if exchange:
            target = _of_exchange(db, spool, intake, clean_text(exchange))
        elif user:
            target = _of_person(intake, "user_hash", user)
        else:
            target = _of_person(intake, "conversation_hash", conversation)

        def mark(names: Collection[str]) -> None:
            if not dry_run:
                mark_forgotten(db, settings, names)

        mark(target.names)
        waiting = _waiting(spool, intake, target)
        own = copies.with_hash(db, target.column, target.names) if target.column else target.names
        own = own | set(waiting.values())
        own |= copies.imported_again(db, own)
        asked = copies.asked_verbatim(db, _prompts(db, intake, own)) - own
        mark(own | asked)
        calls = copies.replays(db, own | asked) - own
        quoting = copies.may_quote(db, own | asked) - calls - own

        rows = copies.count_rows(db, own | asked | calls)
        for table, count in copies.count_rows(db, quoting, TEXT_TABLES).items():
            rows[table] += count
        found = Forgotten(
            exchanges=len(copies.stored(db, own)),
            eval_copies=len(asked),
            probe_calls=len(calls),
            pending=len(waiting),
            rows=rows,
            dry_run=dry_run,
        )
        if not dry_run:
            # Copies go before what they are traced from.
            copies.delete_rows(db, quoting, TEXT_TABLES)
            for ids in calls, asked, own:
                copies.delete_rows(db, ids)
            spool.forget(dict.fromkeys(waiting, FORGOTTEN))
            _erase(db, spool)
        return found


def _of_person(intake: Intake, column: copies.Hashed, given: str) -> _Target:
    return _Target(column, {getattr(keys, column) for keys in intake.keys_for(given)})


def _of_exchange(db: Database, spool: Spool, intake: Intake, name: str) -> _Target:
    if copies.stored(db, [name]):
        return _Target(None, {name})
    named = copies.with_name(db, name)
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


def _prompts(db: Database, intake: Intake, ids: Collection[str]) -> set[str]:
    """Their prompts' hashes as they were sent, and as a suite made from production has them."""
    hashes = copies.prompt_hashes(db, ids)
    for part in in_parts(sorted(ids), _TEXTS_AT_ONCE) if hashes else ():
        hashes |= set(map(intake.hash_when_redacted, read_texts(db, part).values()))
    return hashes


def _erase(db: Database, spool: Spool) -> None:
    copies.finish_deleting(db)
    in_spool = any(spool.erase() for _ in range(_ERASE_TRIES))
    if not (erase_deleted_text(db) and in_spool):
        raise Unavailable(
            "the rows are deleted, but a long read still holds their old files; run this again"
        )
