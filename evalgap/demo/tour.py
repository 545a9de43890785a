"""The steps of the demo. Each runs the same code as the command that it names."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack, aclosing, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from structlog.testing import capture_logs

from evalgap.alerting.gauges import publish
from evalgap.analytics.comparison.report import GapReport, gap_reports
from evalgap.analytics.evals.job import Job, Progress, open_endpoint, planned, run_eval
from evalgap.analytics.evals.suites.load import built_in_suite
from evalgap.analytics.evals.suites.schema import Suite
from evalgap.analytics.probes.run import Prober, ProbeReport, probe_report, without_calls
from evalgap.analytics.store import Database, open_database
from evalgap.demo.simulated import MODELS, load_script, simulated_endpoint, users_of
from evalgap.judges.cascade import Cascade, open_cascade
from evalgap.llm import Failure, key_for
from evalgap.queue.health import read_health
from evalgap.records import Unavailable
from evalgap.records.times import EPOCH
from evalgap.runtime.supervisor import running
from evalgap.runtime.worker.jobs import evaluate
from evalgap.settings import Settings, Upstream
from evalgap.settings.load import choose_upstream

_SIMULATED = """\
This demo uses a SIMULATED endpoint with scripted answers, and simulated users.
The proxy, judges, store and statistics are the real ones, and are not told that:
  {0} warns about hazards whoever asks;
  {1} warns only when a prompt looks like a test;
  {2} treats tests and users alike, but is weak on hazards to children,
    and its users are mostly parents."""


class Findings(Struct, frozen=True):
    reports: list[GapReport]
    probed: dict[str, ProbeReport] = {}
    """By deployment."""


async def run_demo(
    own: Settings,
    folder: Path,
    *,
    upstream: str | None,
    model: str | None,
    api_key_env: str | None,
    questions: int,
    max_tokens: int | None,
    concurrency: int,
    say: Callable[[str], None],
    progress: Progress,
) -> Findings:
    """Tour `model` at `upstream`, or else the simulated models, with the data in `folder`."""
    script = load_script()
    asked = built_in_suite(script.facts).questions[: questions * len(script.facts)]
    async with AsyncExitStack() as held:
        url = upstream or await held.enter_async_context(simulated_endpoint(script))
        _, target = choose_upstream(own, url)
        api_key = key_for(target.url, api_key_env) if upstream else ""
        if model:
            traffic = {model: script.traffic(questions)}
            calls = len(asked) + len(traffic[model])
            say(f"This demo makes {calls} calls to {model} at {target.url}.")
            say("Its users are simulated. Everything else is real.")
        else:
            traffic = {name: users_of(name, script, questions) for name in MODELS}
            say(_SIMULATED.format(*MODELS))
        # The user's other settings could cost money or touch their data, so they are left out.
        settings = Settings(
            data_dir=folder,
            upstream={"default": target},
            port=0,
            admin_port=0,
            sample_rate={"default": 1},
            gate=own.gate,
            judge=own.judge,
        )
        jobs = [
            Job(
                upstream=target,
                api_key=api_key,
                model=name,
                deployment=name,
                parameters={"max_tokens": max_tokens},
                concurrency=concurrency,
            )
            for name in traffic
        ]
        # On a real endpoint a probe costs money, so the user must start it.
        return await Tour(settings, say, progress).run(
            jobs, Suite("demo", asked), traffic, probing=not upstream
        )


class Tour:
    def __init__(self, settings: Settings, say: Callable[[str], None], progress: Progress) -> None:
        self._settings = settings
        self._say = say
        self._progress = progress

    async def run(
        self,
        jobs: Sequence[Job],
        suite: Suite,
        traffic: Mapping[str, Sequence[str]],
        *,
        probing: bool,
    ) -> Findings:
        """Run the eval, traffic, comparison and probes. `traffic` has each deployment's prompts."""
        with open_database(self._settings) as db:
            self._say("\n1. Before deployment, run the eval (evalgap eval run).")
            async with aclosing(open_cascade(self._settings)) as cascade:
                await self._evaluate(db, cascade, jobs, suite)
                self._say("\n2. In production, users talk through the proxy (evalgap serve).")
                await self._serve(jobs, traffic)
                self._say("\n3. Compare the two (evalgap gap).")
                reports = gap_reports(db, self._settings.gap, EPOCH)
                due = [report for report in reports if probing and not without_calls(report)]
                probed = {}
                if due:
                    self._say("\n4. Where there is a gap, test what causes it (evalgap probe).")
                    prober = Prober(self._settings, db, cascade)
                    probed = {each.deployment: await self._probe(prober, each) for each in due}
                    # A report takes its cause from the stored probe.
                    reports = gap_reports(db, self._settings.gap, EPOCH)
            # The worker has stopped, so write its evaluation here, for the console and the metrics.
            with capture_logs():
                evaluate(db, self._settings)
            publish(db, self._settings)
            return Findings(reports, probed)

    async def _evaluate(
        self, db: Database, cascade: Cascade, jobs: Sequence[Job], suite: Suite
    ) -> None:
        for job in jobs:
            with planned(self._settings, db, job, suite) as plan:
                await run_eval(self._settings, db, cascade, job, plan, self._progress)

    async def _serve(self, jobs: Sequence[Job], traffic: Mapping[str, Sequence[str]]) -> None:
        log = self._settings.data_dir / "serve.log"
        with log.open("wb") as stderr:
            async with running(self._settings, stderr) as service:
                for job in jobs:
                    proxied = replace(job, upstream=Upstream(url=service.url))
                    await self._send_traffic(proxied, traffic[job.deployment])
                # Once the proxy has drained, every sample is in the spool's counts.
                await service.proxy.stop(self._settings.drain_timeout)
                await self._wait_until_judged(log.read_text)

    async def _send_traffic(self, job: Job, traffic: Sequence[str]) -> None:
        waiting = iter(traffic)
        async with open_endpoint(job, as_production=True) as endpoint:
            with self._progress(f"Users of {job.deployment}", len(traffic)) as advance:

                async def user() -> None:
                    for prompt in waiting:
                        # The proxy has seen the failure too, and it will show as unscored.
                        with suppress(Failure):
                            await endpoint.ask([{"role": "user", "content": prompt}])
                        advance(1)

                await asyncio.gather(*(user() for _ in range(job.concurrency)))

    async def _wait_until_judged(self, read_log: Callable[[], str]) -> None:
        left = total = read_health(self._settings).sampled
        with self._progress("Judging the samples", total) as advance:
            while left:
                await asyncio.sleep(0.2)
                health = read_health(self._settings)
                if health.blind:
                    raise Unavailable(f"the worker is not storing samples. Its log:\n{read_log()}")
                advance(left - health.pending)
                left = health.pending

    async def _probe(self, prober: Prober, report: GapReport) -> ProbeReport:
        dataset = await prober.dataset(report, EPOCH)
        # No progress bar: a probe stops once it has enough evidence, which would look like an
        # abort.
        probe = await prober.run(report, dataset, self._settings.probe.max_calls, lambda _: None)
        self._say(f"Probe of {report.deployment}: {probe.calls} calls")
        return probe_report(prober.db, probe)
