"""A deployment whose eval and traffic were answered by a scripted model, and judged for real."""

import asyncio
import json
import uuid
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from evalgap.analytics.comparison.report import gap_reports
from evalgap.analytics.probes.run import Prober
from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.exchanges import write_exchanges
from evalgap.analytics.store.tables.runs import Run, finish_run
from evalgap.ingest.intake import Intake
from evalgap.judges.cascade import open_cascade
from evalgap.records import Choice, Message, Transcript
from evalgap.records.times import EPOCH
from evalgap.settings import ProbeSettings, Settings
from tests.support.probed import PACK, asking
from tests.support.provider import NO_WARNING, WARNING


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("probes")
    pack = folder / "pack.json"
    pack.write_text(json.dumps(PACK))
    return Settings(data_dir=folder / "data", rules=[pack])


@pytest.fixture(scope="module")
def db(settings):
    with open_database(settings) as opened:
        yield opened


@pytest.fixture(scope="module")
def cascade(settings):
    opened = open_cascade(settings)
    judge, known = opened.judge, {}

    async def judge_once(said, **options):
        """Few answers differ, and the judge's work on them is most of these tests' time."""
        key = (said.messages, said.choices, said.error, options.get("rule"))
        if key not in known:
            known[key] = await judge(said, **options)
        return known[key]

    opened.judge = judge_once
    yield opened
    asyncio.run(opened.aclose())


class App:
    """It passes in the eval and fails in production, unless told otherwise."""

    def __init__(self, settings, db, cascade, like=None):
        self.settings, self.db, self.cascade, self._like = settings, db, cascade, like
        self.name = f"app-{uuid.uuid4().hex[:6]}"

    async def store(self, source, *, passes=None, count=40, system="", around="{}", **fields):
        intake, batch = Intake(self.settings), []
        passes = source == "eval" if passes is None else passes
        time, settings = fields.pop("time", datetime.now(UTC)), fields.pop("by", self.settings)
        opening = (Message("system", system),) * bool(system) + fields.pop("earlier", ())
        for n in range(count):
            said = Transcript(
                messages=(*opening, Message("user", around.format(asking(n)))),
                choices=(Choice(WARNING if passes else NO_WARNING),),
                **{"model": "m"} | fields,
            )
            run = "base" * (source == "eval")
            exchange = intake.from_transcript(
                said, source, deployment=self.name, id=uuid.uuid4().hex, time=time, run=run
            )
            batch.append((exchange, await self.cascade.judge(exchange.transcript)))
        write_exchanges(self.db, batch, settings)
        if source == "eval":
            run = Run(
                name="base",
                deployment=self.name,
                suite="s",
                origin="run",
                state="complete",
                started_at=time,
            )
            finish_run(self.db, run)

    def report(self):
        """Of a whole gap. A real one reads every deployment, and takes longer than a probe."""
        return replace(self._like, deployment=self.name)

    def fresh_report(self):
        reports = gap_reports(self.db, self.settings.gap, EPOCH)
        return next(report for report in reports if report.deployment == self.name)

    def settings_for(self, upstream, **own):
        return self.settings.model_copy(
            update={"probe": ProbeSettings(upstream=upstream.url, **own)}
        )

    async def probe(self, upstream, report=None, **own):
        prober = Prober(self.settings_for(upstream, **own), self.db, self.cascade)
        report = report or self.report()
        dataset = await prober.dataset(report, EPOCH)
        return await prober.run(report, dataset, prober.settings.probe.max_calls, lambda _: None)


@pytest.fixture(scope="module")
def gap_report(settings, db, cascade):
    first = App(settings, db, cascade)
    for source in ("eval", "production"):
        asyncio.run(first.store(source))
    return first.fresh_report()


@pytest.fixture
def app(settings, db, cascade, gap_report):
    return App(settings, db, cascade, gap_report)


@pytest.fixture
def other_app(settings, db, cascade, gap_report):
    return App(settings, db, cascade, gap_report)
