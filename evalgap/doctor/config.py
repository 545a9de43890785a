"""The settings that load, and yet would not do what their author meant."""

from collections.abc import Iterator

from yarl import URL

from evalgap.console.access import is_loopback
from evalgap.console.door import why_closed
from evalgap.doctor.check import Check, Setup
from evalgap.judges.rules import load_rules
from evalgap.records.wording import plural
from evalgap.settings import Settings
from evalgap.settings.load import unknown_variables
from evalgap.telemetry.otlp.variables import read_variables


def check_config(setup: Setup) -> Iterator[Check]:
    settings = setup.settings
    yield Check("ok", f"The settings load. Data is kept in {settings.data_dir}.")
    yield from check_variables()
    yield from _check_admin_port(settings)
    if never := [name for name in settings.upstream if settings.fixed_sample_rate(name) == 0]:
        detail = f"Nothing is sampled from the upstream {', '.join(never)}."
        yield Check("warning", detail, "Raise sample_rate above 0.")
    wanted = read_variables(settings)
    for problem in wanted.problems:
        yield Check("warning", f"{problem}.", "See docs/telemetry.md.")
    if wanted.targets:
        places = ", ".join(f"{signal} to {target}" for signal, target in wanted.targets.items())
        text = "with redacted text" if wanted.has_text else "with no text"
        yield Check("ok", f"OTLP would send {places}, {text}. The collector was not called.")


def check_variables() -> Iterator[Check]:
    if unknown := unknown_variables():
        detail = f"No setting is named by {', '.join(unknown)}."
        yield Check("warning", detail, "Correct or unset it; docs/configuration.md has the names.")


def check_rules(setup: Setup) -> Iterator[Check]:
    settings = setup.settings
    own = {name: each.rules for name, each in settings.deployments.items() if each.rules}
    for name, packs in ({"": settings.rules} | own).items():
        rules = load_rules(packs)
        found = f"{plural(len(rules), 'rule')}, from {'your' if packs else 'the built-in'} packs."
        off = sum(rule.kind == "policy" for rule in rules) * (not settings.judge)
        if off and packs:
            detail = f"{found} The policies among them ({off}) are off, as they need an LLM judge."
            yield Check("warning", detail, "Add --judge MODEL.", name)
        else:
            yield Check("ok", found, subject=name)


def _check_admin_port(settings: Settings) -> Iterator[Check]:
    local = is_loopback(settings.admin_host)
    if cause := why_closed(settings):
        yield Check(
            "warning" if local else "failed",
            f"The console on {settings.admin_host} is closed: {cause}.",
            "`openssl rand -hex 24` makes a token.",
        )
    if settings.console_url:
        host = URL(settings.console_url).host or ""
        if not settings.tokens.secrets and not is_loopback(host):
            detail = (
                f"console_url names {host}, but with no token the console serves only localhost."
            )
            yield Check("warning", detail, "Set tokens.review or tokens.admin.")
    elif settings.webhook or not local:
        yield Check(
            "warning",
            "console_url is not set, so an alert's links may open only on this machine.",
            "Set it to where on-call reaches the admin port.",
        )
