"""Which exchange a row is, so that importing it again adds nothing. Never change these recipes.

Which exchange a log's row is, so that importing it again adds nothing. Never change this.
"""

import hashlib
import json
from array import array
from collections.abc import Callable

from msgspec.structs import replace

from evalgap.analytics.imports.records import Record


class Identities:
    """Is shown every record of a file, and can then name each."""

    def __init__(self, keyed_hash: Callable[..., str]) -> None:
        self._keyed_hash = keyed_hash
        self._rows = hashlib.sha256()
        # Hashes, as a dict of a million ids would take ten times the memory.
        # Each shelf alternates an id's and its row's, and is small enough to check with sets.
        self._shelves = [array("q") for _ in range(256)]
        self._settled: tuple[str, bool] | None = None

    def see(self, record: Record) -> None:
        self._settled = None
        self._rows.update(record.digest)
        if record.id is not None:
            key = hash((str(record.id), record.rule, record.deployment))
            row = int.from_bytes(record.digest[:8], signed=True)
            self._shelves[key % len(self._shelves)].extend((key, row))

    @property
    def file(self) -> str:
        """Of the rows rather than the bytes, so that a file saved again is the same file."""
        return self._settle()[0]

    def of(self, record: Record, *scope: str) -> str:
        file, ids_name_rows = self._settle()
        if record.id is None or not ids_name_rows:
            return f"{self._keyed_hash(*scope, file)}-{record.position:010}"
        # Files number their rows alike, so an id is the same row only with the same content.
        said = record.transcript
        content = [
            [(message.role, message.content) for message in said.messages],
            [choice.text for choice in said.choices] or record.passed,
            record.time and record.time.isoformat(),
            record.rule,
            said.user,
            said.conversation,
        ]
        return self._keyed_hash(*scope, str(record.id), json.dumps(content))

    def before_aliases(self, record: Record, *scope: str) -> str:
        """The row's name in a store from before columns such as `timestamp` were read."""
        said, aliased = record.transcript, record.aliased
        said = replace(
            said,
            messages=() if "prompt" in aliased else said.messages,
            choices=() if "response" in aliased else said.choices,
            user="" if "user" in aliased else said.user,
            conversation="" if "conversation" in aliased else said.conversation,
        )
        given_id = None if "id" in aliased else record.id
        time = None if "time" in aliased else record.time
        return self.of(replace(record, id=given_id, time=time, transcript=said), *scope)

    def _settle(self) -> tuple[str, bool]:
        if self._settled is None:
            # An id on different rows, as with several epochs, names a question and not a row.
            is_shared = any(
                len(set(zip(shelf[::2], shelf[1::2], strict=True))) > len(set(shelf[::2]))
                for shelf in self._shelves
            )
            self._settled = self._keyed_hash(self._rows.hexdigest()), not is_shared
        return self._settled


class LogIdentities:
    """A log names its own rows, so neither their order nor the file's format plays a part."""

    def __init__(self, keyed_hash: Callable[..., str]) -> None:
        self._keyed_hash = keyed_hash
        self._sum = 0

    def see(self, record: Record) -> None:
        self._sum += int.from_bytes(record.digest)

    @property
    def file(self) -> str:
        return self._keyed_hash(f"{self._sum:x}")

    def of(self, record: Record, *scope: str) -> str:
        return self._keyed_hash(*scope, record.digest.hex())
