"""A client of Grafana's HTTP API, with errors that name the fix, and the steps of a push."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

from yarl import URL

from evalgap.records import InputError, Unavailable

try:
    import niquests
    from grafana_client import GrafanaApi
    from grafana_client.client import GrafanaClient, GrafanaException, GrafanaTimeoutError
except ImportError as error:
    raise InputError(
        "`grafana push` needs the grafana extra: pip install 'evalgap[grafana]'. "
        "`evalgap grafana export` works without it"
    ) from error


_TIMEOUT_SECONDS = 30
_MIN_MAJOR_VERSION = 11
_MAX_MESSAGE_CHARS = 300
Action = Literal["create", "update", "resend", "delete", "keep"]
"""`resend` is for anything with a secret: Grafana never shows one, so it cannot be compared."""


class Grafana:
    def __init__(self, url: str, token: str, secrets: Sequence[str], ca_file: Path | None) -> None:
        """`secrets` are kept out of errors, in which Grafana may quote what it was sent."""
        self._url = url
        self._secrets = [token, *secrets]
        parts = URL(url)
        self.api = GrafanaApi(
            token,
            protocol=parts.scheme,
            host=parts.host_subcomponent,
            port=parts.explicit_port,
            url_path_prefix=f"{parts.raw_path.strip('/')}/".lstrip("/"),
            verify=str(ca_file) if ca_file else True,
            timeout=_TIMEOUT_SECONDS,
        )
        # By default it would also call the certificate's issuer, and follow a redirect, which
        # turns a write into a read that succeeds.
        self.api.client.s = niquests.Session(revocation_configuration=None)
        self.api.client.s.max_redirects = 0
        # grafana-client has no calls under /apis, so its client is used as it is.
        self.apis = GrafanaClient(token, verify=self.api.client.verify, timeout=_TIMEOUT_SECONDS)
        self.apis.s, self.apis.url = self.api.client.s, f"{self.api.client.url}s"
        self.major, self.namespace = 0, "default"

    def check_version(self) -> None:
        """Check that Grafana is supported, and record its version and the token's namespace."""
        with self.asked_to("give its version"):
            settings = self.find(lambda: self.api.client.GET("/frontend/settings"))
        if not isinstance(settings, dict) or "buildInfo" not in settings:
            raise InputError(f"{self._url} is not Grafana; give the address of its home page")
        major = str(settings["buildInfo"].get("version")).partition(".")[0]
        self.major = int(major) if major.isdecimal() else 0
        self.namespace = settings.get("namespace") or self.namespace
        if 0 < self.major < _MIN_MAJOR_VERSION:
            raise InputError(
                f"the alert rules need Grafana {_MIN_MAJOR_VERSION} or newer, not {major}"
            )

    def find(self, read: Callable[[], Any], absent: Sequence[int] = (404,)) -> Any:
        """Return `read()`, or None if Grafana answers with one of the `absent` statuses."""
        try:
            return read()
        except GrafanaException as error:
            if error.status_code in absent:
                return None
            raise

    @contextmanager
    def asked_to(self, do: str) -> Iterator[None]:
        """Translate the client's exceptions to evalgap's. `do` names the action for the message."""
        try:
            yield
        except GrafanaTimeoutError:
            raise Unavailable(f"{self._url} did not answer in {_TIMEOUT_SECONDS} s") from None
        except GrafanaException as error:
            raise self._refusal(do, error.status_code, error.response) from None
        except niquests.TooManyRedirects:
            raise InputError(f"{self._url} redirects; give the address of Grafana itself") from None
        except niquests.exceptions.SSLError:
            raise Unavailable(f"TLS failed with {self._url}; try --ca-file") from None
        except niquests.JSONDecodeError:
            raise InputError(f"{self._url} is not Grafana: it does not answer in JSON") from None
        except OSError:
            raise Unavailable(f"cannot reach Grafana at {self._url}") from None

    def _refusal(self, do: str, status: int, response: object) -> Exception:
        if status == 401:
            return InputError("Grafana refused the token (401); give a service account's")
        if status == 403:
            return InputError(
                f"Grafana would not {do} (403); give the service account the Admin role"
            )
        message = str(response.get("message", "")) if isinstance(response, dict) else ""
        for secret in self._secrets:
            message = message.replace(secret, "[secret]")
        return Unavailable(
            f"Grafana would not {do} ({status}) {message[:_MAX_MESSAGE_CHARS]}".strip()
        )


class Step(NamedTuple):
    """One step of `grafana push`. It has no `write` if nothing needs to change."""

    action: Action
    what: str
    write: Callable[[], object] | None = None


def change(what: str, write: Callable[[], object], same: bool, *, secret: bool = False) -> Step:
    """Return the step for something that Grafana already has."""
    if not same:
        return Step("update", what, write)
    return Step("resend", what, write) if secret else Step("keep", what)


def covers(existing: Any, wanted: Any) -> bool:
    """Return whether they are equal, ignoring fields that Grafana adds and zeros that it omits."""
    if isinstance(wanted, dict) and isinstance(existing, dict):
        return all(covers(existing.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list) and isinstance(existing, list):
        return len(existing) == len(wanted) and all(map(covers, existing, wanted))
    return bool(existing == wanted or (existing is None and not wanted))
