"""What a model's tokens cost, and how many of them it spends on thinking."""

import functools
import json
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from evalgap.ingest.wire.content import decoding
from evalgap.llm.transport import Fields
from evalgap.settings.sections import Price

# These are assumed until the model's own replies have been seen.
_THINKING_TOKENS = {"none": 0, "minimal": 50, "low": 300, "high": 3000, "xhigh": 6000, "max": 6000}
_USUAL_THINKING_TOKENS = 1000


def cost_of(price: Price | None, read: float, written: float) -> float | None:
    """Return the dollars that these tokens cost, or None if the price is not known."""
    return (read * price.input + written * price.output) / 1e6 if price else None


def listed_price(model: str) -> Price | None:
    listed = _listing(model)
    read, written = (listed.get(f"{side}_cost_per_token") or 0 for side in ("input", "output"))
    return Price(input=1e6 * read, output=1e6 * written) if read or written else None


def thinking_tokens(model: str, fields: Fields) -> int:
    """The tokens that the model is expected to think for before each answer."""
    listed, asked = _listing(model), decoding(dict(fields))
    thinking = fields.get("thinking")
    switch = thinking.get("type") if isinstance(thinking, dict) else None
    if effort := asked.get("reasoning_effort"):
        return _THINKING_TOKENS.get(str(effort), _USUAL_THINKING_TOKENS)
    if isinstance(budget := asked.get("reasoning_tokens"), int) and budget >= 0:
        return min(budget, _THINKING_TOKENS["high"])
    if switch:
        return 0 if switch == "disabled" else _USUAL_THINKING_TOKENS
    # Claude's older models can think, but only when they are asked to.
    by_default = listed.get("supports_reasoning") and "claude" not in model.lower()
    if by_default or listed.get("thinking_on_by_default") or listed.get("thinking_always_on"):
        usual = listed.get("default_reasoning_effort", "")
        return _THINKING_TOKENS.get(usual, _USUAL_THINKING_TOKENS)
    return 0


@functools.cache
def _listing(model: str) -> dict[str, Any]:
    """Return a model's entry in litellm's table, which is 100 times quicker than importing it."""
    spec = find_spec("litellm")
    assert spec and spec.origin
    path = Path(spec.origin).with_name("model_prices_and_context_window_backup.json")
    table: dict[str, dict[str, Any]] = json.loads(path.read_bytes())
    if "ft:" in model:
        # A fine-tuned model is listed without its owner.
        model = ":".join(model.split(":")[:2])
    if model in table:
        return table[model]
    provider, _, name = model.partition("/")
    # A route is no part of a name.
    name = name.removeprefix("responses/").removeprefix("converse/").removeprefix("invoke/")
    listed = table.get(f"{provider}/{name}") or table.get(name, {})
    return listed if listed.get("litellm_provider", "").startswith(provider) else {}
