"""Checks the configuration: settings that load but are probably wrong, rule packs and upstreams.

Each upstream is requested at the path that the proxy would use. No key or prompt is sent.
"""

import asyncio
import os
import socket
import ssl
from collections.abc import Iterator

import aiohttp
from msgspec.structs import replace
from yarl import URL

from evalgap.console.auth import is_loopback, why_closed
from evalgap.doctor.check import Check, Setup
from evalgap.judges.rules import load_rules
from evalgap.proxy.routing import Origin, Router
from evalgap.records.formatting import plural
from evalgap.settings import Settings
from evalgap.settings.load import unknown_variables
from evalgap.telemetry.otlp.variables import read_variables

_TIMEOUT_SECONDS = 10
# Not every server lists its models. The POSTs have an empty body, so they cost nothing.
_TEST_REQUESTS = (("GET", "/v1/models"), ("POST", "/v1/chat/completions"), ("POST", "/v1/messages"))
_ENDPOINTS = ("/completions", "/responses", "/messages")
_BASE_URL = "Give the base URL that your SDK uses, as in https://api.openai.com/v1."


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
        yield Check("warning", f"{problem}.", "See docs/operations.md.")
    if wanted.targets:
        places = ", ".join(f"{signal} to {target}" for signal, target in wanted.targets.items())
        text = "with redacted text" if wanted.has_text else "with no text"
        yield Check("ok", f"OTLP would send {places}, {text}. The collector was not called.")


def check_variables() -> Iterator[Check]:
    if unknown := unknown_variables():
        detail = f"Unknown environment variable: {', '.join(unknown)}."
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


def check_upstreams(setup: Setup) -> Iterator[Check]:
    settings = setup.settings
    if not settings.upstream:
        fix = "Give --upstream URL, unless `serve` runs with --no-proxy."
        yield Check("skipped", "There is no upstream.", fix)
        return

    async def check_all() -> list[Check]:
        origins = Router(settings).origins
        return await asyncio.gather(
            *(
                _check_upstream(origins[name], URL(each.url))
                for name, each in settings.upstream.items()
            )
        )

    for name, check in zip(settings.upstream, asyncio.run(check_all()), strict=True):
        yield replace(check, subject=name)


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


async def _check_upstream(origin: Origin, url: URL) -> Check:
    if url.path.endswith(_ENDPOINTS):
        return Check(
            "failed",
            f"{url} is one endpoint, not a base URL; clients add their own path.",
            _BASE_URL,
        )
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS), aiohttp.ClientSession() as session:
            for method, path in _TEST_REQUESTS:
                async with session.request(
                    method,
                    URL(f"{url.origin()}{origin.join(path)}", encoded=True),
                    json={} if method == "POST" else None,
                    ssl=origin.tls or True,
                    allow_redirects=False,
                ) as response:
                    if response.status not in (404, 405):
                        return _check_response(url, response)
    except (aiohttp.ClientError, OSError) as error:
        problem, fix = _explain_connection_error(error)
        return Check("failed", f"{url} {problem}.", fix)
    if ".azure." in origin.host or "/openai" in origin.base:
        detail = f"{url} answers, but Azure's paths cannot be tried without a deployment's name."
        return Check("warning", detail, "Send one request through `evalgap serve`.")
    return Check("failed", f"{url} answers, but has no model API under that path.", _BASE_URL)


def _check_response(url: URL, response: aiohttp.ClientResponse) -> Check:
    status = response.status
    result = f"{response.method} {response.url} answers {status}"
    if status >= 500:
        return Check(
            "failed", f"{result}.", "Read the upstream's log, or wait until it has started."
        )
    if 300 <= status < 400:
        fix = "Give the URL that it redirects to, or clients that follow it will bypass the proxy."
        return Check("failed", f"{result}, a redirect.", fix)
    if status not in (401, 403) and response.content_type == "text/html":
        return Check("warning", f"{result} with a web page, not an API.", _BASE_URL)
    wants_key = ", as it should with no key" * (status in (401, 403))
    trusted = " Its certificate is trusted." * (url.scheme == "https")
    return Check("ok", f"{result}{wants_key}.{trusted}")


def _explain_connection_error(error: Exception) -> tuple[str, str]:
    """Return the problem, and how to fix it."""
    cause = error.__cause__ or error
    if isinstance(error, TimeoutError):
        return (
            f"gave no answer in {_TIMEOUT_SECONDS} seconds",
            "Check the address, and any firewall.",
        )
    if isinstance(cause, ssl.SSLCertVerificationError):
        problem = f"has a certificate that is not trusted: {cause.verify_message.rstrip('.')}"
        return problem, "Check the host's name, or give the issuer's certificate with --ca-file."
    if isinstance(cause, ssl.SSLError):
        return f"fails the TLS handshake ({cause.reason})", "If it has no TLS, write http://."
    if isinstance(cause, socket.gaierror):
        return "names a host that is not found", "Check its spelling, and this machine's DNS."
    if isinstance(error, aiohttp.ClientConnectorError):
        why = os.strerror(error.errno) if error.errno else "no address answers"
        return f"cannot be reached: {why}", "Start the upstream, or correct its host and port."
    return "does not answer in HTTP", "Check the port, and whether it needs https://."
