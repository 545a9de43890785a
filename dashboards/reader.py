"""The ClickHouse user that Grafana connects as. It can read the views, and nothing else."""

import hashlib
import re
import secrets

from evalgap.records import InputError
from evalgap.settings.cluster import ClickHouseSettings

VIEWS = ("v_metrics", "v_evaluations", "v_verdicts", "v_votes")
TEXT_VIEWS = ("v_texts", "v_reasons")
# The plugin sets a time limit on each query, which `readonly` alone would refuse.
_SETTINGS = "readonly = 1, max_execution_time = 60 CHANGEABLE_IN_READONLY"


def reader_statements(
    user: str, store: ClickHouseSettings, password: str, *, with_text: bool
) -> list[str]:
    """They can be run again, and then take away whatever else the user had been granted."""
    if not re.fullmatch(r"[\w-]+", user, re.ASCII):
        raise InputError("the user's name may hold only letters, digits, - and _")
    if user in ("default", store.username):
        raise InputError(f"give Grafana a user of its own: this would take all rights from {user}")
    database, everywhere = store.database, f" ON CLUSTER '{store.cluster}'" * bool(store.cluster)
    salt = secrets.token_hex(16)
    digest = hashlib.sha256((password + salt).encode()).hexdigest()
    views = VIEWS + TEXT_VIEWS * with_text
    return [
        f"CREATE USER OR REPLACE `{user}`{everywhere}"
        f" IDENTIFIED WITH sha256_hash BY '{digest}' SALT '{salt}'"
        f" DEFAULT DATABASE `{database}` SETTINGS {_SETTINGS}",
        *(f"GRANT{everywhere} SELECT ON `{database}`.{view} TO `{user}`" for view in views),
    ]
