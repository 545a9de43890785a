"""Changes that keep an input well-formed, and so reach what lies behind its parser."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import Any

import msgspec

# fmt: off
_ODD: tuple[object, ...] = (
    None, True, False, 0, -1, 2**32, 2**63, 10**400, 0.5, -1e308, 1e18, float("nan"), float("inf"),
    "", " ", "\0", "\ud83d", "é" * 300, "{", "[[]]", '{"\ud83d": 1}', "1e999", "²", "-", "NaN",
    "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2026-01-01T00:00:00",
    [], [None], [[]], [{}], ["a", 1], {}, {"": None}, {"\ud83d": "\ud83d"}, {"type": []},
)
# fmt: on


def mutate(data: bytes, random: Random) -> bytes:
    """Change a value in JSON, in one line's JSON or in MessagePack; or else change some bytes."""
    lines = data.split(b"\n")
    at = random.randrange(len(lines))
    name, brace, rest = lines[at].partition(b"{")

    def in_line(value: object) -> bytes:
        return b"\n".join([*lines[:at], name + _json(value), *lines[at + 1 :]])

    forms: list[tuple[bytes, Callable[[bytes], Any], Callable[[Any], bytes]]] = [
        (data, json.loads, _json),
        (data, msgspec.msgpack.decode, msgspec.msgpack.encode),
        (brace + rest, json.loads, in_line),
    ]
    for part, decode, encode in forms if random.random() < 0.85 else ():
        with suppress(ValueError, TypeError, OverflowError, RecursionError, msgspec.MsgspecError):
            return encode(_changed(decode(part), random))
    return _spliced(data, random)


def _json(value: object) -> bytes:
    return json.dumps(value).encode()


def _changed(value: object, random: Random) -> object:
    root = [value]
    places = list(_places(root))
    holder, key = random.choice(places)
    other, other_key = random.choice(places)
    chance = random.random()
    if chance < 0.1 and holder is not root:
        del holder[key]
    elif chance < 0.2 and isinstance(holder, dict):
        holder[random.choice(("\ud83d", "", str(other_key)))] = holder.pop(key)
    else:
        holder[key] = other[other_key] if chance < 0.3 else random.choice(_ODD)
    return root[0]


def _places(holder: object) -> Iterator[tuple[Any, Any]]:
    if isinstance(holder, dict | list):
        for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
            yield holder, key
            yield from _places(value)


def _spliced(data: bytes, random: Random) -> bytes:
    start, source = random.randint(0, len(data)), random.randint(0, len(data))
    odd = str(random.choice(_ODD)).encode(errors="replace")
    piece = random.choice((b"", random.randbytes(1), odd, data[source : source + 16]))
    end = random.choice((start, start + 1, start + len(piece), start + len(piece), len(data)))
    return data[:start] + piece + data[end:]
