"""Failed calls: why one failed, whether to retry it, when to stop, and the spacing of calls."""

import asyncio
import os
import random
import re
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime

from msgspec.structs import replace

from evalgap.ingest.privacy import Redactor
from evalgap.ingest.wire import parse_json
from evalgap.llm.transport import Messages, Response
from evalgap.records import Capture, EvalgapError, InputError, Transcript, Unavailable
from evalgap.settings import Redaction

_READ_CHARS = 4000
_SHOWN_CHARS = 400
_JSON_DEPTH = 50
_QUOTED_WORDS = 3
_MIN_KEY_CHARS = 8
_MAX_FAILURES_IN_A_ROW = 20

_WORD = re.compile(r"\w+")
_KEY_VARIABLE = re.compile("KEY|TOKEN|SECRET")
# Not "exceeded your current quota" or "billing", which are in per-minute limits' messages too.
_NO_CREDIT = re.compile(
    r"insufficient[ _](\w+[ _])?(quota|credit|balance|fund)|credit balance|credit_balance"
    r"|(out of|no|more|enough|available|purchase|prepayment) credits?\b|payment[ _]required"
    r"|billing_(error|hard_limit|not_active)|(spend|spending)[ _](limit|cap)|api usage limits"
    r"|budget[ _](has been )?exceeded|exceeded_?budget|balance is (too low|insufficient)",
    re.IGNORECASE,
)
_BAD_KEY = re.compile(
    r"api[ _]key (is )?(not valid|invalid|expired)|(incorrect|invalid)[ _]api[ _]key", re.I
)
_BLAMES_THE_PROMPT = re.compile(r"request too large|moderation|flagged", re.IGNORECASE)
_DETAILS = ("param", "loc", "message", "msg", "detail", "raw", "error", "errors", "metadata")

Clock = Callable[[], float]
Sleep = Callable[[float], Awaitable[None]]

_ATTEMPTS = 4
# Each unreadable reply is paid for.
_UNREADABLE_ATTEMPTS = 3
_FIRST_WAIT_SECONDS = 0.5
_MAX_WAIT_SECONDS = 16
_MAX_HOLD_SECONDS = 60
# A per-minute limit lifts within this time.
_RATE_LIMIT_SECONDS = 75
_MAX_RATE_LIMITED_ATTEMPTS = 60


class Failure(Exception):
    """A call that gave no usable answer. Its message holds no key, and is never stored."""

    def __init__(
        self,
        kind: str,
        message: str = "",
        capture: Capture | None = None,
        *,
        retry_after: float = 0,
        detail: str = "",
    ) -> None:
        super().__init__(message or kind.replace("_", " "))
        self.kind = kind
        self.capture = capture or Capture(id="", time=0, api="chat")
        """The call as the proxy would have captured it, if one was made."""
        self.retry_after = retry_after
        self.detail = detail
        """The provider's message at full length, after the name of any field that it blames."""
        self.cost: float | None = None
        """The cost of the replies that were paid for and could not be used."""

    @property
    def is_transient(self) -> bool:
        return self.kind in ("timeout", "rate_limited", "unreachable_or_broken")

    @property
    def rejects_the_prompt(self) -> bool:
        """Whether another prompt might be accepted, as when this one is too long."""
        return self.kind != "no_credit" and (
            self.kind == "bad_request" or self.capture.status == 403
        )


class CallLimitReached(Exception):
    """The endpoint has made its `max_calls`, and sent nothing more."""


def failure_of(response: Response, messages: Messages, key: str) -> Failure | None:
    """Return why a response is a failure, in the provider's words. None if it is an answer."""
    capture = response.capture
    stored = replace(capture, response=b"")
    if capture.ending == "upstream_timeout":
        return Failure("timeout", "gave no answer in time", stored)
    text = capture.response.decode(errors="replace")
    if not capture.status:
        return Failure("unreachable_or_broken", f"cannot be reached: {text}", stored)
    document = None
    with suppress(ValueError):
        document = parse_json(capture.response, _JSON_DEPTH)
    if (status := _status(capture.status, document)) < 300:
        return None
    words = " ".join(dict.fromkeys(_strings(document, _DETAILS))) or text
    detail = _without_secrets(words, messages, key)
    shown = " ".join(dict.fromkeys(_strings(document, _DETAILS[1:]))) or text
    shown = _without_secrets(shown, messages, key)[:_SHOWN_CHARS]
    codes = " ".join(_strings(document, ("error", "code", "type")))
    kind = _kind(status, f"{codes[:_READ_CHARS]} {detail}")
    if status < 400:
        shown = "a redirect, which is not followed; give the URL that it leads to"
    return Failure(
        kind,
        f"answered {status}: {shown}".rstrip(": ") + f" ({response.hint})" * bool(response.hint),
        replace(stored, status=status),
        retry_after=_seconds(response.retry_after),
        detail=detail,
    )


class Backoff:
    """Decides, after each failure of one request, how long to wait before the next attempt."""

    def __init__(self, answers: Callable[[], int], *, waits_out_limits: bool) -> None:
        """`answers` counts the model's answers to all requests."""
        self._answers = answers
        self._waits_out_limits = waits_out_limits
        self._seen = answers()
        self._failures = self._limited = 0
        self._waited = 0.0

    def __call__(self, error: BaseException) -> bool | float:
        """Return the seconds to wait, or False to give up."""
        if not isinstance(error, Failure):
            return False
        if error.kind == "rate_limited" and self._waits_out_limits:
            return self._after_rate_limit(error)
        self._failures += 1
        if error.kind == "unreadable":
            return self._failures < _UNREADABLE_ATTEMPTS and _jittered(self._failures)
        return error.is_transient and self._failures < _ATTEMPTS and _jittered(self._failures)

    def _after_rate_limit(self, failure: Failure) -> bool | float:
        # While other requests get through, the limit does lift and this one only missed its turn.
        if self._seen != (answers := self._answers()):
            self._seen, self._waited = answers, 0.0
        self._limited += 1
        if self._waited >= _RATE_LIMIT_SECONDS or self._limited >= _MAX_RATE_LIMITED_ATTEMPTS:
            return False
        self._waited += max(_wait(self._limited), min(failure.retry_after, _MAX_HOLD_SECONDS))
        return _jittered(self._limited)


class Throttle:
    """Spaces calls by the user's rate limit, and holds all of them for a `Retry-After`."""

    def __init__(self, per_minute: float | None, clock: Clock, sleep: Sleep) -> None:
        self._spacing = 60 / per_minute if per_minute else 0.0
        self._clock = clock
        self._sleep = sleep
        self._turn = asyncio.Lock()
        self._next = clock()

    async def wait(self) -> None:
        async with self._turn:
            # A hold may arrive during the sleep.
            while (delay := self._next - self._clock()) > 0:
                await self._sleep(delay)
            self._next = self._clock() + self._spacing

    def hold(self, seconds: float) -> None:
        self._next = max(self._next, self._clock() + min(seconds, _MAX_HOLD_SECONDS))


class StopRule:
    """Stops a command whose calls fail: at once if it is misconfigured, or else if it persists."""

    def __init__(self, rejections: int | None) -> None:
        """`rejections` is how many prompts may be rejected before the first answer.

        None is for a run that resumes, whose set-up has been seen to work.
        """
        self.has_answer = False
        self._rejections = rejections
        self._failures = 0

    def answered(self, endpoint: str, said: Transcript) -> None:
        if not self.has_answer and said.error == "unreadable_response":
            raise InputError(f"{endpoint} did not answer with a chat completion")
        self.has_answer, self._failures = True, 0

    def failed(self, endpoint: str, failure: Failure) -> None:
        """Count a failure. Raises InputError or Unavailable if no more should be sent."""
        self._failures += 1
        # A rate limit has already been waited out by the time that it gets here.
        if failure.kind in ("no_credit", "rate_limited"):
            raise Unavailable(f"{endpoint} {failure}") from None
        allowed = self._rejections is None or self._failures <= self._rejections
        tolerated = failure.rejects_the_prompt and allowed
        if not (self.has_answer or tolerated):
            error: type[EvalgapError] = Unavailable if failure.is_transient else InputError
            raise error(f"{endpoint} {failure}") from None
        if self._failures >= _MAX_FAILURES_IN_A_ROW:
            raise Unavailable(
                f"stopped after {self._failures} failures in a row; {endpoint} {failure}"
            ) from None


def _status(status: int, document: object) -> int:
    """Return the real status. Some gateways answer 200, and put the provider's in the body."""
    if status < 300 and isinstance(document, dict) and not document.get("choices"):
        code = str(error.get("code")) if isinstance(error := document.get("error"), dict) else ""
        return int(code) if re.fullmatch("[45][0-9][0-9]", code) else status
    return status


def _kind(status: int, text: str) -> str:
    if status == 402 or (400 <= status < 500 and _NO_CREDIT.search(text)):
        return "no_credit"
    if status in (403, 429) and _BLAMES_THE_PROMPT.search(text):
        return "bad_request"
    if status in (401, 403) or (status == 400 and _BAD_KEY.search(text)):
        return "key_rejected"
    if status in (404, 405, 410) or status < 400 or "model_not_found" in text:
        return "model_not_found"
    if status in (408, 429):
        return "timeout" if status == 408 else "rate_limited"
    return "bad_request" if status < 500 and status != 409 else "unreachable_or_broken"


def _strings(value: object, names: tuple[str, ...]) -> Iterator[str]:
    """The strings under these names in an error's JSON, whichever provider's shape it has."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item, names)
    elif isinstance(value, dict):
        for name in names:
            quoted = name in ("param", "loc")
            yield from (
                f"'{word}'" if quoted else word for word in _strings(value.get(name), names)
            )


def _without_secrets(text: str, messages: Messages, key: str) -> str:
    """Remove the keys and prompts that providers quote in errors, as a log must hold neither."""
    own = (value for name, value in os.environ.items() if _KEY_VARIABLE.search(name))
    for secret in filter(None, (key, *(v.strip() for v in own if len(v) >= _MIN_KEY_CHARS))):
        # A local server's key may be a letter or two, which other words hold too.
        edge = r"\b" if len(secret) < _MIN_KEY_CHARS else ""
        text = re.sub(edge + re.escape(secret) + edge, "[SECRET]", text)
    text = re.sub(r"\\+[nt]", " ", text[:_READ_CHARS])
    text = Redactor(Redaction()).name(_without_quotes(text, messages))
    return " ".join(text.split())


def _without_quotes(text: str, messages: Messages) -> str:
    """Replace each run of three or more words that the prompt also has."""
    words = list(_WORD.finditer(text))
    runs = _runs([word[0] for word in words])
    contents = (message["content"] for message in messages)
    prompt = _WORD.findall(" ".join(_strings(list(contents), ("text",))))
    shared = set(runs).intersection(_runs(prompt))
    quoted = {at + n for at, run in enumerate(runs) if run in shared for n in range(len(run))}
    pieces, done = [], 0
    for at in sorted(quoted):
        if at - 1 not in quoted:
            pieces += [text[done : words[at].start()], "[PROMPT]"]
        done = words[at].end()
    return "".join(pieces) + text[done:]


def _runs(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(*(words[n:] for n in range(_QUOTED_WORDS)), strict=False))


def _seconds(retry_after: str) -> float:
    """Parse a Retry-After header, which is a number or a date."""
    with suppress(ValueError):
        return max(0.0, float(retry_after))
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return 0.0


def _wait(failures: int) -> float:
    return min(_FIRST_WAIT_SECONDS * 2.0 ** (failures - 1), _MAX_WAIT_SECONDS)


def _jittered(failures: int) -> float:
    return _wait(failures) * random.uniform(1, 1.25)
