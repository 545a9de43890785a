"""Where `serve` posts alerts, for teams with no Grafana or Alertmanager."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, SecretStr, model_validator
from yarl import URL

from evalgap.settings.tokens import Secret

Format = Literal["json", "slack", "pagerduty"]
Urgency = Literal["warning", "critical"]

_PAGERDUTY = "https://events.pagerduty.com/v2/enqueue"


def _http_url(secret: SecretStr) -> SecretStr:
    try:
        url = URL(secret.get_secret_value().strip())
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("must be a URL that starts with http:// or https://")
    return SecretStr(secret.get_secret_value().strip())


class Webhook(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    url: Annotated[Secret, AfterValidator(_http_url)]
    """A secret, as Slack's is all that it takes to post."""
    format: Format = "json"
    routing_key: Secret | None = None
    token: Secret | None = None
    """Sent as a bearer token."""
    severity: Urgency = "warning"
    """The least that it is told of."""

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        """A URL or a routing key alone says enough."""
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
        """As much of it as may be shown."""
        return URL(self.url.get_secret_value()).host_port_subcomponent or ""
