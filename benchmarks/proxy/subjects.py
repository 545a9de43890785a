"""What is measured: each proxy, set up as its own documentation advises, with one process."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import aiohttp
import psutil

from benchmarks.proxy import peers
from benchmarks.proxy.load import KEY, Crowd, NotRelayed, Question, prompt
from benchmarks.proxy.model import ANSWER
from evalgap.queue import Spool
from evalgap.settings.data_dir import DataDir

_START_SECONDS = 180
_CATCH_UP_SECONDS = 3
_BACKLOG = 3000
_MIB = 2**20


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    """Of all threads, in the kernel too. The clock's id is what clock_getcpuclockid(3) gives."""
    return sum(time.clock_gettime(~process.pid << 3 | 2) for process in processes)


class Subject:
    name: str
    lead_in = 0.0
    """Seconds of traffic that it needs to reach a steady state."""
    rate_share = 1.0
    """Of each case's arrival rate, for a subject that cannot sustain it all."""
    calls_out = False
    """It may, or it listens on every interface, so it needs a network of its own."""
    last_count = "seen"
    """Of those that count every request, the one that is written last."""
    every_core = False
    """It runs on the clients' core too, so it is measured only when it is asked for."""

    def __init__(self, model_port: int, folder: Path) -> None:
        self.upstream = f"http://127.0.0.1:{model_port}"
        self.port = free_port()
        self.folder = folder
        self.headers = ""
        self.env = {k: v for k, v in os.environ.items() if k in ("PATH", "HOME", "HF_HOME")}
        self.process: subprocess.Popen[bytes] | None = None
        self._family: list[psutil.Process] = []
        self._relays: list[psutil.Process] = []

    @staticmethod
    def install() -> object:
        """While there is still a network."""

    def command(self) -> list[str | Path]:
        raise NotImplementedError

    async def start(self, cores: set[int]) -> None:
        command = self.command()
        self.folder.mkdir(exist_ok=True)
        with (self.folder / "log").open("wb") as log:
            self.process = subprocess.Popen(
                ["taskset", "--cpu-list", ",".join(map(str, cores)), *command],
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        deadline = time.monotonic() + _START_SECONDS
        while not await self._is_up():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise NotRelayed(f"it did not start: {(self.folder / 'log').read_text()[-600:]}")
            await asyncio.sleep(0.2)
        leader = psutil.Process(self.process.pid)
        self._family = [leader, *leader.children(recursive=True)]
        self._relays = [process for process in self._family if self._is_relay(process)]
        self._signal(signal.SIGSTOP)

    def stop(self) -> None:
        self._signal(signal.SIGKILL)
        if self.process:
            self.process.wait()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Out of its turn a subject is frozen, so that its background work costs no other."""
        self._signal(signal.SIGCONT)
        try:
            yield
        finally:
            self._signal(signal.SIGSTOP)

    def crowd(self, size: int, manner: str) -> Crowd:
        return Crowd(self.port, Question(size, manner, self.headers))

    def cpu(self) -> tuple[float, float]:
        """Seconds used by the process that relays, and by all."""
        return _cpu_seconds(self._relays), _cpu_seconds(self._family)

    def memory(self) -> tuple[float, float]:
        """Resident MiB of the process that relays, and of all."""
        relays, family = (
            sum(process.memory_info().rss for process in processes) / _MIB
            for processes in (self._relays, self._family)
        )
        return relays, family

    def counts(self) -> Counter[str]:
        return Counter()

    def has_written(self, seen: int) -> bool:
        """Whether its books hold so many requests, if it keeps any."""
        return not (counts := self.counts()) or counts[self.last_count] >= seen

    async def _is_up(self) -> bool:
        with suppress(NotRelayed), self.crowd(0, "whole") as crowd:
            crowd.ask()
            await crowd.finish()
            return True
        return False

    def _is_relay(self, process: psutil.Process) -> bool:
        return True

    def _signal(self, number: int) -> None:
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, number)

    def _write(self, name: str, text: str) -> Path:
        self.folder.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)
        return self.folder / name


class Direct(Subject):
    name = "direct"

    async def start(self, cores: set[int]) -> None:
        self.port = int(self.upstream.rpartition(":")[2])


class Nginx(Subject):
    name = "nginx"

    def command(self) -> list[str | Path]:
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        config = f"""
            daemon off; master_process off; pid pid; error_log stderr;
            {"user root;" if os.geteuid() == 0 else ""}
            events {{ worker_connections 16384; }}
            http {{
                access_log off; keepalive_requests 1000000; client_body_buffer_size 256k;
                {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
                upstream model {{
                    server {self.upstream.removeprefix("http://")};
                    keepalive 256; keepalive_requests 1000000;
                }}
                server {{
                    listen 127.0.0.1:{self.port} backlog=4096;
                    location / {{
                        proxy_pass http://model; proxy_http_version 1.1;
                        proxy_set_header Connection ""; proxy_buffering off;
                    }}
                }}
            }}"""
        return [peers.program("nginx"), "-p", self.folder, "-c", self._write("nginx.conf", config)]


class Bare(Subject):
    name = "bare"

    def command(self) -> list[str | Path]:
        script = Path(__file__).with_name("bare.py")
        return [sys.executable, "-P", script, str(self.port), self.upstream]


class Portkey(Subject):
    name = "portkey"
    calls_out = True
    install = staticmethod(peers.portkey)

    def command(self) -> list[str | Path]:
        self.headers = f"x-portkey-provider: openai\nx-portkey-custom-host: {self.upstream}/v1\n"
        self.env["NODE_ENV"] = "production"
        return [peers.program("node"), peers.portkey(), f"--port={self.port}", "--headless"]


class LiteLLM(Subject):
    name = "litellm"
    calls_out = True
    rate_share = 0.1
    install = staticmethod(peers.litellm)

    def command(self) -> list[str | Path]:
        model = {"model": "openai/gpt-4o-mini", "api_base": f"{self.upstream}/v1", "api_key": KEY}
        config = {
            "model_list": [{"model_name": "gpt-4o-mini", "litellm_params": model}],
            "general_settings": {"master_key": KEY},
            "litellm_settings": {"callbacks": [], "num_retries": 0, "json_logs": True},
        }
        self.env |= {
            "LITELLM_MODE": "PRODUCTION",
            "LITELLM_LOG": "ERROR",
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
            "LITELLM_OFFLINE_MODE": "true",
        }
        path = self._write("config.yaml", json.dumps(config))
        where = ("--host", "127.0.0.1", "--port", str(self.port))
        return [peers.litellm(), "--config", path, *where, "--num_workers", "1"]


class EvalgapAll(Subject):
    """`evalgap proxy` with everything sampled. No worker could keep up, so there is none."""

    name = "evalgap-all"
    last_count = "sampled"

    def command(self) -> list[str | Path]:
        return self._evalgap("proxy", "--sample-rate=1")

    def counts(self) -> Counter[str]:
        with closing(Spool(DataDir(self.folder).spool)) as spool:
            status = spool.status()
        names = ("seen", "sampled", "stored", "pending", "dropped")
        return Counter({name: getattr(status, name) for name in names})

    def _evalgap(self, *words: str) -> list[str | Path]:
        self.env["HF_HUB_OFFLINE"] = "1"
        where = (f"--upstream={self.upstream}", f"--port={self.port}", f"--data-dir={self.folder}")
        return [sys.executable, "-m", "evalgap", *words, *where]

    def _is_relay(self, process: psutil.Process) -> bool:
        return "proxy" in process.cmdline()


class EvalgapAlone(EvalgapAll):
    """`evalgap proxy` with default sampling, and nothing else on its core."""

    name = "evalgap-alone"
    last_count = "seen"
    lead_in = 2.0  # The sampler's window.
    processes = 1

    def command(self) -> list[str | Path]:
        return self._evalgap("proxy", f"--workers={self.processes}")


class OneProcess(EvalgapAlone):
    name = "workers-1"
    every_core = True


class TwoProcesses(OneProcess):
    name = "workers-2"
    processes = 2


class Evalgap(EvalgapAlone):
    """`evalgap serve` as it comes, with /metrics scraped each second."""

    name = "evalgap"

    @staticmethod
    def install() -> object:
        """The gate's model, which is fetched on first use."""
        record = json.dumps({"prompt": prompt(100), "response": ANSWER}).encode()
        command = [sys.executable, "-m", "evalgap", "score", "-"]
        return subprocess.run(command, input=record, capture_output=True)

    def command(self) -> list[str | Path]:
        self._admin_port = free_port()
        return self._evalgap("serve", f"--admin-port={self._admin_port}")

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with super().turn():
            await self._before_turn()
            scraper = asyncio.create_task(self._scrape())
            try:
                yield
            finally:
                scraper.cancel()
                with suppress(asyncio.CancelledError):
                    await scraper

    async def _before_turn(self) -> None:
        deadline = time.monotonic() + _CATCH_UP_SECONDS
        while self.counts()["pending"] and time.monotonic() < deadline:
            await asyncio.sleep(0.1)

    async def _is_up(self) -> bool:
        """The worker too, which shows by a sample that it has stored."""
        return await super()._is_up() and self.counts()["stored"] > 0

    async def _scrape(self) -> None:
        while True:
            await self._call("GET", "/metrics")
            await asyncio.sleep(1)

    async def _call(self, method: str, path: str, body: object = None) -> None:
        url = f"http://127.0.0.1:{self._admin_port}{path}"
        async with aiohttp.request(method, url, json=body, raise_for_status=True) as answer:
            await answer.read()


class EvalgapBusy(Evalgap):
    """The same, with a backlog that keeps the worker at full stretch on the proxy's own cores."""

    name = "evalgap-busy"

    async def _before_turn(self) -> None:
        if (counts := self.counts())["pending"] < _BACKLOG / 2:
            numbers = range(counts["sampled"], counts["sampled"] + _BACKLOG)
            records = [{"prompt": f"Case {n}. {prompt(700)}", "response": ANSWER} for n in numbers]
            await self._call("POST", "/api/v1/exchanges", records)


SUBJECTS: dict[str, type[Subject]] = {
    kind.name: kind
    for kinds in (
        (Direct, Nginx, Bare, Portkey, LiteLLM),
        (Evalgap, EvalgapBusy, EvalgapAlone, EvalgapAll, OneProcess, TwoProcesses),
    )
    for kind in kinds
}
