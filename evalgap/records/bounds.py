"""What the store can hold. Decoding checks these, so that one damaged record fails no batch."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

Count = Annotated[int, Meta(ge=0, lt=2**32)]
Moment = Annotated[datetime, Meta(tz=True)]
Timestamp = Annotated[float, Meta(ge=0, lt=2**32)]
"""In seconds since the epoch."""
