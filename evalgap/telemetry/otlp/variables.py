"""Reads which signals the OTEL_* variables ask for, without importing the SDK.

The SDK reads the other variables itself: headers, TLS and limits.
"""

import os
from typing import Literal, NamedTuple, get_args

from yarl import URL

from evalgap.records import InputError
from evalgap.settings import Settings

Signal = Literal["traces", "metrics", "logs"]

_CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"
_TEXT_IN = {
    "": (False, False),
    "false": (False, False),
    "no_content": (False, False),
    "span_only": (True, False),
    "event_only": (False, True),
    "span_and_event": (True, True),
    "true": (True, True),
}
_DEFAULT_ENDPOINTS = {"http/protobuf": "http://localhost:4318", "grpc": "http://localhost:4317"}


class ExportTarget(NamedTuple):
    protocol: str
    address: str
    """Host and port. The rest of an endpoint may hold a key."""

    def __str__(self) -> str:
        return f"{self.address} ({self.protocol})"


class ExportConfig(NamedTuple):
    targets: dict[Signal, ExportTarget]
    problems: list[str]
    """Messages about bad variables. They quote no value."""
    text_in_spans: bool = False
    text_in_logs: bool = False

    @property
    def has_text(self) -> bool:
        return self.text_in_spans or self.text_in_logs


def read_variables(settings: Settings) -> ExportConfig:
    if _lowered("OTEL_SDK_DISABLED") == "true":
        return ExportConfig({}, [])
    targets: dict[Signal, ExportTarget] = {}
    problems = []
    for signal in get_args(Signal):
        try:
            if target := _target(signal):
                targets[signal] = target
        except InputError as error:
            problems.append(f"{error}, so no {signal} are exported")
    text = _TEXT_IN.get(_lowered(_CAPTURE)) if targets else _TEXT_IN[""]
    if text is None:
        choices = "true, false, span_only, event_only or span_and_event"
        problems.append(f"{_CAPTURE} must be {choices}, so no text is exported")
    elif any(text) and not settings.store_text:
        problems.append(f"{_CAPTURE} is ignored in no-text mode")
    else:
        return ExportConfig(targets, problems, *text)
    return ExportConfig(targets, problems)


def _target(signal: Signal) -> ExportTarget | None:
    """Return where to send a signal, or None. Raises InputError for a bad variable.

    The SDK would default to localhost. Here an endpoint or an exporter must be named.
    """
    exporter_variable = f"OTEL_{signal.upper()}_EXPORTER"
    exporters = {name.strip() for name in _lowered(exporter_variable).split(",")} - {""}
    (endpoint_variable, endpoint), (protocol_variable, protocol) = (
        _option(signal, "ENDPOINT"),
        _option(signal, "PROTOCOL"),
    )
    if "none" in exporters or not (exporters or endpoint):
        return None
    if exporters and "otlp" not in exporters:
        raise InputError(f"{exporter_variable} must be otlp or none")
    protocol = protocol.lower() or "http/protobuf"
    if protocol not in _DEFAULT_ENDPOINTS:
        raise InputError(f"{protocol_variable} must be http/protobuf or grpc")
    endpoint = endpoint or _DEFAULT_ENDPOINTS[protocol]
    if protocol == "grpc" and "://" not in endpoint:
        endpoint = f"https://{endpoint}"
    try:
        url = URL(endpoint)
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise InputError(f"{endpoint_variable} must be a URL that starts with http:// or https://")
    return ExportTarget(protocol, url.host_port_subcomponent or "")


def _option(signal: Signal, name: str) -> tuple[str, str]:
    """Return the name and value of the variable that sets an option for a signal."""
    own, shared = f"OTEL_EXPORTER_OTLP_{signal.upper()}_{name}", f"OTEL_EXPORTER_OTLP_{name}"
    variable = own if _lowered(own) else shared
    return variable, os.environ.get(variable, "").strip()


def _lowered(variable: str) -> str:
    return os.environ.get(variable, "").strip().lower()
