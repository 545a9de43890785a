"""What went wrong with a server, in words that quote no password, query or row."""

import re
import socket
import ssl
from collections.abc import Iterator

from evalgap.analytics.store.database import Refused
from evalgap.records import Unavailable
from evalgap.settings.cluster import ClickHouseSettings

_NOT_LET_IN = {"AUTHENTICATION_FAILED", "REQUIRED_PASSWORD", "WRONG_PASSWORD", "UNKNOWN_USER"}
_GRANT = re.compile(r"necessary to have (?:the )?grant ([A-Z][A-Z ]*)(?:\(.*?\))? ON ([\w.*`]+\w)")
_PORTS = "the HTTP interface is usually on port 8123, or 8443 with https"


def explain(error: Exception, settings: ClickHouseSettings) -> Unavailable:
    server, user = f"ClickHouse at {settings.url}", settings.username or "default"
    name = getattr(error, "name", None)
    if name in _NOT_LET_IN:
        advice = "check clickhouse.username and clickhouse.password"
        return Refused(name, f"{server} did not let the user {user} in; {advice}")
    if name == "ACCESS_DENIED":
        grant = _GRANT.search(str(error))
        lacking = f"the grant {grant[1]} ON {grant[2]}" if grant else "a grant"
        return Refused(name, f"the ClickHouse user {user} lacks {lacking}")
    if name:
        return Refused(name)
    return Unavailable(f"{server} {_problem(error, settings)}")


def _problem(error: Exception, settings: ClickHouseSettings) -> str:
    if "is for clickhouse-client program" in str(error):
        return f"is the native protocol's port; {_PORTS}"
    if status := re.match(r"HTTP driver received HTTP status (\d+)", str(error)):
        return f"answered with HTTP status {status[1]}, and not as ClickHouse does"
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            return (
                f"has a certificate that is not trusted ({cause.verify_message.rstrip('.')}); "
                "give its authority as clickhouse.ca_file, and its name in clickhouse.url"
            )
        if isinstance(cause, ssl.SSLError) and not isinstance(cause, ssl.SSLEOFError):
            if re.search("CERTIFICATE|UNKNOWN_CA", str(cause)):
                return "wants a client certificate that it trusts; check clickhouse.cert_file"
            return f"did not complete TLS; {_PORTS}"
        if isinstance(cause, TimeoutError):
            return "gave no answer in time; see clickhouse.timeout"
        # A server that refuses a client may hang up before its reason is read.
        if isinstance(cause, ConnectionResetError | BrokenPipeError | ssl.SSLEOFError):
            secure = (settings.url or "").startswith("https:")
            return "closed the connection; it may be restarting, or want " + (
                "a client certificate" if secure else "https"
            )
        if isinstance(cause, socket.gaierror):
            return "cannot be reached: its name is not known"
        if isinstance(cause, OSError) and cause.strerror:
            return f"cannot be reached: {cause.strerror}"
    return f"did not answer as ClickHouse does; {_PORTS}"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        wrapped = (each for each in error.args if isinstance(each, BaseException))
        error = error.__cause__ or next(wrapped, None) or error.__context__
