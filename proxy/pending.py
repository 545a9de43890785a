"""Turns the bytes that the event loop copied into a `Capture`, without the request's credentials.

This runs on the writer's thread, so that no request waits for it.
"""

import re
import secrets
import uuid
from collections.abc import Iterator, Mapping
from urllib.parse import unquote, unquote_to_bytes

from msgspec import Struct, field

from evalgap.proxy.framing import Headers
from evalgap.proxy.routing import RequestRoute
from evalgap.records import Capture, Ending, Unreadable
from evalgap.records.capture import MAX_NAME_CHARS, prompt_was_filtered, secret_digest
from evalgap.settings import CREDENTIAL_HEADERS, Settings

_QUERY_KEY = re.compile(r"(.*[-_])?(key|apikey|token|secret)", re.IGNORECASE)
_SECRET_COOKIE = re.compile(rb"sess|token|auth|key|secret|sid|jwt", re.IGNORECASE)
_LETTER = re.compile(rb"[A-Za-z]")
_DIGIT = re.compile(rb"[0-9]")
# Each one costs a pass over both bodies.
_MAX_CREDENTIALS = 64

_TRACEPARENT = re.compile(
    r"(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}"
)


class PendingCapture(Struct):
    """A copied exchange that still holds the request's credentials, so it stays in memory."""

    route: RequestRoute
    headers: Headers
    probability: float
    time: float
    in_run: bool = False
    """The request names an eval run, and has the token to do so."""
    request: list[bytes] = field(default_factory=list)
    response: list[bytes] = field(default_factory=list)
    status: int = 0
    content_type: str = ""
    response_encoding: str = ""
    ending: Ending = "client_left"
    """The default, since it is the only ending that no event reports."""
    duration: float = 0.0
    reserved: int = 0
    """The bytes of `limits.capture_memory` that it holds."""

    @property
    def accepted(self) -> bool:
        """Whether the upstream has sent a 2xx status."""
        return 200 <= self.status < 300

    def finish(self, settings: Settings) -> Capture:
        """Return the record to spool, with credentials overwritten. Raises Unreadable."""
        route = self.route
        assert route.api is not None
        headers: dict[str, list[bytes]] = {}
        for name, value in self.headers:
            if value:
                headers.setdefault(name.lower().decode("latin-1"), []).append(value)
        request, capture_id = b"".join(self.request), uuid7(self.time)
        response = b"".join(self.response)
        # A compressed 400 is left for the worker to read, which stores none of it.
        if not (
            self.accepted or self.response_encoding or prompt_was_filtered(self.status, response)
        ):
            response = b""
        credentials = find_credentials(headers, route.target, request)

        def text(value: bytes) -> str:
            # Escaped rather than replaced, so that different keys stay different.
            return overwrite(value, credentials).decode(errors="backslashreplace")

        def first(name: str) -> str:
            return text(headers[name][0]) if name in headers else ""

        def identity(names: list[str]) -> str:
            """Return the first of these headers, or its digest if it holds a credential."""
            value = next((headers[name][0] for name in names if name in headers), b"")
            return (
                secret_digest("", value) if overwrite(value, credentials) != value else text(value)
            )

        def run_header(name: str) -> str:
            """Return a run's header. An overlong name stays too long, or it could match another."""
            return first(name).strip()[: MAX_NAME_CHARS + 1] if self.in_run else ""

        run = run_header("x-evalgap-run")
        if self.in_run and not run:
            raise Unreadable("bad_run_name")

        traceparent = first("traceparent")
        return Capture(
            id=capture_id,
            time=self.time,
            api=route.api,
            upstream=route.origin.name,
            qualifier=settings.qualifier(route.origin.name),
            deployment=route.deployment or first("x-evalgap-deployment")[:MAX_NAME_CHARS],
            path_model=text(_raw(route.path_model))[:MAX_NAME_CHARS],
            user=identity(settings.user_headers),
            conversation=identity(settings.conversation_headers),
            traceparent=traceparent if _TRACEPARENT.fullmatch(traceparent) else "",
            probability=self.probability,
            request=overwrite(request, credentials),
            request_encoding=text(b", ".join(headers.get("content-encoding", ()))),
            status=self.status,
            content_type=text(_raw(self.content_type)),
            response=overwrite(response, credentials),
            response_encoding=text(_raw(self.response_encoding)),
            secrets=tuple(secret_digest(capture_id, each) for each in credentials),
            ending=self.ending,
            duration=self.duration,
            run=run,
            rule=run_header("x-evalgap-rule"),
            cluster=identity(["x-evalgap-cluster"]) if self.in_run else "",
        )


def uuid7(time: float) -> str:
    """Return an id that sorts by time, to 1/4096 ms (RFC 9562, section 6.2, method 3)."""
    milliseconds, fraction = divmod(int(time * 1000 * 4096), 4096)
    bits = milliseconds << 80 | 7 << 76 | fraction << 64 | 0b10 << 62 | secrets.randbits(62)
    return str(uuid.UUID(int=bits))


def find_credentials(headers: Mapping[str, list[bytes]], target: str, body: bytes) -> list[bytes]:
    """Return the keys in a request's headers and query, longest first, as one may hold another."""
    found = set()
    for value in _candidates(headers, target):
        if _looks_real(value) and not _names_the_model(value, body):
            # Some JSON encoders escape slashes.
            found |= {value, value.replace(b"/", b"\\/")}
        if len(found) > _MAX_CREDENTIALS:
            raise Unreadable("too_many_credentials")
    return sorted(found, key=len, reverse=True)


def overwrite(data: bytes, credentials: list[bytes]) -> bytes:
    for credential in credentials:
        data = data.replace(credential, b"*" * len(credential))
    return data


def _candidates(headers: Mapping[str, list[bytes]], target: str) -> Iterator[bytes]:
    for name in CREDENTIAL_HEADERS:
        for value in headers.get(name, ()):
            if name == "cookie":
                for cookie, _, content in (pair.partition(b"=") for pair in value.split(b";")):
                    if _SECRET_COOKIE.search(cookie):
                        yield content.strip(b' "')
            else:
                # Without a scheme such as Bearer.
                yield from value.split(maxsplit=1)[-1:]
    for pair in target.partition("?")[2].split("&"):
        name, _, text = pair.partition("=")
        if _QUERY_KEY.fullmatch(unquote(name)):
            yield (value := text.encode(errors="surrogateescape"))
            yield unquote_to_bytes(value)


def _looks_real(value: bytes) -> bool:
    """Whether a value looks like a real key.

    Local servers are sent dummy keys such as `anything`, and that word must survive in a prompt.
    """
    mixed = _LETTER.search(value) and _DIGIT.search(value)
    return len(value) >= (8 if mixed else 16)


def _names_the_model(value: bytes, body: bytes) -> bool:
    """Whether a value is the model's name, such as `llama3.1`: another common dummy key."""
    return len(value) < 20 and any(b'"model":%b"%b"' % (gap, value) in body for gap in (b"", b" "))


def _raw(text: str) -> bytes:
    """Return the bytes that aiohttp decoded this text from."""
    return text.encode(errors="surrogateescape")
