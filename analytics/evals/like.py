"""How production calls a deployment, so that an eval can call it in the same way."""

from typing import Any

import msgspec
from msgspec import Struct

from evalgap.analytics.gap.subjects import production_traffic
from evalgap.analytics.near_names import near_deployments
from evalgap.analytics.store import Database
from evalgap.analytics.store.texts import read_texts
from evalgap.records import InputError
from evalgap.records.times import EPOCH

_RECENT = 1000
# More answers would only multiply the cost, and a thinking budget has no name in the chat API.
_NOT_COPIED = ("n", "reasoning_tokens")
_NOT_STORED = "the text of its system prompt is not stored, or has expired; give it with --system"

_COMMONEST = f"""
    SELECT model, upstream, api, system_fingerprint, decoding, count() AS n,
        sum(count()) OVER () AS total, groupArray(20)(id) AS examples
    FROM (
        SELECT id, time, model, upstream, api, system_fingerprint, decoding FROM exchanges FINAL
        WHERE source = 'production' AND deployment = {{deployment:String}} AND expires > now()
        ORDER BY time DESC LIMIT {_RECENT}
    )
    GROUP BY model, upstream, api, system_fingerprint, decoding
    ORDER BY n DESC, max(time) DESC LIMIT 1
"""


class _Group(Struct):
    model: str
    upstream: str
    api: str
    system_fingerprint: str
    decoding: str
    n: int
    total: int
    examples: list[str]


class Setup(Struct, frozen=True, kw_only=True):
    """The commonest among a deployment's latest exchanges."""

    model: str
    upstream: str
    api: str
    system: str | None
    """As it was stored, and so redacted. None if there is one and its text is not kept."""
    system_note: str = ""
    """Why there is no system prompt to copy, or how the copy differs from production's."""
    decoding: dict[str, Any]
    left_out: list[str]
    exchanges: int
    of: int


def copied_decoding(stored: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in stored.items() if name not in _NOT_COPIED}


def production_setup(db: Database, deployment: str) -> Setup:
    if not (found := db.select(_Group, _COMMONEST, deployment=deployment)):
        live = sorted(production_traffic(db, EPOCH))
        names = ", ".join(near_deployments(deployment, live) or live[:10])
        hint = f"there is traffic for {names}" if live else "give --system and --param instead"
        raise InputError(f"--like {deployment}: it has no stored traffic; {hint}")
    [group] = found
    system: str | None = ""
    if group.system_fingerprint:
        said = next(iter(read_texts(db, group.examples).values()), None)
        parts = [m.content for m in said.messages if m.role == "system"] if said else []
        system = "\n\n".join(parts) or None
    decoding = msgspec.json.decode(group.decoding)
    return Setup(
        model=group.model,
        upstream=group.upstream,
        api=group.api,
        system=system,
        system_note=_NOT_STORED if system is None else "",
        decoding=copied_decoding(decoding),
        left_out=[name for name in _NOT_COPIED if name in decoding],
        exchanges=group.n,
        of=group.total,
    )
