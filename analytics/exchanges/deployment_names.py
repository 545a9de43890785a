"""Checks a deployment's name against the known ones, and finds the ones that it may mean.

Tools spell one model in several ways, and a baseline under the wrong spelling covers nothing.
"""

import re
from collections.abc import Collection, Iterable

from evalgap.records import InputError

_BEDROCK = re.compile(
    r"^(?:(?:us|eu|apac|global)\.)?(?:amazon|anthropic|cohere|deepseek|meta|mistral|openai)\."
    r"|-v\d+:\d+$"
)
_SNAPSHOT = re.compile(
    r"[-_@:](?:20\d\d-?[01]\d-?[0-3]\d|[01]\d-(?:20)?\d\d|[01]\d[0-3]\d|2\d[01]\d|00\d|latest)$"
)


def check_known(name: str | None, known: Collection[str]) -> None:
    """Raise `InputError` if a name was given and is not among the known deployments."""
    if name and name not in known:
        listed = ", ".join(known) or "none"
        raise InputError(f"there is no deployment named {name} (known: {listed})")


def near_deployments(name: str, known: Iterable[str]) -> list[str]:
    """The known deployments that `name` may mean, likeliest first; none if it is one of them.

    Only the provider's prefix, a snapshot's date, letter case and punctuation may differ. An edit
    distance would also pair `gpt-4o` with `gpt-4`, which is another model.
    """
    known = set(known)
    if name in known:
        return []
    near = [other for other in known if _same_model(name, other)]
    return sorted(near, key=lambda other: (abs(len(other) - len(name)), other))


def _same_model(one: str, other: str) -> bool:
    (whole, tails), (other_whole, other_tails) = _spellings(one), _spellings(other)
    return whole in other_tails or other_whole in tails


def _spellings(name: str) -> tuple[str, set[str]]:
    """Return a name normalised, and its forms with prefixes like `openai:chat:` removed."""
    name = _BEDROCK.sub("", name.strip().casefold().rpartition("/")[2])
    parts = _SNAPSHOT.sub("", name).split(":")
    tails = [re.sub(r"[\W_]+", "", "".join(parts[start:])) for start in range(len(parts))]
    return tails[0], set(filter(None, tails))
