"""What can be set, and where it is read from."""

from evalgap.settings.fields import CREDENTIAL_HEADERS
from evalgap.settings.load import load_settings
from evalgap.settings.model import (
    BudgetSettings,
    CustomJudgeSettings,
    Deployment,
    GateSettings,
    JudgeSettings,
    Limits,
    Redaction,
    Retention,
    Settings,
    Upstream,
)
from evalgap.settings.sections import (
    ClickHouseSettings,
    GapSettings,
    KafkaSettings,
    ProbeSettings,
    Webhook,
)
from evalgap.settings.tokens import Tokens

__all__ = [
    "CREDENTIAL_HEADERS",
    "BudgetSettings",
    "ClickHouseSettings",
    "CustomJudgeSettings",
    "Deployment",
    "GapSettings",
    "GateSettings",
    "JudgeSettings",
    "KafkaSettings",
    "Limits",
    "ProbeSettings",
    "Redaction",
    "Retention",
    "Settings",
    "Tokens",
    "Upstream",
    "Webhook",
    "load_settings",
]
