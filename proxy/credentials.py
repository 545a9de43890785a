"""Keeps a request's own keys out of its copy, wherever in the exchange they turn up."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote, unquote_to_bytes

from evalgap.records import Unreadable
from evalgap.settings import CREDENTIAL_HEADERS

_QUERY_KEY = re.compile(r"(.*[-_])?(key|apikey|token|secret)", re.IGNORECASE)
_SECRET_COOKIE = re.compile(rb"sess|token|auth|key|secret|sid|jwt", re.IGNORECASE)
_LETTER = re.compile(rb"[A-Za-z]")
_DIGIT = re.compile(rb"[0-9]")
# Each one costs a pass over both bodies.
_MAX_CREDENTIALS = 64


def find_credentials(headers: Mapping[str, list[bytes]], target: str, body: bytes) -> list[bytes]:
    """The keys in a request's headers and query. Longest first, since one may hold another."""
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
    """Local servers are sent keys such as `anything`, and that word must survive in a prompt."""
    mixed = _LETTER.search(value) and _DIGIT.search(value)
    return len(value) >= (8 if mixed else 16)


def _names_the_model(value: bytes, body: bytes) -> bool:
    """Another dummy key is the model's own name, such as `llama3.1`."""
    return len(value) < 20 and any(b'"model":%b"%b"' % (gap, value) in body for gap in (b"", b" "))
