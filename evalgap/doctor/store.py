"""Whether the store opens with its schema up to date. Any ClickHouse can answer this."""

from collections.abc import Iterator
from typing import Any

from evalgap.doctor.check import Check, Setup
from evalgap.doctor.traffic import read_traffic
from evalgap.records.wording import plural

_SCHEMA = "SELECT version() AS clickhouse, max(number) AS migration FROM migrations"


def check_store(setup: Setup) -> Iterator[Check]:
    """Opening it applies any new migration, and refuses a store that is from a later release."""
    [found] = setup.db.select(dict[str, Any], _SCHEMA)
    setup.traffic = read_traffic(setup.db)
    exchanges = plural(sum(each.exchanges for each in setup.traffic.values()), "exchange")
    detail = (
        f"ClickHouse {found['clickhouse']} opens, at migration {found['migration']}. "
        f"It has {exchanges} from the last 7 days of production."
    )
    yield Check("ok", detail, figures=found)
