"""Every setting, with its default. docs/configuration.md describes them."""

import os
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from evalgap.records import InputError
from evalgap.settings.data_dir import DataDir
from evalgap.settings.fields import (
    DEFAULT,
    Fraction,
    KeyHeaders,
    Location,
    Name,
    Origin,
    Packs,
    Port,
    Positive,
    as_judge,
    as_list,
    as_named,
    as_upstream,
)
from evalgap.settings.sections import (
    BudgetSettings,
    CalibrationSettings,
    ClickHouseSettings,
    CustomJudgeSettings,
    Deployment,
    GapSettings,
    GateSettings,
    JudgeSettings,
    KafkaSettings,
    Limits,
    ProbeSettings,
    Redaction,
    Retention,
    Upstream,
    Webhook,
)
from evalgap.settings.tokens import Token, Tokens


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share") / "evalgap"


def _read_judge(value: Any) -> JudgeSettings | CustomJudgeSettings:
    """Only a mapping can name Python code. Text, which is all that a flag gives, is a model."""
    if isinstance(value, CustomJudgeSettings) or (isinstance(value, dict) and "python" in value):
        return CustomJudgeSettings.model_validate(value)
    return JudgeSettings.model_validate(as_judge(value))


class Settings(BaseSettings):
    """All settings. `load_settings` reads them from flags, variables and the config file."""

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
    calibration: CalibrationSettings = CalibrationSettings()
    gap: GapSettings = GapSettings()
    probe: ProbeSettings = ProbeSettings()

    kafka: KafkaSettings = KafkaSettings()
    clickhouse: ClickHouseSettings = ClickHouseSettings()
    hash_key: Token | None = None
    """Replaces the data directory's hash key, for machines that share a store."""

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
        """Return the rate set for this upstream, or None if the rate adapts to the traffic."""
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
        """Return the prefix that tells this upstream's deployments from the others', or ""."""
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
