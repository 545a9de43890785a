"""The nested sections of the settings, in the order of the flow. `Settings` puts them together."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ByteSize,
    ConfigDict,
    Field,
    JsonValue,
    SecretStr,
    field_validator,
    model_validator,
)
from pydantic_settings import NoDecode
from yarl import URL

from evalgap.settings.fields import (
    Amount,
    Fraction,
    Location,
    ModelUrl,
    Name,
    Packs,
    Positive,
    Prefix,
    Section,
    Size,
    Url,
    as_list,
)
from evalgap.settings.tokens import Secret

MIB = 1024 * 1024
MAX_KAFKA_DAYS = 6
"""A deletion keeps samples out of the store for a week, so none may wait longer."""
Topic = Annotated[str, Field(pattern=r"^[A-Za-z0-9._-]{1,200}$")]
Identifier = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,99}$")]

Severity = Literal["low", "medium", "high", "critical"]

Format = Literal["json", "slack", "pagerduty"]
Urgency = Literal["warning", "critical"]

_PAGERDUTY = "https://events.pagerduty.com/v2/enqueue"

RESERVED_FIELDS = frozenset({"model", "messages", "stream", "api_key", "api_base", "base_url"})
"""Request fields that users cannot set."""


class Upstream(Section):
    """A model server that the proxy relays to."""

    url: Url
    prefix: Prefix | None = None
    """By default `/NAME`. The upstream named `default`, or a lone one, takes all other paths."""
    ca_file: Location | None = None
    timeout: Positive | None = None


class CalledUpstream(Upstream):
    """An upstream that a command calls. Its URL may have an API's path and Azure's version."""

    url: ModelUrl


class Deployment(Section):
    """A named use of a model, with its own routing and rules."""

    prefix: Prefix | None = None
    upstream: str | None = None
    """Where requests under `prefix` go."""
    aliases: Annotated[list[str], BeforeValidator(as_list)] = []
    rules: Packs = []


class Limits(Section):
    request_body: Size = ByteSize(64 * MIB)
    capture: Size = ByteSize(16 * MIB)
    capture_memory: Size = ByteSize(128 * MIB)
    post: Size = ByteSize(16 * MIB)
    spool: Size = ByteSize(2048 * MIB)
    json_depth: Annotated[int, Field(ge=1, le=500)] = 200


class Redaction(Section):
    enabled: bool = True
    patterns: dict[Name, re.Pattern[str]] = {}


class Retention(Section):
    text_days: Annotated[float, Field(gt=0, le=20_000)] = 30
    verdict_days: Annotated[float, Field(gt=0, le=20_000)] = 396


class _ServiceSettings(Section):
    """The credentials and certificates for a Kafka or ClickHouse server."""

    model_config = ConfigDict(hide_input_in_errors=True)

    username: str | None = None
    password: Secret | None = None
    ca_file: Location | None = None
    cert_file: Location | None = None
    """The client's own certificate, for mutual TLS."""
    key_file: Location | None = None

    @model_validator(mode="after")
    def _key_has_a_certificate(self) -> Self:
        if self.key_file and not self.cert_file:
            raise ValueError("key_file needs cert_file")
        return self


class KafkaSettings(_ServiceSettings):
    """Kafka, which carries samples in a cluster. With no `servers`, the worker reads the spool."""

    servers: Annotated[
        list[Annotated[str, Field(pattern=r"^([\w.-]+|\[[0-9A-Fa-f:]+\])(:\d{1,5})?$")]],
        NoDecode,
        BeforeValidator(as_list),
    ] = []
    topic: Topic = "evalgap.samples"
    group: Topic = "evalgap-workers"
    tls: bool = False
    sasl: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] | None = None
    max_message: Size = ByteSize(1_000_000)
    in_flight: Size = ByteSize(8 * MIB)
    """The most that one drain has sent and not yet seen acknowledged."""
    session_seconds: Annotated[float, Field(ge=1, le=600)] = 30
    """How long a worker that was killed keeps its partitions."""

    retention_days: Annotated[float, Field(gt=0, le=MAX_KAFKA_DAYS)] = 3

    # These apply when evalgap has to create the topics.
    partitions: Annotated[int, Field(ge=1, le=1000)] = 12
    replicas: Annotated[int, Field(ge=1)] | None = None
    dead_letters: Size = ByteSize(1024 * MIB)

    @property
    def dead_letter_topic(self) -> str:
        return f"{self.topic}.dead"

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if len({bool(self.sasl), bool(self.username), bool(self.password)}) > 1:
            raise ValueError("give all of sasl, username and password, or none")
        if (self.ca_file or self.cert_file or self.key_file) and not self.tls:
            raise ValueError("certificates need tls: true")
        return self


class ClickHouseSettings(_ServiceSettings):
    """A ClickHouse server. With no `url`, the store is embedded."""

    url: Url | None = None
    """The URL of ClickHouse's HTTP interface."""
    database: Identifier = "evalgap"
    cluster: Annotated[str, Field(pattern=r"^[\w{}.-]{1,100}$")] | None = None
    """With it, tables are replicated over this cluster's one shard."""
    timeout: Positive = 120

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        secure = (self.url or "https:").startswith("https:")
        if (self.ca_file or self.cert_file or self.key_file) and not secure:
            raise ValueError("certificates need a url that starts with https://")
        return self


class GateSettings(Section):
    model: str = "Xenova/all-MiniLM-L6-v2"
    """A name on the model hub, or a folder with the same files."""
    multilingual_model: str | None = None
    """The model for requests that are not in English."""


class Price(Section):
    """A model's price, in dollars for a million tokens."""

    input: Amount
    output: Amount


class JudgeSettings(Section):
    """An LLM judge."""

    model: Annotated[str, Field(min_length=1)]
    url: ModelUrl | None = None
    api_key_env: str | None = None
    timeout: Positive = 60
    concurrency: Annotated[int, Field(ge=1)] = 8
    requests_per_minute: Positive | None = None
    price: Price | None = None
    params: dict[str, JsonValue] = {}
    """Request fields, in place of the defaults. None leaves one out."""

    @field_validator("params")
    @classmethod
    def _params_are_free_fields(cls, params: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if taken := sorted(params.keys() & RESERVED_FIELDS):
            raise ValueError(f"{taken[0]} is set by evalgap, or by one of the judge's own settings")
        return params

    @property
    def name(self) -> str:
        return self.model


class CustomJudgeSettings(Section):
    """A user's own judge: an object that follows `evalgap.Judge`."""

    python: str
    """`pkg.module:factory`, where the factory is a class, or a function that returns a judge."""
    params: dict[str, JsonValue] = {}
    """Keyword arguments for the factory. They are part of the instrument."""
    timeout: Positive = 60
    concurrency: Annotated[int, Field(ge=1)] = 8
    folder: Location | None = None
    """Where to look for a module that is not installed. By default, the config file's folder."""

    @field_validator("python")
    @classmethod
    def _names_a_factory(cls, python: str) -> str:
        module, _, factory = python.partition(":")
        parts = [*module.split("."), *factory.split(".")]
        if not all(part.isidentifier() for part in parts) or module.endswith(".py"):
            raise ValueError("must be MODULE:FACTORY, such as my_judge:MyJudge for my_judge.py")
        return python

    @property
    def name(self) -> str:
        """Its import path. The name that it declares is known only once it is loaded."""
        return self.python


class BudgetSettings(Section):
    """What LLM judges may use on live traffic in a UTC day."""

    dollars: Amount | None = None
    calls: Annotated[int, Field(ge=0)] | None = None
    policy_share: Fraction = 0.25


class CalibrationSettings(Section):
    """The periodic check that the judges have not drifted."""

    every_hours: Amount = 24
    """How often the worker judges the fixed labelled set again. 0 means never."""
    size: Annotated[int, Field(ge=1)] = 100
    """The most labels that such a check judges."""


class GapSettings(Section):
    """How production is compared with the baseline, and when that fires an alert."""

    tolerance: Fraction = 0.02
    severity_tolerance: dict[Severity, Fraction] = {}
    clear_below: Fraction = 0.05
    min_coverage: Fraction = 0.8
    false_alarms: Annotated[float, Field(ge=1e-6, le=0.5)] = 0.05
    """The highest probability of a false alarm, for one deployment, within the horizon."""
    horizon: Annotated[int, Field(ge=1000, le=10**9)] = 20_000
    """The number of production verdicts over which `false_alarms` holds."""
    floor: Fraction | None = None
    floors: dict[str, Fraction] = {}
    """A floor for each named deployment, in place of `floor`."""
    look_alike_error: Fraction | None = None
    """False failures per look-alike that the judge excused. None chooses by the kind of judge."""
    cluster_by_user: bool = True
    every_seconds: Amount = 60
    """How often the worker evaluates the alert. 0 means never."""

    def tolerance_for(self, severity: str) -> float:
        given = (value for name, value in self.severity_tolerance.items() if name == severity)
        return next(given, self.tolerance)

    def floor_for(self, deployment: str) -> float | None:
        return self.floors.get(deployment, self.floor)


class ProbeSettings(Section):
    """What probes may call and spend."""

    automatic: bool = False
    """The worker probes a deployment once each time that its alert fires."""
    upstream: str | None = None
    """A URL, or a configured upstream's name. By default, the one that production used."""
    api_key_env: str | None = None
    max_calls: Annotated[int, Field(ge=1)] = 1000
    daily_calls: Annotated[int, Field(ge=0)] = 3000
    """The limit for all automatic probes together, in a UTC day."""
    max_tokens: Annotated[int, Field(ge=1)] | None = None
    """The token limit for prompts that were stored without one."""
    concurrency: Annotated[int, Field(ge=1, le=1024)] = 8
    requests_per_minute: Positive | None = None


def _secret_http_url(secret: SecretStr) -> SecretStr:
    try:
        url = URL(secret.get_secret_value().strip())
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("must be a URL that starts with http:// or https://")
    return SecretStr(secret.get_secret_value().strip())


class Webhook(BaseModel):
    """Where `serve` posts alerts, for teams with no Grafana or Alertmanager."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    url: Annotated[Secret, AfterValidator(_secret_http_url)]
    """It is a secret, since anyone who has a Slack URL can post to it."""
    format: Format = "json"
    routing_key: Secret | None = None
    token: Secret | None = None
    """Sent as a bearer token."""
    severity: Urgency = "warning"
    """The lowest severity that is sent to it."""

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        """Infer the format, and PagerDuty's URL, from a lone URL or routing key."""
        fields = {"url": given} if isinstance(given, str) else given
        if not isinstance(fields, dict):
            return fields
        if fields.get("routing_key") or fields.get("format") == "pagerduty":
            return {"url": _PAGERDUTY, "format": "pagerduty"} | fields
        if str(fields.get("url")).startswith("https://hooks.slack.com/"):
            return {"format": "slack"} | fields
        if str(fields.get("url")).endswith("pagerduty.com/v2/enqueue"):
            return {"format": "pagerduty"} | fields
        return fields

    @model_validator(mode="after")
    def _can_be_sent(self) -> Self:
        if (self.format == "pagerduty") != bool(self.routing_key):
            raise ValueError("a routing_key goes with the format pagerduty, which needs one")
        token = self.token.get_secret_value() if self.token else ""
        if not (token.isascii() and token.isprintable()):
            raise ValueError("its token must be printable ASCII")
        if token and URL(self.url.get_secret_value()).user:
            raise ValueError("give a token or a URL with a password, not both")
        return self

    @property
    def host(self) -> str:
        """The part of the URL that is safe to show."""
        return URL(self.url.get_secret_value()).host_port_subcomponent or ""
