"""The names that a record's fields go by, and which columns of a file were read."""

from collections.abc import Iterable
from typing import Any

_MAX_COLUMNS = 200


def _spellings(names: str) -> tuple[str, ...]:
    """Column names arrive in lower case, so `userId` is `userid`."""
    spelled = (name.replace("_", joint) for name in names.split() for joint in ("_", "", "."))
    return tuple(dict.fromkeys(spelled))


# Each field's own name comes first, and the first column with a value is read.
PROMPT = _spellings("messages prompt request request_body input inputs input_messages")
RESPONSE = _spellings("response response_body output outputs output_messages completion")
OBJECTS = _spellings("request_body response_body inputs outputs")
"""JSON in these columns is the tool's own, and never what somebody wrote."""
ID = _spellings("id request_id")
TIME = _spellings(
    "time timestamp @timestamp start_time started_at request_created_at created_at logged_at "
    "event_time date_time"
)
MAYBE_TIME = _spellings("created date ts")
"""Other things go by these names too, so a value that is not a time is ignored."""
USER = _spellings("user user_id end_user end_user_id request_user_id customer_id")
CONVERSATION = _spellings("conversation conversation_id session_id thread_id chat_id")
FINISH_REASON = _spellings("finish_reason stop_reason done_reason")
STATUS = _spellings("status_code response_status http_status status level")


def filled(row: dict[str, Any], names: Iterable[str]) -> list[str]:
    """Those of the columns that hold anything. pandas writes a blank as NaN."""
    present = filter(row.__contains__, names)
    return [n for n in present if (value := row[n]) not in (None, "") and value == value]


def first_filled(row: dict[str, Any], names: Iterable[str]) -> str:
    return found[0] if (found := filled(row, names)) else ""


def list_fields(row: dict[str, Any]) -> str:
    return "it has " + (", ".join(filled(row, row)[:12]) or "nothing")


class Columns:
    """Finds the columns that have a value in some row, and were read in none."""

    def __init__(self, read: Iterable[str]) -> None:
        """`read` are those that are read wherever they occur."""
        self._read = set(read)
        self._seen: dict[str, None] = {}

    def see(self, row: dict[str, Any]) -> None:
        if len(self._seen) < _MAX_COLUMNS and not row.keys() <= self._seen.keys():
            self._seen.update(dict.fromkeys(filled(row, row)))

    def read(self, *names: str) -> None:
        self._read.update(names)

    @property
    def ignored(self) -> list[str]:
        return [name for name in self._seen if name and name not in self._read][:_MAX_COLUMNS]
