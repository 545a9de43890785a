"""The cluster's queue: whether Kafka answers, and its workers keep up."""

from collections.abc import Iterator

from evalgap.analytics.store.books import cluster_status
from evalgap.analytics.store.workers import live_workers
from evalgap.doctor.check import Check, Setup
from evalgap.queue.health import health_of
from evalgap.records import Unavailable
from evalgap.records.wording import plural

_LAGGING_SECONDS = 120


def check_kafka(setup: Setup) -> Iterator[Check]:
    from evalgap.queue.kafka.dead_letters import survey
    from evalgap.queue.kafka.topics import enforce_retention

    settings = setup.settings
    try:
        dead = survey(settings).reasons.total()
        problems = enforce_retention(settings, dry_run=True)
    except Unavailable as error:
        yield Check("failed", str(error), "Check the brokers, and the settings under `kafka`.")
        return
    yield Check("ok", f"Kafka answers, and has the topic {settings.kafka.topic}.")
    for problem in problems:
        detail, _, mend = problem.partition("; ")
        yield Check("failed", f"{detail}.", f"{mend[0].upper()}{mend[1:]}.")
    if dead:
        detail = f"It holds {plural(dead, 'dead letter')}."
        yield Check("warning", detail, "See `evalgap dead-letters list`, and `replay`.")
    if not settings.clickhouse.url:
        yield Check("failed", "Workers need a store to share.", "Set clickhouse.url.")
        return

    health, workers = health_of(cluster_status(setup.db).whole, settings), live_workers(setup.db)
    waiting = f"Of {plural(health.sampled, 'sample')}, {health.pending:,} wait."
    figures = {"pending": health.pending, "dropped": health.dropped, "workers": len(workers)}
    if not workers:
        detail = "No worker is running, so nothing is judged."
        yield Check("warning", detail, "Start `evalgap worker`.", figures=figures)
    elif health.blind:
        detail = f"Monitoring is blind. {waiting}"
        yield Check("failed", detail, "Read the workers' and the proxies' logs.", figures=figures)
    elif health.lag_seconds > _LAGGING_SECONDS:
        detail = f"The workers are {health.lag_seconds:,.0f} s behind. {waiting}"
        yield Check("warning", detail, "Add workers, or sample less.", figures=figures)
    else:
        detail = f"Workers running: {len(workers)}, and they keep up. {waiting}"
        yield Check("ok", detail, figures=figures)
