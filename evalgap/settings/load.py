"""Loads the settings. Flags win over `EVALGAP_*` variables, which win over the config file."""

import difflib
import os
import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import EnvSettingsSource, SettingsError

from evalgap.records import InputError
from evalgap.settings.documents import read_yaml
from evalgap.settings.fields import DEFAULT
from evalgap.settings.model import Settings
from evalgap.settings.sections import CalledUpstream, Upstream

_PATHS = re.compile(
    r"data_dir|(upstream(\..+)?\.)?ca_file|(deployments\..+\.)?rules"
    r"|(kafka|clickhouse)\.(ca|cert|key)_file|judge\.folder"
)
_API_PATH = re.compile(
    r"/openai/deployments/.*|/(chat/completions|responses|messages)(\?.*)?$|\?.*"
)
_MODELS = ("gate.model", "gate.multilingual_model")
# A higher source replaces these whole. Merged, they would relay to an upstream left in a file.
_NOT_MERGED = ("upstream", "sample_rate")


def load_settings(config: Path | None = None, **flags: Any) -> Settings:
    """Read the settings from `flags`, the `EVALGAP_*` variables and the config file.

    A flag that is None or empty counts as not given. Raises InputError for a wrong setting.
    """
    given = {name: value for name, value in flags.items() if value not in (None, [], ())}
    try:
        return Settings(**_merge(_merge(_from_file(config), EnvSettingsSource(Settings)()), given))
    except SettingsError as error:
        raise InputError(f"EVALGAP_* variables: {error}; it must be JSON") from None
    except ValidationError as error:
        raise InputError("\n".join(map(_explain, error.errors()))) from None


def unknown_variables() -> list[str]:
    """Return the `EVALGAP_*` variables that name no setting.

    They are not an error, since Kubernetes sets such names for a service that is called evalgap.
    """
    known = {*Settings.model_fields, "config"}
    return sorted(
        name
        for name in os.environ
        if name.startswith("EVALGAP_")
        and not name.startswith("EVALGAP_TEST_")
        and name.removeprefix("EVALGAP_").partition("__")[0].lower() not in known
    )


def choose_upstream(settings: Settings, choice: str | None) -> tuple[str, Upstream]:
    """Return the upstream that a command should call: by name or URL, or else the default."""
    configured = settings.upstream
    if choice is None:
        choice = next(iter(configured)) if len(configured) == 1 else DEFAULT
        if choice not in configured:
            other = f"one of {', '.join(configured)}" if configured else "set it in evalgap.yaml"
            raise InputError(f"give --upstream a URL, or {other}")
    if choice in configured:
        name, upstream = choice, configured[choice]
    else:
        try:
            name, upstream = DEFAULT, CalledUpstream(url=choice)
        except ValidationError as error:
            raise InputError(f"--upstream {_problem(error.errors()[0])}") from None
        for known_name, known in configured.items():
            if _server(known.url) == _server(upstream.url):
                # A URL that names an API's path keeps it.
                url = upstream.url if _API_PATH.search(upstream.url) else known.url
                name, upstream = known_name, known.model_copy(update={"url": url})
                break
    return name, CalledUpstream(
        url=upstream.url,
        ca_file=upstream.ca_file or settings.ca_file,
        timeout=upstream.timeout or settings.timeout,
    )


def _server(url: str) -> str:
    return _API_PATH.sub("", url).removesuffix("/v1")


def _from_file(config: Path | None) -> dict[str, Any]:
    named = config or os.environ.get("EVALGAP_CONFIG")
    path = Path(named or "evalgap.yaml")
    if not named and not path.exists():
        return {}
    document = read_yaml(path) or {}
    if not isinstance(document, dict):
        raise InputError(f"{path}: must hold settings, one `name: value` a line")
    anchored = _anchor(document, path.absolute().parent)
    return {str(name): value for name, value in anchored.items() if value is not None}


def _anchor(value: Any, folder: Path, name: str = "") -> Any:
    """Make a file's relative paths relative to the file, wherever the command is run."""
    if isinstance(value, dict):
        if name == "judge" and "python" in value:
            value = {"folder": "."} | value
        return {k: _anchor(v, folder, f"{name}.{k}".lstrip(".")) for k, v in value.items()}
    if isinstance(value, list):
        return [_anchor(item, folder, name) for item in value]
    if not isinstance(value, str) or value.startswith("~"):
        return value
    is_path = _PATHS.fullmatch(name) or (name in _MODELS and (folder / value).is_dir())
    return str(folder / value) if is_path else value


def _merge(low: dict[str, Any], high: dict[str, Any]) -> dict[str, Any]:
    merged = low | high
    for name in low.keys() & high.keys():
        if isinstance(low[name], dict) and isinstance(high[name], dict) and name not in _NOT_MERGED:
            merged[name] = _merge(low[name], high[name])
    return merged


def _explain(error: ErrorDetails) -> str:
    """Describe one wrong setting in one line. The value is left out, since it may be a secret."""
    name = ".".join(str(part) for part in error["loc"] if part not in ("default", "[key]"))
    if error["type"] == "extra_forbidden":
        near = difflib.get_close_matches(name, Settings.model_fields, n=1, cutoff=0.75)
        return f"there is no setting {name}" + (f"; did you mean {near[0]}?" if near else "")
    return f"setting {name}: {_problem(error)}" if name else f"setting {_problem(error)}"


def _problem(error: ErrorDetails) -> str:
    return error["msg"].removeprefix("Value error, ").replace("Input should", "must")
