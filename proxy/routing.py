"""Chooses a request's upstream and path, and recognises the APIs that can be captured."""

import re
import ssl
from functools import cache
from urllib.parse import unquote

from msgspec import Struct
from yarl import URL

from evalgap.proxy.errors import RelayError
from evalgap.records import Api, InputError
from evalgap.settings import Settings
from evalgap.settings.fields import DEFAULT, trusting

_SCHEME_AND_HOST = re.compile(r"\A[A-Za-z][A-Za-z0-9+.-]*://[^/?#]*")
_VERSION = re.compile(r"/v\d[a-z0-9]*(/|$)")
_RESOURCE = re.compile(
    r"/(assistants|audio|batches|chat|completions|containers|conversations|embeddings|evals|files"
    r"|fine_tuning|images|messages|models|moderations|realtime|responses|threads|uploads"
    r"|vector_stores|videos)(/|$)"
)
_AZURE_REQUEST = re.compile(r"/openai/(deployments/|(?!openai/)[^?]*\?(.*&)?api-version=)")
_AZURE_MODEL = re.compile(r"/openai/deployments/([^/]+)/")


class Origin:
    """An upstream's address, TLS context and base path."""

    def __init__(self, name: str, url: URL, tls: ssl.SSLContext | None, timeout: float | None):
        self.name = name
        self.host = url.raw_host or ""
        self.port = url.port
        self.host_header = (url.host_port_subcomponent or "").encode()
        self.tls = tls
        self.timeout = timeout
        path = url.raw_path.rstrip("/")
        self.base = path.removesuffix("/v1")
        self._adds_v1 = self.base != path
        self._drops_v1 = not self._adds_v1 and bool(_VERSION.search(path))

    def join(self, path: str) -> str:
        """Return the upstream's path for a client's path, adding or dropping `/v1` as needed."""
        if self._adds_v1 and _RESOURCE.match(path):
            path = "/v1" + path
        elif self._drops_v1 and _is_under("/v1", path):
            path = path.removeprefix("/v1")
        return self.base + path or "/"


class RequestRoute(Struct, frozen=True):
    origin: Origin
    target: str
    """The path and query that the upstream is asked for."""
    deployment: str = ""
    api: Api | None = None
    """Set where the exchange can be captured."""

    @property
    def path_model(self) -> str:
        match = _AZURE_MODEL.search(self.target.partition("?")[0])
        return unquote(match[1]) if match else ""


class _Mount(Struct, frozen=True):
    """A path prefix that selects an upstream or a deployment."""

    prefix: str
    owner: str
    origin: Origin | None
    deployment: str = ""
    yields_to_azure: bool = False


class Router:
    def __init__(self, settings: Settings) -> None:
        if not settings.upstream:
            raise InputError("there is no upstream to relay to; give one with --upstream URL")
        self.origins = _origins(settings)
        lone = next(iter(self.origins.values())) if len(self.origins) == 1 else None
        self._fallback = self.origins.get(DEFAULT, lone)

        mounts = []
        for name, upstream in settings.upstream.items():
            if upstream.prefix or name != DEFAULT:
                prefix = upstream.prefix or f"/{name}"
                yields = name == "openai" and not upstream.prefix
                mounts.append(_Mount(prefix, f"upstream {name}", self.origins[name], "", yields))
        for name, deployment in settings.deployments.items():
            if deployment.prefix:
                origin = self.origins.get(deployment.upstream or "")
                if not origin and not self._fallback:
                    raise InputError(
                        f"deployment {name} has a prefix but no upstream to go to; set its "
                        f"upstream to one of {', '.join(self.origins)}"
                    )
                mounts.append(_Mount(deployment.prefix, f"deployment {name}", origin, name))

        taken: dict[str, _Mount] = {}
        for new in mounts:
            if (old := taken.setdefault(new.prefix, new)) is not new:
                raise InputError(f"{old.owner} and {new.owner} both have the prefix {new.prefix}")
        self._mounts = sorted(mounts, key=lambda mount: -len(mount.prefix))
        self._upstream_mounts = [mount for mount in self._mounts if not mount.deployment]

    def route(self, method: str, target: str) -> RequestRoute:
        """Route by the path alone: a host in the target is ignored. Raises RelayError."""
        if target == "*" and self._fallback:
            return RequestRoute(self._fallback, target)
        if method == "CONNECT":
            raise RelayError("no_route", "CONNECT is not served; use this address as the base URL")
        if not target.startswith("/"):
            target = "/" + _SCHEME_AND_HOST.sub("", target).removeprefix("/")
        path, mark, query = target.partition("?")
        origin, path, deployment = self._resolve(self._mounts, path, mark + query)
        path = origin.join(path)
        api = _api(unquote(path)) if method == "POST" else None
        return RequestRoute(origin, path + mark + query, deployment, api)

    def _resolve(self, mounts: list[_Mount], path: str, query: str) -> tuple[Origin, str, str]:
        for mount in mounts:
            if not _is_under(mount.prefix, path):
                continue
            rest = path.removeprefix(mount.prefix)
            if not mount.origin:
                origin, rest, _ = self._resolve(self._upstream_mounts, rest, query)
                return origin, rest, mount.deployment
            if mount.yields_to_azure and _AZURE_REQUEST.match(path + query):
                # This /openai is the start of Azure's own path, not the upstream's prefix.
                origin = self._fallback or mount.origin
                return origin, rest if origin.base.endswith("/openai") else path, ""
            return mount.origin, rest, mount.deployment
        if not self._fallback:
            prefixes = ", ".join(sorted(mount.prefix for mount in self._mounts))
            raise RelayError("no_route", f"the path must start with one of {prefixes}")
        return self._fallback, path, ""


def _is_under(prefix: str, path: str) -> bool:
    return path.startswith(prefix) and path[len(prefix) : len(prefix) + 1] in ("", "/")


def _api(path: str) -> Api | None:
    match path.rstrip("/").rsplit("/", 3):
        case [*_, "chat", "completions"]:
            return "chat"
        case [*_, "completions"]:
            return "completions"
        case [*_, "responses"]:
            return "responses"
        case [*_, "threads", _, "messages"]:
            return None
        case [*_, "messages"]:
            return "messages"
    return None


def _origins(settings: Settings) -> dict[str, Origin]:
    context_for = cache(trusting)
    origins = {}
    for name, upstream in settings.upstream.items():
        url, ca_file = URL(upstream.url), upstream.ca_file or settings.ca_file
        secure = url.scheme == "https"
        # A bad file is reported even where it is not used: the URL is probably wrong too.
        tls = context_for(ca_file) if secure or ca_file else None
        timeout = upstream.timeout or settings.timeout
        origins[name] = Origin(name, url, tls if secure else None, timeout)
    return origins
