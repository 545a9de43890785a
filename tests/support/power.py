"""The delay of the alert in a simulated world: as doctor estimates it, and by simulation."""

import numpy as np

from evalgap.analytics.comparison.estimate.deployments import DeploymentInfo
from evalgap.analytics.comparison.estimate.inputs import GapInputs
from evalgap.analytics.comparison.estimate.judge_error import Allowance
from evalgap.analytics.comparison.estimate.queries import ScanStats, SideTotals
from evalgap.analytics.comparison.sequential.episodes import episodes
from evalgap.analytics.comparison.sequential.history import History, Traits
from evalgap.analytics.store.tables.runs import Pin
from evalgap.doctor.power import DROP, MAX_VERDICTS, power
from evalgap.records.times import EPOCH
from evalgap.settings import GapSettings
from tests.support.worlds import alert_rule, parts

SETTINGS = GapSettings()
HEALTHY = 2000


def as_stored(world, baseline, live):
    """Return the inputs and the history that doctor would read from the store."""
    info = DeploymentInfo(
        deployment="",
        instrument="",
        evidence="judged",
        pins=[Pin(deployment="", suite="", run="", applies_from=EPOCH)],
        current=("",),
        comparable={""},
        importing=set(),
        rules_edited=False,
        ever=0,
        exchanges=0,
        unreadable=0,
        traffic=0,
    )
    inputs = GapInputs(
        info=info,
        scan=ScanStats(SideTotals(), SideTotals(verdicts=len(live.rule)), []),
        aggregates=[],
        parts=parts(baseline),
        correction=None,
        allowance=Allowance(),
    )
    kinds = [Traits(0, str(rule), "", 0, 0, "", "", "", "") for rule in range(world.rules)]
    marks = np.zeros((len(live.rule), 3), dtype=np.int64)
    users = live.cluster
    return inputs, History(marks, live.passed, live.weight, users, users, users, live.rule, kinds)


def simulated(world, baseline, random, runs, drop=DROP, wait=MAX_VERDICTS):
    """The median delay, where production falls that far below what this baseline predicts."""
    rates = np.bincount(baseline.rule, baseline.passed) / np.bincount(baseline.rule)
    delays = []
    for _ in range(runs):
        live = world.production(random, rates, np.r_[np.zeros(HEALTHY), np.full(wait, drop)])
        episode = next(episodes(alert_rule(world, baseline, live, SETTINGS), HEALTHY), None)
        delays.append(episode.fired - HEALTHY if episode else np.inf)
    return float(np.median(delays))


def estimated(world, baseline, random, drop=DROP):
    rates = np.bincount(baseline.rule, baseline.passed) / np.bincount(baseline.rule)
    inputs, history = as_stored(world, baseline, world.production(random, rates, np.zeros(HEALTHY)))
    return power(inputs, SETTINGS, history, drop)
