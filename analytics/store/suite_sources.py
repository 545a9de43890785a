"""Which exchange each question of a suite that was made from traffic came from."""

import hashlib
from collections.abc import Collection

from evalgap.analytics.store.database import Database, in_parts


def cluster_for(exchange: str) -> str:
    """Return the name of the cluster of the question that is made from an exchange."""
    return f"traffic/{hashlib.sha256(exchange.encode()).hexdigest()[:16]}"


def save_sources(db: Database, exchanges: Collection[str]) -> None:
    sql = """
        SELECT id AS exchange, user_hash, conversation_hash FROM exchanges
        WHERE id IN {ids:Array(String)}
    """
    for part in in_parts(sorted(exchanges)):
        rows = db.select(dict[str, str], sql, ids=part)
        db.insert("suite_sources", [r | {"cluster": cluster_for(r["exchange"])} for r in rows])


def clusters_from(db: Database, exchanges: Collection[str]) -> set[str]:
    sql = "SELECT cluster FROM suite_sources WHERE exchange IN {ids:Array(String)}"
    return {
        row["cluster"]
        for part in in_parts(sorted(set(exchanges) - {""}))
        for row in db.select(dict[str, str], sql, ids=part)
    }


def withdraw(db: Database, clusters: Collection[str]) -> None:
    """Record that these questions must not be asked again, though a suite's file has them."""
    db.insert("suite_sources", [{"cluster": cluster} for cluster in clusters])


def withdrawn_clusters(db: Database) -> set[str]:
    sql = "SELECT cluster FROM suite_sources WHERE exchange = ''"
    return {row["cluster"] for row in db.select(dict[str, str], sql)}
