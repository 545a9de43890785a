"""The rule for keys: a URL gets only a key that was named for it."""

import os
from contextlib import suppress

from yarl import URL

from evalgap.records import InputError

# Each provider's key variable, its own origin, and the variables that point its SDK elsewhere.
_PROVIDERS = (
    ("OPENAI_API_KEY", "https://api.openai.com", ("OPENAI_BASE_URL", "OPENAI_API_BASE")),
    ("ANTHROPIC_API_KEY", "https://api.anthropic.com", ("ANTHROPIC_BASE_URL",)),
    ("AZURE_OPENAI_API_KEY", "", ("AZURE_OPENAI_ENDPOINT",)),
    ("AZURE_API_KEY", "", ("AZURE_API_BASE",)),
)


def key_for(url: str | None, variable: str | None, setting: str = "--api-key-env") -> str:
    """The key in `variable`; or else a provider's key, if the URL is that provider's.

    Empty if there is none. With no URL, litellm then reads the provider's own variable.
    `setting` is where the user named the variable.
    """
    if variable:
        if not (key := _read(variable)):
            raise InputError(f"{setting} takes the name of a variable that is set, not the key")
        return key
    if origin := _origin(url or ""):
        for name, home, pointers in _PROVIDERS:
            homes = [home, *(os.environ.get(pointer, "") for pointer in pointers)]
            if origin in map(_origin, homes) and (key := _read(name)):
                return key
    return ""


def _read(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds characters that no key has")
    return key


def _origin(url: str) -> tuple[str, str, int | None] | None:
    with suppress(ValueError):
        if (parsed := URL(url.strip())).host:
            return parsed.scheme, parsed.host or "", parsed.port
    return None
