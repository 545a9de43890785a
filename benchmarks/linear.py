"""Whether redaction and the other readers of strangers' text take linear time.

python -m benchmarks.linear

Each reader gets texts that are built to make a pattern start again and again, or run far and then
fail. Ten times the length should cost about ten times the CPU; a quadratic pattern costs a hundred.
"""

import argparse
import itertools
import sys
import time
from collections.abc import Callable

from evalgap.ingest.privacy import Redactor, remove_own_keys
from evalgap.ingest.wire import body
from evalgap.ingest.wire.reasoning import split_thinking
from evalgap.records import Capture, Message, Transcript
from evalgap.settings import Redaction

SHORT = 2_000
WORST_ALLOWED = 30

# fmt: off
OPENINGS = (
    "", "password: ", 'password="', "my password is ", "token=a.", "Bearer ", "authorization: bot ",
    "https://", "https://a:", "?key=", "?", "sk-", "eyJ", "-----BEGIN PRIVATE KEY-----", "curl ",
    "key ", "a@", "+1 ", "phone ", "account ", "DE89", "4111 ", "<think>", "```", "data:",
    "name: password\n", '"value":"', '{"name":"password","value":"', "name=", "mysql ", "echo ",
    "curl -u ", "--", "Cookie: ", "cookies={", "a,password\n", "(a,password) values (", "(",
    "móvil ", "create user a identified ", "htpasswd -b ", 'password", "', "from a@", "hotline ",
    '"httpOnly":', "password: abc123 abc123 ",
)
RUNS = (
    "a", "1", "1 ", "12-", "1.", " ", "\n", "a.", "a_", "-", "\\", "\\n", '"', "@", ":", "%40", "(",
    "`", "\n~~~", "\n<think>", "\uff11", "a,", "a=b; ", "'", "(1)",
)
# fmt: on
# So that no pattern is skipped for want of the words or digits that it looks for.
CUES = (
    "\0 private key eyj bearer authorization :// = hooks sk- password @ think> 0000000000000"
    " cookie values mysql identified by only \ttrue\t"
)

_CAPTURE = Capture(id="a", time=0, api="chat", secrets=("s",))
READERS: dict[str, Callable[[str], object]] = {
    "redaction": Redactor(Redaction()).text,
    "own keys": lambda text: remove_own_keys(
        Transcript(messages=(Message("user", text),)), _CAPTURE
    ),
    "think tags": split_thinking,
    "events": lambda text: list(body.events(text.encode())),
}


def shapes() -> list[tuple[str, str]]:
    """An opening and then a long run, or each opening over and over."""
    once = itertools.product(OPENINGS, RUNS)
    return [*once, *(("", opening + end) for opening in OPENINGS[1:] for end in ("", "a1", "\n"))]


def seconds(read: Callable[[str], object], shape: tuple[str, str], length: int) -> float:
    opening, run = shape
    text = opening + run * (length // len(run)) + CUES
    started = time.process_time()
    read(text)
    return time.process_time() - started


def ratio(read: Callable[[str], object], shape: tuple[str, str], tries: int) -> float:
    short, long = (min(seconds(read, shape, n) for _ in range(tries)) for n in (SHORT, 10 * SHORT))
    return long / max(short, 1e-4)


def main() -> bool:
    linear = True
    for name, read in READERS.items():
        # One try is noisy, so the worst few are timed again.
        suspects = sorted(shapes(), key=lambda shape: ratio(read, shape, 1))[-20:]
        worst, shape = max((ratio(read, shape, 3), shape) for shape in suspects)
        print(f"{name}: at most {worst:.1f} times the CPU over {len(shapes())} texts, for {shape}")
        linear &= worst < WORST_ALLOWED
    return linear


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    sys.exit(not main())
