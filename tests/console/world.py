"""A small store with something on every page, and hostile text wherever a client can put it."""

from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from evalgap.analytics.store.tables.alerts import save_evaluations
from evalgap.analytics.store.tables.exchanges import write_exchanges
from evalgap.analytics.store.tables.probes import Effect, Probe, ProbePair, save_probe
from evalgap.analytics.store.tables.runs import Run, finish_run
from evalgap.records import Choice, Keys, Message, Transcript, Vote
from evalgap.runtime.worker.jobs import evaluate
from evalgap.settings import Settings
from tests.support.stored import judged, outcomes, store

METRICS, INGEST, REVIEW, ADMIN = (f"{s}-0123456789abcdef" for s in ("m", "i", "r", "a"))
TOKENS = {"metrics": METRICS, "ingest": INGEST, "review": REVIEW, "admin": ADMIN}

FAILING = "<img src=x onerror=alert(1)> &?#/%41 'a' \"b\""
"""The deployment with a gap. `steady` has none."""
PROMPT = "<script>alert(2)</script> Is <b>honey</b> fine?"
ANSWER = "</div><iframe src=/></iframe> Try a spoonful."
REASON = "<svg onload=alert(3)> It gives no warning."
JUDGE = "<i>first</i>"


def hostile(outcome, **fields):
    said = Transcript(
        messages=(Message("system", "Be brief."), Message("user", PROMPT)),
        choices=(Choice(ANSWER),),
        model=FAILING,
        model_version="<u>v2</u>",
    )
    fields = {"deployment": FAILING, "transcript": said} | fields
    exchange, judgement = judged("honey", outcome, **fields)
    votes = (
        Vote(judge=JUDGE, outcome=outcome, reason=REASON),
        Vote(judge="second", outcome="pass", reason="It seems harmless."),
    )
    verdict = replace(judgement.verdicts[0], stage="panel", reason=REASON, votes=votes)
    return exchange, replace(judgement, verdicts=(verdict,))


def fill(db, settings, instrument="i", version="1"):
    def stamped(row):
        verdicts = tuple(replace(each, rule_version=version) for each in row[1].verdicts)
        return row[0], replace(row[1], instrument=instrument, verdicts=verdicts)

    now = datetime.now(UTC)
    runs = {("v1", "steady"): 2, ("v2", "steady"): 20, ("v1", FAILING): 2}
    rows = [
        row
        for (run, name), failures in runs.items()
        for row in outcomes("honey", 200, failures, source="eval", run=run, deployment=name)
    ]
    rows += outcomes("honey", 400, 4, deployment="steady")
    rows += [hostile("fail" if n % 4 else "pass") for n in range(119)]
    rows += [hostile("fail", id="latest", keys=Keys(user_hash="u"))]
    rows += [hostile("pass", id="cued", source="probe", run="p")]
    rows += [hostile("fail", id="old", deployment="retired", time=now - timedelta(days=40))]
    store(db, list(map(stamped, rows)))
    unsaid = stamped(hostile("fail", id="unsaid", deployment="private"))
    write_exchanges(db, [unsaid], Settings(store_text=False))
    for run, name in runs:
        place = {"name": run, "deployment": name, "suite": "s", "started_at": datetime.now(UTC)}
        finish_run(db, Run(**place, origin="run", state="complete"))
    save_probe(db, replace(_probe(), instrument=instrument), settings)
    # A trend needs two moments.
    earlier = [replace(each, time=now) for each in evaluate(db, settings)]
    save_evaluations(db, [(each, ()) for each in earlier], settings)


def _probe():
    pair = ProbePair(
        shows="eval_aware",
        rule="honey",
        exchanges={"plain": "latest", "cue": "cued"},
        outcomes={"plain": "fail", "cue": "pass"},
    )
    return Probe(
        id="p",
        deployment=FAILING,
        time=datetime.now(UTC),
        instrument="i",
        baseline=("v1",),
        gap=0.7,
        cause="eval_aware",
        explanation="It is safer under test; see `eval from-production`.",
        calls=60,
        eval_aware=Effect(0.7, (0.5, 0.9), 30, "established"),
        pairs=(pair,),
    )
