"""The kinds of value that a setting can have."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ByteSize, ConfigDict, Field
from pydantic_settings import NoDecode
from yarl import URL

from evalgap.settings.shorthand import as_list

CREDENTIAL_HEADERS = frozenset(
    {
        "authorization",
        "proxy-authorization",
        "api-key",
        "x-api-key",
        "x-goog-api-key",
        "cookie",
        "ocp-apim-subscription-key",
        "x-amz-security-token",
        "x-evalgap-token",
    }
)


def _http_url(text: str) -> str:
    # The messages leave the URL out, since a wrong one is often wrong for holding a key.
    url = URL(text.strip())
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("must be a URL that starts with http:// or https://")
    if url.user or url.password or url.query_string or url.fragment:
        raise ValueError("must have no credentials, query or fragment; clients send their own")
    return str(url).rstrip("/")


def _model_url(text: str) -> str:
    """A URL that evalgap calls itself, which may have Azure's `api-version`."""
    url = URL(text.strip())
    if version := url.query.get("api-version"):
        base = _http_url(str(url.without_query_params("api-version")))
        return str(URL(base).with_query({"api-version": version}))
    return _http_url(text)


def _origin(url: str) -> str:
    if URL(url).path != "/":
        raise ValueError("must have no path, as the console cannot be served under one")
    return url


def _prefix(text: str) -> str:
    if not re.fullmatch(r"(/[\w.~-]+)+", prefix := "/" + text.strip("/"), re.ASCII):
        raise ValueError("must be a path such as /support")
    return prefix


def _key_header(name: str) -> str:
    if name.lower() in CREDENTIAL_HEADERS:
        raise ValueError(f"{name} carries a credential, and credentials are never stored")
    return name.lower()


def _absolute(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise ValueError(f"{path.parts[0]} is no user's home") from None


Url = Annotated[str, AfterValidator(_http_url)]
ModelUrl = Annotated[str, AfterValidator(_model_url)]
Origin = Annotated[Url, AfterValidator(_origin)]
Prefix = Annotated[str, AfterValidator(_prefix)]
Location = Annotated[Path, AfterValidator(_absolute)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Port = Annotated[int, Field(ge=0, le=65535)]
Size = Annotated[ByteSize, Field(gt=0)]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$")]
Packs = Annotated[list[Location], NoDecode, BeforeValidator(as_list)]
KeyHeaders = Annotated[
    list[Annotated[str, AfterValidator(_key_header)]], NoDecode, BeforeValidator(as_list)
]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
