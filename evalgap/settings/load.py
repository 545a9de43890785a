"""Flags win over `EVALGAP_*` variables, which win over the config file."""

import difflib
import os
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import EnvSettingsSource, SettingsError

from evalgap.records import InputError
from evalgap.records.documents import read_yaml
from evalgap.settings.model import Settings

_DEFAULT_FILE = Path("evalgap.yaml")
_PATH_KEYS = ("data_dir", "ca_file", "rules")
# A higher source replaces these whole. Merged, they would relay to an upstream left in a file.
_NOT_MERGED = ("upstream", "sample_rate")


def load_settings(config: Path | None = None, **flags: Any) -> Settings:
    """Read all three sources. A flag that is None or empty was not given."""
    given = {name: value for name, value in flags.items() if value not in (None, [], ())}
    try:
        return Settings(**_merge(_merge(_from_file(config), EnvSettingsSource(Settings)()), given))
    except SettingsError as error:
        raise InputError(f"EVALGAP_* variables: {error}; it must be JSON") from None
    except ValidationError as error:
        raise InputError("\n".join(map(_explain, error.errors()))) from None


def _from_file(path: Path | None) -> dict[str, Any]:
    if path is None and (named := os.environ.get("EVALGAP_CONFIG")):
        path = Path(named)
    if path is None and not (path := _DEFAULT_FILE).exists():
        return {}
    document = read_yaml(path) or {}
    if not isinstance(document, dict):
        raise InputError(f"{path}: must hold settings, one `name: value` a line")
    anchored = _anchor(document, path.absolute().parent)
    return {str(name): value for name, value in anchored.items() if value is not None}


def _anchor(value: Any, folder: Path, is_path: bool = False) -> Any:
    """Make a file's relative paths relative to the file, wherever the command is run."""
    if isinstance(value, dict):
        return {key: _anchor(item, folder, key in _PATH_KEYS) for key, item in value.items()}
    if isinstance(value, list):
        return [_anchor(item, folder, is_path) for item in value]
    return str(folder / Path(value).expanduser()) if is_path and isinstance(value, str) else value


def _merge(low: dict[str, Any], high: dict[str, Any]) -> dict[str, Any]:
    merged = low | high
    for name in low.keys() & high.keys():
        if isinstance(low[name], dict) and isinstance(high[name], dict) and name not in _NOT_MERGED:
            merged[name] = _merge(low[name], high[name])
    return merged


def _explain(error: ErrorDetails) -> str:
    """One line for one wrong setting. The value is left out, since it may be a secret."""
    name = ".".join(str(part) for part in error["loc"] if part not in ("default", "[key]"))
    if error["type"] == "extra_forbidden":
        near = difflib.get_close_matches(name, Settings.model_fields, n=1, cutoff=0.75)
        return f"there is no setting {name}" + (f"; did you mean {near[0]}?" if near else "")
    message = error["msg"].removeprefix("Value error, ").replace("Input should", "must")
    return f"setting {name}: {message}" if name else f"setting {message}"
