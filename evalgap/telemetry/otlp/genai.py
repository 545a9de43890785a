"""Maps exchanges and verdicts to OpenTelemetry's GenAI conventions. No I/O.

The conventions are still in development, so every exported name is in this module.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from yarl import URL

from evalgap.records import Choice, Exchange, Judgement, Message, Transcript, Verdict
from evalgap.records.capture import MAX_NAME_CHARS

Attributes = dict[str, Any]


class Histogram(NamedTuple):
    name: str
    unit: str
    description: str
    buckets: Sequence[float]


DURATION = Histogram(
    "gen_ai.client.operation.duration",
    "s",
    "GenAI operation duration, of sampled exchanges only.",
    [0.01 * 2**n for n in range(14)],
)
TOKENS = Histogram(
    "gen_ai.client.token.usage",
    "{token}",
    "Input and output tokens used, of sampled exchanges only.",
    [4**n for n in range(14)],
)
EVALUATION = "gen_ai.evaluation.result"
OTHER = "_OTHER"

_OPERATION, _PROVIDER, _ERROR = "gen_ai.operation.name", "gen_ai.provider.name", "error.type"
_MODEL, _MODEL_VERSION = "gen_ai.request.model", "gen_ai.response.model"
_DEPLOYMENT, _SOURCE = "evalgap.deployment", "evalgap.source"
_RESPONSE_ID, _EXCHANGE = "gen_ai.response.id", "evalgap.exchange.id"
_HOST, _PORT = "server.address", "server.port"

FREE_NAMES = (_DEPLOYMENT, _MODEL, _MODEL_VERSION)
"""The metrics' attributes that a client can choose."""
_METRIC_ATTRIBUTES = (_OPERATION, _PROVIDER, _HOST, _PORT, _SOURCE, *FREE_NAMES)

_PROVIDERS = {
    ".openai.azure.com": "azure.ai.openai",
    ".services.ai.azure.com": "azure.ai.inference",
    "aiplatform.googleapis.com": "gcp.vertex_ai",
    "generativelanguage.googleapis.com": "gcp.gemini",
    "api.deepseek.com": "deepseek",
    "api.groq.com": "groq",
    "api.mistral.ai": "mistral_ai",
    "api.perplexity.ai": "perplexity",
    "api.x.ai": "x_ai",
}
_DECODING = {
    "temperature": ("gen_ai.request.temperature", float),
    "top_p": ("gen_ai.request.top_p", float),
    "top_k": ("gen_ai.request.top_k", float),
    "frequency_penalty": ("gen_ai.request.frequency_penalty", float),
    "presence_penalty": ("gen_ai.request.presence_penalty", float),
    "max_tokens": ("gen_ai.request.max_tokens", int),
    "seed": ("gen_ai.request.seed", int),
    "n": ("gen_ai.request.choice.count", int),
}
_MAX_ITEMS = 16
_REASON_CHARS = 1000
_CONTENT_CHARS = 8000


def span_name(span: Attributes) -> str:
    return f"{span[_OPERATION]} {span.get(_MODEL, '')}".strip()


def span_attributes(exchange: Exchange, judgement: Judgement, upstream: URL | None) -> Attributes:
    transcript = exchange.transcript
    host = (upstream and upstream.host) or ""
    decoding = {
        name: kind(value)
        for key, (name, kind) in _DECODING.items()
        if isinstance(value := transcript.decoding.get(key), int | float)
    }
    reasons = [_cut(c.finish_reason) for c in transcript.choices[:_MAX_ITEMS] if c.finish_reason]
    return decoding | _known(
        {
            _OPERATION: "text_completion" if exchange.api == "completions" else "chat",
            _PROVIDER: _provider(host, exchange.api),
            _HOST: host,
            _PORT: upstream and upstream.port,
            _MODEL: transcript.model,
            _MODEL_VERSION: transcript.model_version,
            _RESPONSE_ID: transcript.response_id,
            _ERROR: transcript.error.removeprefix("http_"),
            "gen_ai.response.finish_reasons": reasons,
            "gen_ai.usage.input_tokens": transcript.input_tokens,
            "gen_ai.usage.output_tokens": transcript.output_tokens,
            _EXCHANGE: exchange.id,
            _DEPLOYMENT: exchange.deployment,
            _SOURCE: exchange.source,
            "evalgap.run": exchange.run,
            "evalgap.sample.probability": exchange.probability,
            "evalgap.instrument": judgement.instrument,
        }
    )


def evaluation_attributes(exchange: Exchange, judgement: Judgement, verdict: Verdict) -> Attributes:
    return _known(
        {
            "gen_ai.evaluation.name": verdict.rule,
            "gen_ai.evaluation.score.label": verdict.outcome,
            "gen_ai.evaluation.score.value": verdict.score,
            _RESPONSE_ID: exchange.transcript.response_id,
            _ERROR: (verdict.code or OTHER) if verdict.outcome == "unscored" else None,
            _EXCHANGE: exchange.id,
            _DEPLOYMENT: exchange.deployment,
            _SOURCE: exchange.source,
            "evalgap.evidence": judgement.evidence,
            "evalgap.rule.domain": verdict.domain,
            "evalgap.rule.severity": verdict.severity,
            "evalgap.verdict.choice": verdict.choice,
            "evalgap.verdict.stage": verdict.stage,
            "evalgap.verdict.code": verdict.code,
            "evalgap.verdict.gated": verdict.gated,
        }
    )


def measurements(span: Attributes, exchange: Exchange) -> Iterator[tuple[str, float, Attributes]]:
    """Yield each histogram's name, with a value and its attributes."""
    transcript = exchange.transcript
    shared = {name: span[name] for name in _METRIC_ATTRIBUTES if name in span}
    if exchange.duration is not None:
        yield DURATION.name, exchange.duration, shared | _known({_ERROR: span.get(_ERROR)})
    for kind, count in (("input", transcript.input_tokens), ("output", transcript.output_tokens)):
        if count is not None:
            yield TOKENS.name, count, shared | {"gen_ai.token.type": kind}


def explanation(verdict: Verdict) -> Attributes:
    """Return the verdict's reason as an attribute. It may quote the user."""
    return _known({"gen_ai.evaluation.explanation": verdict.reason}, _REASON_CHARS)


def content(transcript: Transcript) -> Attributes:
    """Return the latest turns and first answers. Each text is cut so that the JSON stays valid."""
    asked, answered = transcript.messages[-_MAX_ITEMS:], transcript.choices[:_MAX_ITEMS]
    sides = {
        "gen_ai.input.messages": [
            {"role": _cut(each.role), "parts": _parts(each.content, each, len(asked))}
            for each in asked
        ],
        "gen_ai.output.messages": [
            {
                "role": "assistant",
                "parts": _parts(each.text, each, len(answered)),
                "finish_reason": _cut(each.finish_reason),
            }
            for each in answered
        ],
    }
    return {name: json.dumps(side, ensure_ascii=False) for name, side in sides.items() if side}


def _parts(text: str, turn: Message | Choice, turns: int) -> list[dict[str, str]]:
    calls = turn.tool_calls[:_MAX_ITEMS]
    room = _CONTENT_CHARS // turns // max(1, bool(text) + len(calls))
    return [{"type": "text", "content": _cut(text, room)}] * bool(text) + [
        {
            "type": "tool_call",
            "name": _cut(call.name, room),
            "arguments": _cut(call.arguments, room),
        }
        for call in calls
    ]


def _provider(host: str, api: str) -> str:
    """Return the provider's name. An unknown host is named by its API, as the conventions allow."""
    if host.startswith("bedrock"):
        return "aws.bedrock"
    spoken = {"messages": "anthropic", "": OTHER}.get(api, "openai")
    return next((name for end, name in _PROVIDERS.items() if host.endswith(end)), spoken)


def _known(attributes: Mapping[str, Any], max_chars: int = MAX_NAME_CHARS) -> Attributes:
    return {
        name: _cut(value, max_chars) if isinstance(value, str) else value
        for name, value in attributes.items()
        if value not in (None, "", [])
    }


def _cut(text: str, max_chars: int = MAX_NAME_CHARS) -> str:
    """Truncate, and replace lone surrogates: protobuf would refuse the whole batch for one."""
    return text[:max_chars].encode(errors="replace").decode()
