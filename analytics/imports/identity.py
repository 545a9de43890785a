"""Which exchange a row is, so that importing it again adds nothing. Never change these recipes."""

import hashlib
import json
from collections.abc import Callable

from evalgap.analytics.imports.records import Record


class Identities:
    """Is shown every record of a file, and can then name each."""

    def __init__(self, keyed_hash: Callable[..., str]) -> None:
        self._keyed_hash = keyed_hash
        self._rows = hashlib.sha256()
        self._row_of_id: dict[int, bytes] = {}
        self._ids_name_rows = True

    def see(self, record: Record) -> None:
        self._rows.update(record.digest)
        if record.id is not None and self._ids_name_rows:
            name = hash((str(record.id), record.rule, record.deployment))
            # An id on different rows, as with several epochs, names a question and not a row.
            self._ids_name_rows = self._row_of_id.setdefault(name, record.digest) == record.digest

    @property
    def file(self) -> str:
        """Of the rows rather than the bytes, so that a file saved again is the same file."""
        return self._keyed_hash(self._rows.hexdigest())

    def of(self, record: Record, *scope: str) -> str:
        if record.id is None or not self._ids_name_rows:
            return f"{self._keyed_hash(*scope, self.file)}-{record.position:010}"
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
