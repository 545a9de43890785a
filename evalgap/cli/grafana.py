"""`grafana push`, `grafana export` and `grafana user`."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from evalgap.cli import options
from evalgap.cli.output import note, show
from evalgap.records import InputError

if TYPE_CHECKING:
    from evalgap.dashboards.sources import DataSource, Json

app = typer.Typer(no_args_is_help=True, help="Set up Grafana's dashboards and alerts.")

_TOKEN, _PASSWORD = "GRAFANA_TOKEN", "GRAFANA_CLICKHOUSE_PASSWORD"
_DONE = {
    "create": "created",
    "update": "updated",
    "resend": "resent",
    "delete": "deleted",
    "keep": "kept",
}

Prometheus = Annotated[
    str | None,
    Option(metavar="URL", help="The Prometheus that scrapes evalgap, as Grafana reaches it."),
]
ClickHouse = Annotated[
    str | None,
    Option(
        metavar="URL",
        help="ClickHouse's HTTP port, as Grafana reaches it: http://USER@HOST:8123/DATABASE. "
        "The user and the database are optional.",
    ),
]
ConsoleUrl = Annotated[
    str | None,
    Option(
        metavar="URL", help="The console's URL, for links.", show_default="the setting console_url"
    ),
]
ContactPoint = Annotated[
    str | None, Option(metavar="NAME", help="Send alerts to a contact point that Grafana has.")
]
PasswordEnv = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="The variable that holds the ClickHouse user's password.",
        show_default=_PASSWORD,
    ),
]


@app.command()
def push(
    url: Annotated[
        str, Option("--url", envvar="GRAFANA_URL", metavar="URL", help="Grafana's URL.")
    ],
    prometheus: Prometheus = None,
    clickhouse: ClickHouse = None,
    data_source: Annotated[
        str | None, Option(metavar="NAME", help="Use a data source that Grafana has, or its uid.")
    ] = None,
    contact_point: ContactPoint = None,
    email: Annotated[
        list[str] | None, Option(metavar="ADDRESS", help="Send alerts here. Repeat it for more.")
    ] = None,
    webhook_env: Annotated[
        str | None, Option(metavar="NAME", help="Send alerts to the webhook in this variable.")
    ] = None,
    pagerduty_env: Annotated[
        str | None,
        Option(metavar="NAME", help="Send alerts to PagerDuty, with this variable's key."),
    ] = None,
    no_alerts: Annotated[
        bool, Option("--no-alerts", help="Push no rules, as when Prometheus evaluates them.")
    ] = False,
    console_url: ConsoleUrl = None,
    token_env: Annotated[
        str | None,
        Option(metavar="NAME", help="The variable that holds the token.", show_default=_TOKEN),
    ] = None,
    password_env: PasswordEnv = None,
    ca_file: Annotated[
        Path | None,
        Option(metavar="FILE", exists=True, dir_okay=False, help="The CA certificates to trust."),
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would change.")] = False,
    config: options.Config = None,
) -> None:
    """Make or update the folder, data source, dashboards, alert rules and contact point."""
    from evalgap.dashboards import rules, sources

    url = _url(url, "--url")
    if sum(each is not None for each in (prometheus, clickhouse, data_source)) != 1:
        raise InputError("give one of --prometheus URL, --clickhouse URL and --data-source NAME")
    password = _secret(password_env, "--password-env") or os.environ.get(_PASSWORD)
    connection: Json | str = (
        sources.data_source(*_source(prometheus, clickhouse), password)
        if data_source is None
        else data_source
    )
    hook, key = _secret(webhook_env, "--webhook-env"), _secret(pagerduty_env, "--pagerduty-env")
    integrations = [
        *([rules.email(_addresses(email))] if email else []),
        *([rules.webhook(_webhook_url(hook))] if hook else []),
        *([rules.pagerduty(key.strip())] if key else []),
    ]
    if bool(contact_point) + bool(integrations) + no_alerts > 1:
        raise InputError(
            "give one of --contact-point, a new one (--email, --webhook-env, --pagerduty-env) "
            "and --no-alerts"
        )
    token = _token(token_env)
    console_url = _console_url(console_url, config)

    from evalgap.dashboards.grafana_api import Grafana
    from evalgap.dashboards.push import PushTarget, apply_step, plan

    secrets = [each.strip() or each for each in (password, hook, key) if each]
    grafana = Grafana(url, token, secrets, ca_file)
    wanted = PushTarget(
        console_url=console_url,
        data_source=connection,
        contact_point=contact_point,
        integrations=integrations,
        alerts=not no_alerts,
    )
    steps, receiver = plan(grafana, wanted)
    for step in steps:
        if dry_run:
            show(f"would {step.action:<6} {step.what}")
        else:
            apply_step(grafana, step)
            show(f"{_DONE[step.action]:<7} {step.what}")
    if not (receiver or no_alerts):
        note("No contact point was given, so Grafana's notification policy routes the alerts.")
    if not dry_run:
        note(f"Open {url}/d/evalgap-overview")


@app.command()
def export(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to write the files.")],
    prometheus: Prometheus = None,
    clickhouse: ClickHouse = None,
    contact_point: ContactPoint = None,
    console_url: ConsoleUrl = None,
    config: options.Config = None,
) -> None:
    """Write Grafana's provisioning files, and for Prometheus its rule file too."""
    from evalgap.dashboards.export import dashboards, provisioning_files, write_files

    if prometheus is not None and clickhouse is not None:
        raise InputError("give one of --prometheus and --clickhouse")
    source, url = _source(prometheus, clickhouse)
    console_url = _console_url(console_url, config)
    boards = dashboards(source, source.uid, console_url)
    files = provisioning_files(source, url, console_url, boards, contact_point)
    write_files(folder, files)
    for name in sorted(files):
        show(str(folder / name))


@app.command()
def user(
    name: Annotated[str, Option(help="The user's name.")] = "evalgap_grafana",
    with_text: Annotated[
        bool, Option("--with-text", help="Let it read conversations and the judges' reasons.")
    ] = False,
    password_env: PasswordEnv = None,
    config: options.Config = None,
) -> None:
    """Print the SQL that makes Grafana's read-only user on evalgap's ClickHouse server."""
    from evalgap.dashboards.export import reader_statements

    password = _secret(password_env, "--password-env") or os.environ.get(_PASSWORD)
    if not password:
        raise InputError(f"set {_PASSWORD} to a password for the user; only its hash is printed")
    store = options.settings(config).clickhouse
    for statement in reader_statements(name, store, password, with_text=with_text):
        show(f"{statement};")


def _source(prometheus: str | None, clickhouse: str | None) -> "tuple[DataSource, str]":
    from yarl import URL

    from evalgap.dashboards.export import DEFAULT_URLS
    from evalgap.dashboards.sources import DataSource

    if clickhouse is None:
        given = DEFAULT_URLS[DataSource.PROMETHEUS] if prometheus is None else prometheus
        return DataSource.PROMETHEUS, _url(given, "--prometheus")
    url = _url(clickhouse, "--clickhouse", with_user=True)
    if URL(url).path.count("/") > 1:
        raise InputError("the path of --clickhouse is the database's name alone")
    return DataSource.CLICKHOUSE, url


def _url(text: str, flag: str, *, with_user: bool = False) -> str:
    """Check a URL. Errors do not quote it, since a rejected URL often holds a secret."""
    from yarl import URL

    try:
        url = URL(text.strip())
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise InputError(f"{flag} must be a URL that starts with http:// or https://")
    if url.password or (url.user and not with_user) or url.query_string or url.fragment:
        raise InputError(f"{flag} must have no credentials, query or fragment")
    return str(url).rstrip("/")


def _console_url(given: str | None, config: Path | None) -> str:
    from yarl import URL

    from evalgap.dashboards.rules import DEFAULT_CONSOLE_URL

    if given is None and (given := options.settings(config).console_url) is None:
        note(f"Links lead to {DEFAULT_CONSOLE_URL}; for another address, give --console-url.")
    url = _url(DEFAULT_CONSOLE_URL if given is None else given, "--console-url")
    if URL(url).path != "/":
        raise InputError("--console-url must have no path: the console cannot be served under one")
    # The URL is written into templates, where these characters are special.
    return re.sub(r"[${}]", lambda found: f"%{ord(found[0]):02X}", url)


def _secret(variable: str | None, flag: str) -> str:
    value = os.environ.get(variable or "", "")
    if variable is not None and not value.strip():
        raise InputError(f"{flag} takes the name of a variable that is set, not the secret")
    return value


def _token(variable: str | None) -> str:
    token = (_secret(variable, "--token-env") or os.environ.get(_TOKEN, "")).strip()
    if not token:
        raise InputError(f"set {_TOKEN} to the token of a service account with the Admin role")
    if not (token.isascii() and token.isprintable()):
        raise InputError(f"{variable or _TOKEN} holds characters that no token has")
    return token


def _webhook_url(text: str) -> str:
    from pydantic import ValidationError

    from evalgap.settings.sections import Webhook

    try:
        return Webhook.model_validate({"url": text, "format": "json"}).url.get_secret_value()
    except ValidationError:
        raise InputError("the variable of --webhook-env must hold an http(s) URL") from None


def _addresses(given: list[str]) -> list[str]:
    for address in given:
        if not re.fullmatch(r"[^\s@;,]+@[^\s@;,]+", address):
            raise InputError(f"--email {address!r} is not one address")
    return given
