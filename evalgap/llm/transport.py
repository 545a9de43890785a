"""What carries one request to a model and brings its response back."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from evalgap.records import Capture
from evalgap.settings.model import Price

Messages = Sequence[Mapping[str, Any]]
Fields = Mapping[str, Any]
"""A request's other fields. Both are written as for Chat Completions, whichever API is called."""


class Response(NamedTuple):
    capture: Capture
    """As the proxy would have captured it, but with the body of an error too."""
    retry_after: str = ""
    cost: float | None = None
    """In dollars, if the transport knows it."""
    hint: str = ""
    """What the user might change, if this is an error."""


class Transport(Protocol):
    model: str
    key: str
    price: Price | None
    """The listed one, if there is one."""

    @property
    def name(self) -> str:
        """The URL or the model, for messages."""

    @property
    def needs_limit(self) -> bool:
        """Whether the API requires a token limit."""

    async def send(self, messages: Messages, fields: Fields) -> Response:
        """A timeout or a broken connection is a response with no status."""

    async def aclose(self) -> None: ...
