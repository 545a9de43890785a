"""The services that turn one machine into many. With neither set, evalgap is embedded."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, ByteSize, ConfigDict, Field, model_validator
from pydantic_settings import NoDecode

from evalgap.settings.fields import Location, Positive, Section, Size, Url
from evalgap.settings.shorthand import as_list
from evalgap.settings.tokens import Secret

_MIB = 1024 * 1024
MAX_KAFKA_DAYS = 6
"""A deletion keeps samples out of the store for a week, so none may wait longer."""
Topic = Annotated[str, Field(pattern=r"^[A-Za-z0-9._-]{1,200}$")]
Identifier = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,99}$")]


class _Service(Section):
    model_config = ConfigDict(hide_input_in_errors=True)

    username: str | None = None
    password: Secret | None = None
    ca_file: Location | None = None
    cert_file: Location | None = None
    """With `key_file`, the client's own certificate."""
    key_file: Location | None = None

    @model_validator(mode="after")
    def _key_has_a_certificate(self) -> Self:
        if self.key_file and not self.cert_file:
            raise ValueError("key_file needs cert_file")
        return self


class KafkaSettings(_Service):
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
    in_flight: Size = ByteSize(8 * _MIB)
    """The most that one drain has sent and not yet seen acknowledged."""
    session_seconds: Annotated[float, Field(ge=1, le=600)] = 30
    """How long a worker that was killed keeps its partitions."""

    retention_days: Annotated[float, Field(gt=0, le=MAX_KAFKA_DAYS)] = 3

    # These apply when evalgap has to create the topics.
    partitions: Annotated[int, Field(ge=1, le=1000)] = 12
    replicas: Annotated[int, Field(ge=1)] | None = None
    dead_letters: Size = ByteSize(1024 * _MIB)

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


class ClickHouseSettings(_Service):
    url: Url | None = None
    """Of the HTTP interface."""
    database: Identifier = "evalgap"
    cluster: Annotated[str, Field(pattern=r"^[\w{}.-]{1,100}$")] | None = None
    """With it, tables are replicated over this cluster's one shard."""
    timeout: Positive = 120

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        secure = (self.url or "https:").startswith("https:")
        if (self.ca_file or self.cert_file or self.key_file) and not secure:
            raise ValueError("certificates need a url that starts with https://")
        if self.key_file and not self.cert_file:
            raise ValueError("key_file needs cert_file")
        return self
