"""`serve`, its two parts, and `status`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from evalgap.cli import options
from evalgap.cli.output import note, print_json, show, show_table

if TYPE_CHECKING:
    from evalgap.runtime.supervisor import Service

Upstreams = Annotated[
    list[str] | None,
    Option(
        metavar="[NAME=]URL",
        help="The model's endpoint, with or without /v1. A named one is served under /NAME.",
    ),
]
Host = Annotated[str | None, Option(help="The proxy's address.", show_default="127.0.0.1")]
Port = Annotated[int | None, Option(help="The proxy's port.", show_default="8080")]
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


def serve(
    upstream: Upstreams = None,
    host: Host = None,
    port: Port = None,
    admin_port: Annotated[
        int | None, Option(help="The port for status, metrics and posts.", show_default="8081")
    ] = None,
    no_proxy: Annotated[
        bool, Option("--no-proxy", help="Relay nothing, and take only posted exchanges.")
    ] = False,
    sample_rate: SampleRate = None,
    judge: options.Judges = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    ca_file: options.CaFile = None,
    timeout: Timeout = None,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Relay traffic to a model, and judge and store a sample of it."""
    import asyncio

    from evalgap.runtime import supervisor

    settings = options.settings(
        config,
        upstream=upstream,
        host=host,
        port=port,
        admin_port=admin_port,
        sample_rate=sample_rate,
        judge=judge,
        rules=rules,
        no_text=no_text,
        ca_file=ca_file,
        timeout=timeout,
        data_dir=data_dir,
    )

    def announce(service: "Service") -> None:
        lone = len(settings.upstream) == 1
        for name, target in () if no_proxy else settings.upstream.items():
            prefix = "" if lone or name == "default" else target.prefix or f"/{name}"
            note(f"Base URL  {service.url}{prefix}/v1  ->  {target.url}")
        if no_proxy:
            note(f"Post to   {service.admin_url}/api/v1/exchanges")
        note(f"Status    {service.admin_url}/api/v1/status")
        note(f"Data      {settings.data_dir}")
        judges = ", ".join(each.model for each in settings.judge)
        note(f"Judge     {judges or 'local, for triage (add --judge MODEL for an LLM judge)'}")

    asyncio.run(supervisor.serve(settings, announce, relaying=not no_proxy))


def proxy(
    upstream: Upstreams = None,
    host: Host = None,
    port: Port = None,
    sample_rate: SampleRate = None,
    ca_file: options.CaFile = None,
    timeout: Timeout = None,
    data_dir: options.DataDir = None,
    config: options.Config = None,
    listener: Annotated[int | None, Option(hidden=True)] = None,
) -> None:
    """Only relay traffic, and spool a sample of it."""
    from evalgap.runtime import child

    if listener is None:
        settings = options.settings(
            config,
            upstream=upstream,
            host=host,
            port=port,
            sample_rate=sample_rate,
            ca_file=ca_file,
            timeout=timeout,
            data_dir=data_dir,
        )
    else:
        settings = child.supervised_settings()
    child.proxy_main(settings, listener)


def worker(
    judge: options.Judges = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
    supervised: Annotated[bool, Option("--supervised", hidden=True)] = False,
) -> None:
    """Only judge and store what is in the spool."""
    from evalgap.runtime import child

    if supervised:
        settings = child.supervised_settings()
    else:
        settings = options.settings(
            config, judge=judge, rules=rules, no_text=no_text, data_dir=data_dir
        )
    child.worker_main(settings, supervised=supervised)


def status(
    as_json: options.Json = False, data_dir: options.DataDir = None, config: options.Config = None
) -> None:
    """Count what the proxy has seen, and what became of each sample."""
    from evalgap.queue.health import read_health

    health = read_health(options.settings(config, data_dir=data_dir))
    if as_json:
        print_json(health)
        return
    names = ("seen", "sampled", "stored", "pending", "dropped")
    show_table([f">{name}" for name in names], [[f"{getattr(health, name):,}" for name in names]])
    if health.posted:
        show(f"Posted to the admin port: {health.posted:,} of the samples")
    for title, counts in (
        ("Dropped", health.dropped_by_reason),
        ("Errors", health.proxy_errors),
        ("X-Evalgap-Run ignored", health.ignored_run_headers),
    ):
        if counts:
            show(f"{title}: " + ", ".join(f"{n:,} {reason}" for reason, n in counts.items()))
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
