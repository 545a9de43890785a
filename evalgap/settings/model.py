"""Every setting, with its default. docs/configuration.md describes them."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    ByteSize,
    Field,
    JsonValue,
    field_validator,
    model_validator,
)
from pydantic_settings import (
    BaseSettings,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from evalgap.records import InputError
from evalgap.settings.data_dir import DataDir
from evalgap.settings.fields import (
    DEFAULT,
    Amount,
    Fraction,
    KeyHeaders,
    Location,
    ModelUrl,
    Name,
    Origin,
    Packs,
    Port,
    Positive,
    Prefix,
    Section,
    Size,
    Url,
    as_judge,
    as_list,
    as_named,
    as_upstream,
)
from evalgap.settings.sections import (
    ClickHouseSettings,
    GapSettings,
    KafkaSettings,
    ProbeSettings,
    Webhook,
)
from evalgap.settings.tokens import Token, Tokens

MIB = 1024 * 1024
RESERVED_FIELDS = frozenset({"model", "messages", "stream", "api_key", "api_base", "base_url"})
"""Request fields that users cannot set."""


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share") / "evalgap"


class Upstream(Section):
    url: Url
    prefix: Prefix | None = None
    """By default `/NAME`. The upstream named `default`, or a lone one, takes all other paths."""
    ca_file: Location | None = None
    timeout: Positive | None = None


class CalledUpstream(Upstream):
    """One that a command calls. Its URL may name an API's path, and Azure's `api-version`."""

    url: ModelUrl


class Deployment(Section):
    prefix: Prefix | None = None
    upstream: str | None = None
    """Where requests under `prefix` go."""
    aliases: Annotated[list[str], BeforeValidator(as_list)] = []
    rules: Packs = []


class Price(Section):
    """In dollars for a million tokens."""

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


def _read_judge(value: Any) -> JudgeSettings | CustomJudgeSettings:
    """Only a mapping can name Python code. Text, which is all that a flag gives, is a model."""
    if isinstance(value, CustomJudgeSettings) or (isinstance(value, dict) and "python" in value):
        return CustomJudgeSettings.model_validate(value)
    return JudgeSettings.model_validate(as_judge(value))


class BudgetSettings(Section):
    """What LLM judges may use on live traffic in a UTC day."""

    dollars: Amount | None = None
    calls: Annotated[int, Field(ge=0)] | None = None
    policy_share: Fraction = 0.25


class GateSettings(Section):
    model: str = "Xenova/all-MiniLM-L6-v2"
    """A name on the model hub, or a folder with the same files."""
    multilingual_model: str | None = None
    """Reads the requests that are not in English."""


class Calibration(Section):
    every_hours: Amount = 24
    """How often the worker judges the fixed labelled set again. 0 means never."""
    size: Annotated[int, Field(ge=1)] = 100
    """The most labels that such a check judges."""


class Redaction(Section):
    enabled: bool = True
    patterns: dict[Name, re.Pattern[str]] = {}


class Retention(Section):
    text_days: Annotated[float, Field(gt=0, le=20_000)] = 30
    verdict_days: Annotated[float, Field(gt=0, le=20_000)] = 396


class Limits(Section):
    request_body: Size = ByteSize(64 * MIB)
    capture: Size = ByteSize(16 * MIB)
    capture_memory: Size = ByteSize(128 * MIB)
    post: Size = ByteSize(16 * MIB)
    spool: Size = ByteSize(2048 * MIB)
    json_depth: Annotated[int, Field(ge=1, le=500)] = 200


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="EVALGAP_",
        env_nested_delimiter="__",
        env_ignore_empty=True,
        extra="forbid",
        frozen=True,
        hide_input_in_errors=True,
    )

    data_dir: Location = Field(default_factory=_default_data_dir)
    host: str = "127.0.0.1"
    port: Port = 8080
    proxy_workers: Annotated[int, Field(ge=1, le=64)] = 1
    admin_host: str = "127.0.0.1"
    admin_port: Port = 8081
    console_url: Origin | None = None
    """Where people reach the admin port, if not at its own address. Alerts link to it."""
    tokens: Tokens = Tokens()
    webhook: Annotated[list[Webhook], NoDecode, BeforeValidator(as_list)] = []

    upstream: Annotated[
        dict[Name, Annotated[Upstream, BeforeValidator(as_upstream)]],
        NoDecode,
        BeforeValidator(as_named),
    ] = {}
    ca_file: Location | None = None
    timeout: Positive | None = None
    """Seconds of silence from an upstream before the proxy gives up. None waits for ever."""
    drain_timeout: Positive = 600
    deployments: dict[str, Deployment] = {}

    sample_rate: Annotated[dict[str, Fraction], NoDecode, BeforeValidator(as_named)] = {}
    sample_per_second: Positive = 10
    user_headers: KeyHeaders = ["x-evalgap-user"]
    conversation_headers: KeyHeaders = ["x-evalgap-conversation"]

    redaction: Redaction = Redaction()
    store_text: bool = True
    retention: Retention = Retention()
    limits: Limits = Limits()
    blind_after: Positive = 300
    """Seconds that samples may wait with none stored before monitoring is called blind."""

    rules: Packs = []
    gate: GateSettings = GateSettings()
    judge: Annotated[
        list[Annotated[JudgeSettings | CustomJudgeSettings, BeforeValidator(_read_judge)]],
        NoDecode,
        BeforeValidator(as_list),
    ] = []
    budget: BudgetSettings = BudgetSettings()
    audit_rate: Fraction = 0.01
    calibration: Calibration = Calibration()
    gap: GapSettings = GapSettings()
    probe: ProbeSettings = ProbeSettings()

    kafka: KafkaSettings = KafkaSettings()
    clickhouse: ClickHouseSettings = ClickHouseSettings()
    hash_key: Token | None = None
    """In place of the data directory's own, for machines that share a store."""

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # Only `load_settings` reads the environment, so Settings(...) means what it is given.
        return (init_settings,)

    @field_validator("judge")
    @classmethod
    def _judges_fit_together(cls, judges: list[Any]) -> list[Any]:
        if any(isinstance(judge, CustomJudgeSettings) for judge in judges):
            if len(judges) > 1:
                raise ValueError(
                    "a `python` judge must be the only judge; to combine several, call them from it"
                )
        elif len({(judge.model, judge.url) for judge in judges}) < len(judges):
            raise ValueError("names one judge twice, which would give it two votes")
        return judges

    @model_validator(mode="after")
    def _names_resolve(self) -> Self:
        named = [("sample_rate", name) for name in self.sample_rate if name != DEFAULT]
        named += [
            (f"deployments.{n}", d.upstream) for n, d in self.deployments.items() if d.upstream
        ]
        for where, name in named:
            # Commands that relay nothing may read a config whose upstreams come as flags.
            if self.upstream and name not in self.upstream:
                known = ", ".join(self.upstream)
                raise ValueError(f"{where}: there is no upstream named {name} (known: {known})")
        aliases = [
            alias for deployment in self.deployments.values() for alias in deployment.aliases
        ]
        for alias in aliases:
            if aliases.count(alias) > 1:
                raise ValueError(f"deployments: the alias {alias} is given twice")
        return self

    @property
    def llm_judges(self) -> list[JudgeSettings]:
        """The panel, in order. Empty with the local judge or a custom one."""
        return [judge for judge in self.judge if isinstance(judge, JudgeSettings)]

    @property
    def custom_judge(self) -> CustomJudgeSettings | None:
        return next((judge for judge in self.judge if isinstance(judge, CustomJudgeSettings)), None)

    def fixed_sample_rate(self, upstream: str) -> float | None:
        """The rate set for this upstream, or None where it follows the traffic."""
        return self.sample_rate.get(upstream, self.sample_rate.get(DEFAULT))

    def key_for_hashes(self) -> bytes:
        if self.hash_key:
            return self.hash_key.get_secret_value().encode()
        if self.kafka.servers or self.clickhouse.url:
            raise InputError(
                "machines that share a store must share the setting hash_key. Use the contents of "
                "hash.key if you have embedded data, and otherwise `openssl rand -hex 32`"
            )
        return DataDir(self.data_dir).hash_key()

    def packs_for(self, deployment: str) -> list[Path]:
        own = self.deployments.get(deployment)
        return own.rules if own and own.rules else self.rules

    def qualifier(self, upstream: str) -> str:
        """What sets this upstream's deployments apart from the others'."""
        return upstream if len(self.upstream) > 1 and upstream != DEFAULT else ""

    def deployment_for(self, qualifier: str, model: str) -> str:
        """Name the deployment of a request that no prefix or header has named."""
        model = model or "unknown"
        name = f"{qualifier}/{model}" if qualifier else model
        for candidate in (name, model):
            for alias_of, deployment in self.deployments.items():
                if candidate in deployment.aliases:
                    return alias_of
        return name
