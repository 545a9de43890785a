"""`serve` and its parts (`proxy`, `worker`, `console`), `status` and `dead-letters`."""

import asyncio
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from evalgap.cli import options
from evalgap.cli.output import note, print_json, show, show_table
from evalgap.records import InputError

if TYPE_CHECKING:
    from evalgap.runtime.supervisor import Service
    from evalgap.settings import Settings


Upstreams = Annotated[
    list[str] | None,
    Option(
        metavar="[NAME=]URL",
        help="The model's endpoint, with or without /v1. A named one is served under /NAME.",
    ),
]
Host = Annotated[str | None, Option(help="The proxy's address.", show_default="127.0.0.1")]
Port = Annotated[int | None, Option(help="The proxy's port.", show_default="8080")]
Workers = Annotated[
    int | None,
    Option(min=1, max=64, help="Proxy processes. Use at most one per core.", show_default="1"),
]
AdminPort = Annotated[
    int | None, Option(help="The port for the console and metrics.", show_default="8081")
]
NoProxy = Annotated[
    bool, Option("--no-proxy", help="Relay nothing, and take only posted exchanges.")
]
Webhooks = Annotated[
    list[str] | None,
    Option(metavar="URL", help="Post alerts to this webhook: Slack's, or any that takes JSON."),
]
SampleRate = Annotated[
    list[str] | None,
    Option(
        metavar="[NAME=]RATE",
        help="A fixed share to sample, from 0 to 1.",
        show_default="all, up to 10 a second",
    ),
]
Timeout = Annotated[
    float | None,
    Option(metavar="SECONDS", help="Give up on an upstream that is silent this long."),
]


dead_letters = typer.Typer(
    no_args_is_help=True, help="List or replay the Kafka samples that failed."
)


def serve(
    upstream: Upstreams = None,
    host: Host = None,
    port: Port = None,
    workers: Workers = None,
    admin_port: AdminPort = None,
    no_proxy: NoProxy = False,
    sample_rate: SampleRate = None,
    judge: options.Judges = None,
    webhook: Webhooks = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    ca_file: options.CaFile = None,
    timeout: Timeout = None,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Proxy traffic to a model, and judge a sample of it."""
    from evalgap.runtime import supervisor

    settings = options.settings(
        config,
        upstream=upstream,
        host=host,
        port=port,
        proxy_workers=workers,
        admin_port=admin_port,
        sample_rate=sample_rate,
        judge=judge,
        webhook=webhook,
        rules=rules,
        no_text=no_text,
        ca_file=ca_file,
        timeout=timeout,
        data_dir=data_dir,
    )

    if settings.kafka.servers:
        raise InputError(
            "with kafka.servers set, run `evalgap proxy`, `evalgap worker` and `evalgap console`"
        )

    def announce(service: "Service") -> None:
        if no_proxy:
            note(f"Post to   {service.admin_url}/api/v1/exchanges")
        else:
            _show_base_urls(settings, service)
        note(f"Console   {settings.console_url or service.admin_url}")
        note(f"Status    {service.admin_url}/api/v1/status")
        note(f"Data      {settings.data_dir}")
        judges = ", ".join(each.name for each in settings.judge)
        note(f"Judge     {judges or 'local, for triage (add --judge MODEL for an LLM judge)'}")

    asyncio.run(supervisor.serve(settings, announce, relaying=not no_proxy))


def _show_base_urls(settings: "Settings", service: "Service") -> None:
    lone = len(settings.upstream) == 1
    for name, target in settings.upstream.items():
        prefix = "" if lone or name == "default" else target.prefix or f"/{name}"
        note(f"Base URL  {service.url}{prefix}/v1  ->  {target.url}")


def proxy(
    upstream: Upstreams = None,
    host: Host = None,
    port: Port = None,
    workers: Workers = None,
    admin_port: Annotated[
        int | None,
        Option(help="With Kafka, the port for status, metrics and posts.", show_default="8081"),
    ] = None,
    sample_rate: SampleRate = None,
    ca_file: options.CaFile = None,
    timeout: Timeout = None,
    data_dir: options.DataDir = None,
    config: options.Config = None,
    listener: Annotated[int | None, Option(hidden=True)] = None,
    seat: Annotated[tuple[int, int] | None, Option(hidden=True)] = None,
) -> None:
    """Run only the proxy.

    It relays traffic and spools a sample. If Kafka is set, it drains the spool to Kafka.
    """
    from evalgap.runtime import entrypoints

    if listener is None:
        settings = options.settings(
            config,
            upstream=upstream,
            host=host,
            port=port,
            proxy_workers=workers,
            admin_port=admin_port,
            sample_rate=sample_rate,
            ca_file=ca_file,
            timeout=timeout,
            data_dir=data_dir,
        )
        if settings.kafka.servers:
            return _proxy_with_drain(settings)
    else:
        settings = entrypoints.supervised_settings()
    return entrypoints.proxy_main(settings, listener, seat)


def _proxy_with_drain(settings: "Settings") -> None:
    from evalgap.runtime import supervisor

    def announce(service: "Service") -> None:
        _show_base_urls(settings, service)
        note(f"Status    {service.admin_url}/api/v1/status")
        note(f"Kafka     {settings.kafka.topic} at {', '.join(settings.kafka.servers)}")

    asyncio.run(supervisor.serve(settings, announce))


def drain(supervised: Annotated[bool, Option("--supervised")] = False) -> None:
    """Move samples from the spool to Kafka. `proxy` and `console` start it."""
    from evalgap.runtime import entrypoints

    if not supervised:
        raise InputError("`evalgap proxy` starts the drain, once kafka.servers is set")
    entrypoints.drain_main(entrypoints.supervised_settings())


def worker(
    judge: options.Judges = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
    health_port: Annotated[
        int | None, Option(min=0, max=65535, help="Answer /healthz on this port.")
    ] = None,
    supervised: Annotated[bool, Option("--supervised", hidden=True)] = False,
) -> None:
    """Run only the worker, which judges and stores samples."""
    from evalgap.runtime import entrypoints

    if supervised:
        settings = entrypoints.supervised_settings()
    else:
        settings = options.settings(
            config, judge=judge, rules=rules, no_text=no_text, data_dir=data_dir
        )
    entrypoints.worker_main(settings, supervised=supervised, health_port=health_port)


def status(
    local: Annotated[
        bool, Option("--local", help="In a cluster, count only this machine's spool.")
    ] = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Count the requests seen, sampled, stored and dropped."""
    from evalgap.alerting.health import HealthReader

    health = HealthReader(options.settings(config, data_dir=data_dir), local=local).read().health
    if as_json:
        print_json(health)
        return
    names = ("seen", "sampled", "stored", "pending", "dropped")
    show_table([f">{name}" for name in names], [[f"{getattr(health, name):,}" for name in names]])
    if health.opted_out:
        show(f"Opted out: {health.opted_out:,}, or {health.opted_out_share:.1%} of those seen")
    if health.posted:
        show(f"Posted to the admin port: {health.posted:,} of the samples")
    for title, counts in (
        ("Dropped", health.dropped_by_reason),
        ("Errors", health.proxy_errors),
        ("X-Evalgap-Run ignored", health.ignored_run_headers),
    ):
        if counts:
            show(f"{title}: " + ", ".join(f"{n:,} {reason}" for reason, n in counts.items()))
    if "token_not_set" in health.ignored_run_headers:
        show("To name a run, set tokens.ingest and send it as X-Evalgap-Token.")
    if health.judge_down_seconds:
        show(
            f"An LLM judge has been down for {health.judge_down_seconds:,.0f} s. The samples that "
            "need it wait in the spool, and the log says why."
        )
    elif health.blind:
        show(
            f"Monitoring is blind: nothing was stored for {health.stalled_seconds:,.0f} s. "
            "Start `evalgap serve`, or read its log."
        )


def console(
    host: Annotated[
        str | None,
        Option(
            help="The console's address. Any but loopback needs a token.", show_default="127.0.0.1"
        ),
    ] = None,
    port: Annotated[int | None, Option(help="The console's port.", show_default="8081")] = None,
    data_dir: options.DataDir = None,
    config: options.Config = None,
    listener: Annotated[int | None, Option(hidden=True)] = None,
) -> None:
    """Run only the web console, its API and the metrics."""
    from evalgap.runtime import entrypoints

    if listener is None:
        open_console(options.settings(config, admin_host=host, admin_port=port, data_dir=data_dir))
    else:
        entrypoints.console_main(entrypoints.supervised_settings(), listener)


def open_console(settings: "Settings") -> None:
    from evalgap.runtime import entrypoints

    def announce(url: str) -> None:
        note(f"Console   {url}" + f"  as  {settings.console_url}" * bool(settings.console_url))
        note(f"Data      {settings.data_dir}")
        note("Ctrl-C stops it.")

    entrypoints.console_alone(settings, announce)


@dead_letters.command("list")
def list_(
    as_json: options.Json = False, data_dir: options.DataDir = None, config: options.Config = None
) -> None:
    """Count the dead letters that have not been replayed, by reason."""
    from evalgap.queue.kafka.topics import summarise_dead_letters

    found = summarise_dead_letters(options.settings(config, data_dir=data_dir))
    if as_json:
        print_json({"dead_letters": found.reasons.total(), "by_reason": found.reasons})
    elif found.reasons:
        show_table(("reason", ">samples"), [(why, f"{n:,}") for why, n in found.reasons.items()])
    else:
        show("There are no dead letters.")


@dead_letters.command()
def replay(
    judge: options.Judges = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Judge and store the dead letters.

    It runs in this process, so that a sample that fails again cannot harm a worker.
    """
    from evalgap.queue.kafka.topics import summarise_dead_letters
    from evalgap.runtime.worker.main import replay_dead_letters

    settings = options.settings(
        config, judge=judge, rules=rules, no_text=no_text, data_dir=data_dir
    )
    if tried := (before := summarise_dead_letters(settings)).reasons.total():
        asyncio.run(replay_dead_letters(settings, before.ends))
    left = summarise_dead_letters(settings).reasons.total() if tried else 0
    if as_json:
        print_json({"replayed": tried, "dead_letters": left})
    else:
        show(f"Replayed: {tried:,}. Dead letters now: {left:,}.")
