"""Access tokens and their scopes. If no token is set, anyone who can reach a port has access."""

import hashlib
import hmac
import re
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    SecretStr,
    SerializationInfo,
)
from pydantic_settings import NoDecode

from evalgap.settings.fields import as_list

Scope = Literal["metrics", "ingest", "review", "admin"]

REVEAL = {"reveal": True}
"""The serialisation context that keeps secrets. Other dumps mask them, and cannot be loaded."""

# A bearer token's alphabet (RFC 6750), which no header, list or JSON string has to escape.
_TOKEN = re.compile(r"[\w.~+/=-]{16,}", re.ASCII)


def _well_formed(token: SecretStr) -> SecretStr:
    if not _TOKEN.fullmatch(token.get_secret_value()):
        raise ValueError(
            "must be 16 or more letters, digits or -_.~+/=; `openssl rand -hex 24` makes one"
        )
    return token


def _dump(token: SecretStr, info: SerializationInfo) -> str:
    return token.get_secret_value() if info.context == REVEAL else str(token)


Secret = Annotated[SecretStr, PlainSerializer(_dump)]
Token = Annotated[Secret, AfterValidator(_well_formed)]
Rotating = Annotated[list[Token], NoDecode, BeforeValidator(as_list)]
"""Any token in the list is accepted, so that clients can move to a new one without a break."""


class Tokens(BaseModel):
    """Each field is a scope. `admin` includes the others."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    metrics: Rotating = []
    ingest: Rotating = []
    review: Rotating = []
    admin: Rotating = []

    @property
    def secrets(self) -> list[bytes]:
        """The tokens of all scopes. Once any is set, a scope that has none is closed."""
        return [token.get_secret_value().encode() for _, tokens in self for token in tokens]

    def grant(self, scope: Scope, shown: str) -> bool:
        """Whether the token has the scope. Digests are compared, so timing leaks no length."""
        digest, tokens = _digest(shown), [*getattr(self, scope), *self.admin]
        return any(hmac.compare_digest(digest, _digest(each.get_secret_value())) for each in tokens)


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="backslashreplace")).digest()
