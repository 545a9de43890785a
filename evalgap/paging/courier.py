"""Posts one notice to one webhook. A webhook's URL is a secret, so no error quotes it."""

import aiohttp

from evalgap import __version__
from evalgap.paging.notices import Notice, body
from evalgap.records import Unavailable
from evalgap.settings import Settings, Webhook
from evalgap.settings.tls import trusting

_SECONDS = 10
_OF_THIS_BODY = (400, 413, 422)


class Undelivered(Unavailable):
    def __init__(self, problem: str, *, refused: bool = False, wait: float = 0) -> None:
        super().__init__(problem)
        self.refused = refused
        """The receiver objects to this notice, and may take the next."""
        self.wait = wait


def open_session(settings: Settings) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=trusting(settings.ca_file), force_close=True),
        timeout=aiohttp.ClientTimeout(total=_SECONDS),
        headers={"Content-Type": "application/json", "User-Agent": f"evalgap/{__version__}"},
        trust_env=True,
    )


async def deliver(session: aiohttp.ClientSession, webhook: Webhook, notice: Notice) -> None:
    """Post a notice, and a brief form of it if its body is refused. Raises Undelivered."""
    try:
        await _post(session, webhook, notice, body(notice, webhook))
    except Undelivered as error:
        if not error.refused:
            raise
        await _post(session, webhook, notice, body(notice, webhook, brief=True))


async def _post(
    session: aiohttp.ClientSession, webhook: Webhook, notice: Notice, data: bytes
) -> None:
    headers = {"Idempotency-Key": f"{notice.id}-{notice.status}"}
    if webhook.token:
        headers["Authorization"] = f"Bearer {webhook.token.get_secret_value()}"
    url = webhook.url.get_secret_value()
    try:
        async with session.post(url, data=data, headers=headers, allow_redirects=False) as answer:
            status, wait = answer.status, answer.headers.get("Retry-After", "")
    except TimeoutError:
        raise Undelivered(f"it gave no answer in {_SECONDS} seconds") from None
    except aiohttp.ClientSSLError:
        raise Undelivered("its certificate is not trusted; see the setting ca_file") from None
    except (aiohttp.ClientError, OSError, ValueError) as error:
        raise Undelivered(f"it cannot be reached ({type(error).__name__})") from None
    if not 200 <= status < 300:
        seconds = float(wait) if wait.isdecimal() else 0
        raise Undelivered(f"it answered {status}", refused=status in _OF_THIS_BODY, wait=seconds)
