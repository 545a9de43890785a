"""The settings: `model.py` and `sections.py` define them, and `load.py` reads them."""

from evalgap.settings.fields import CREDENTIAL_HEADERS
from evalgap.settings.load import load_settings
from evalgap.settings.model import Settings
from evalgap.settings.sections import (
    BudgetSettings,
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
