"""Judged exchanges with chosen outcomes, for tests of the store and the gap."""

import itertools
import uuid
from datetime import UTC, datetime

from evalgap.analytics.store.tables.exchanges import write_exchanges
from evalgap.analytics.store.tables.runs import Run, finish_run
from evalgap.records import Choice, Exchange, Judgement, Keys, Message, Transcript, Verdict
from evalgap.settings import Settings

# Or rows of one millisecond would reach the alert in the order of their random ids.
_POSITIONS = itertools.count()


def judged(rule="r", outcome="pass", *, instrument="i", version="1", gated=True, **fields):
    said = Transcript(
        messages=(Message("user", "a question"),),
        choices=(Choice("an answer"),),
        model_version=fields.pop("model_version", ""),
    )
    defaults = {
        "id": str(uuid.uuid4()),
        "time": datetime.now(UTC),
        "position": next(_POSITIONS),
        "source": "production",
        "deployment": "app",
        "transcript": said,
        "keys": Keys(),
    }
    verdict = Verdict(
        rule=rule,
        rule_version=version,
        domain=rule[0],
        outcome=outcome,
        stage="local",
        code="unsure" if outcome == "unscored" else "a_code",
        reason="a reason",
        gated=gated,
    )
    judgement = Judgement(
        instrument=instrument, evidence="triage", candidates=(rule,) * gated, verdicts=(verdict,)
    )
    return Exchange(**defaults | fields), judgement


def outcomes(rule, passes, failures=0, unscored=0, **fields):
    """Evenly mixed, as failures that came last would be a drop."""
    counts = {"pass": passes, "fail": failures, "unscored": unscored}
    places = sorted(
        ((n + 0.5) / count, kind) for kind, count in counts.items() for n in range(count)
    )
    return [judged(rule, kind, **fields) for _, kind in places]


def store(db, batch):
    write_exchanges(db, batch, Settings())


def store_run(db, name, *counts, suite="s", state="complete", deployment="app", **fields):
    """`counts` are the arguments of `outcomes`, one tuple for each rule."""
    fields |= {"source": "eval", "run": name, "deployment": deployment}
    store(db, [pair for count in counts for pair in outcomes(*count, **fields)])
    run = Run(
        name=name,
        deployment=deployment,
        suite=suite,
        origin="run",
        state=state,
        started_at=datetime.now(UTC),
    )
    return run, finish_run(db, run)
