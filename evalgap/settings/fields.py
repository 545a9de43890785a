"""The types of settings' values, and the short spellings that flags and variables may use."""

import json
import re
import ssl
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ByteSize, ConfigDict, Field
from pydantic_settings import NoDecode
from yarl import URL

from evalgap.records import InputError

DEFAULT = "default"
_NAMED = re.compile(r"([\w.-]+)=(.*)", re.DOTALL)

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
Fraction = Annotated[float, Field(ge=0, le=1)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Port = Annotated[int, Field(ge=0, le=65535)]
Size = Annotated[ByteSize, Field(gt=0)]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$")]


def as_list(value: Any) -> Any:
    """Read `a,b`, `["a", "b"]` or a lone item as a list."""
    value = _from_json(value)
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return [value] if isinstance(value, dict) else value


def as_named(value: Any) -> Any:
    """Read `x`, `a=x,b=y` or a list of those as a mapping. A bare item is named `default`."""
    value = _from_json(value)
    if isinstance(value, dict):
        return {DEFAULT: value} if isinstance(value.get("url"), str) else value
    items = as_list(value)
    named: dict[str, Any] = {}
    for item in items if isinstance(items, list | tuple) else [items]:
        match = _NAMED.fullmatch(item) if isinstance(item, str) else None
        name, item = match.groups() if match else (DEFAULT, item)
        if name in named:
            raise ValueError(
                "give each a name, as in NAME=VALUE" if name == DEFAULT else f"{name} is set twice"
            )
        named[name] = item
    return named


def as_upstream(value: Any) -> Any:
    return {"url": value} if isinstance(value, str) else value


def as_judge(value: Any) -> Any:
    """Read `MODEL` or `MODEL@URL`. Some models have an @ of their own, so the scheme decides."""
    if not isinstance(value, str):
        return value
    model, *url = re.split(r"@(?=https?://)", value, maxsplit=1)
    return {"model": model, "url": url[0] if url else None}


def _from_json(value: Any) -> Any:
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        return json.loads(value)
    return value


def trusting(ca_file: Path | None) -> ssl.SSLContext:
    """Return a TLS context that trusts the system's roots and those in the file."""
    context = ssl.create_default_context()
    context.set_alpn_protocols(["http/1.1"])
    try:
        if ca_file:
            context.load_verify_locations(ca_file)
    except ssl.SSLError:
        raise InputError(f"the CA file {ca_file} holds no certificate in PEM format") from None
    except OSError as error:
        raise InputError(f"the CA file {ca_file} cannot be read: {error.strerror}") from None
    return context


def _http_url(text: str) -> str:
    # The messages leave the URL out, since a wrong one is often wrong for holding a key.
    url = URL(text.strip())
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("must be a URL that starts with http:// or https://")
    if url.user or url.password or url.query_string or url.fragment:
        raise ValueError("must have no credentials, query or fragment; clients send their own")
    return str(url).rstrip("/")


def _model_url(text: str) -> str:
    """Check a URL that evalgap calls itself, which may have Azure's `api-version`."""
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
Packs = Annotated[list[Location], NoDecode, BeforeValidator(as_list)]
KeyHeaders = Annotated[
    list[Annotated[str, AfterValidator(_key_header)]], NoDecode, BeforeValidator(as_list)
]


class Section(BaseModel):
    """A nested group of settings. It is frozen, and refuses unknown names."""

    model_config = ConfigDict(extra="forbid", frozen=True)
