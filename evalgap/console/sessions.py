"""The cookie of a browser that has signed in.

It is signed with the token that was shown, so it needs no storage, serves every replica, and ends
when that token is taken out of the settings.
"""

import hmac
import time
from typing import NamedTuple
from urllib.parse import quote, unquote

from evalgap.settings.tokens import Scope, Tokens

COOKIE = "evalgap_session"
LIFETIME = 7 * 24 * 3600


class Visitor(NamedTuple):
    scope: Scope
    """`review` or `admin`."""
    name: str = ""
    """As they gave it. Nothing vouches for it."""
    signed_in: bool = False


def new_session(token: str, name: str) -> str:
    claims = f"{int(time.time()) + LIFETIME}:{quote(name, safe='')}"
    return f"{claims}:{_signature(token, claims)}"


def read_session(cookie: str, tokens: Tokens) -> Visitor | None:
    if not cookie.isascii():
        return None
    claims, _, signature = cookie.rpartition(":")
    scopes: tuple[Scope, ...] = ("admin", "review")
    for scope in scopes:
        for token in getattr(tokens, scope):
            if hmac.compare_digest(signature, _signature(token.get_secret_value(), claims)):
                ends, _, name = claims.partition(":")
                return Visitor(scope, unquote(name), True) if time.time() < int(ends) else None
    return None


def _signature(token: str, claims: str) -> str:
    return hmac.new(token.encode(), f"evalgap session {claims}".encode(), "sha256").hexdigest()
