import gzip
import json
import random
import tracemalloc
import zlib

import brotli
import pytest

from evalgap.ingest.wire import parse_json
from evalgap.ingest.wire.body import zstd
from evalgap.records import Unreadable
from evalgap.settings import Limits
from tests.ingest.wire.builders import REQUEST, completion, encode, read, says, text_of

PACKERS = [
    pytest.param("gzip", gzip.compress, id="gzip"),
    pytest.param("X-GZip", gzip.compress, id="x-gzip"),
    pytest.param("deflate", zlib.compress, id="deflate"),
    pytest.param("deflate", lambda data: zlib.compress(data, wbits=-15), id="raw deflate"),
    pytest.param("br", lambda data: brotli.compress(data, quality=2), id="br"),
    pytest.param("zstd", zstd.compress, id="zstd"),
    pytest.param(
        "gzip, identity,ZSTD", lambda data: zstd.compress(gzip.compress(data)), id="stacked"
    ),
]
# Several blocks long in every format, so that half of it decodes to something.
PIECES = [random.Random(seed).randbytes(500).hex() for seed in range(300)]
TEXT, STREAM = "".join(PIECES), says(*PIECES)


@pytest.mark.parametrize(("name", "pack"), PACKERS)
def test_both_bodies_are_decoded(name, pack):
    packed = read(
        pack(STREAM), pack(encode(REQUEST)), request_encoding=name, response_encoding=name
    )
    assert packed == read(STREAM)


@pytest.mark.parametrize(("name", "pack"), PACKERS)
def test_a_truncated_body_gives_what_it_holds(name, pack):
    packed = pack(STREAM)
    transcript = read(packed[: len(packed) * 3 // 4], response_encoding=name)
    assert transcript.error == "truncated"
    assert TEXT.startswith(transcript.choices[0].text)
    assert len(transcript.choices[0].text) > len(TEXT) // 4


@pytest.mark.parametrize(("name", "pack"), PACKERS)
def test_a_bomb_is_stopped_before_it_fills_memory(name, pack):
    bomb, limits = pack(b" " * 2**23), Limits(capture=2**17)
    for fields in (
        {"request": bomb, "request_encoding": name},
        {"response": bomb, "response_encoding": name},
    ):
        tracemalloc.start()
        try:
            with pytest.raises(Unreadable, match="too_large"):
                read(limits=limits, **fields)
            assert tracemalloc.get_traced_memory()[1] < 2**20
        finally:
            tracemalloc.stop()


@pytest.mark.parametrize(("name", "pack"), [*PACKERS, pytest.param("", bytes, id="plain")])
def test_request_and_response_share_the_limit_to_the_byte(name, pack):
    size = len(encode(REQUEST)) + len(STREAM)
    assert read(pack(STREAM), response_encoding=name, limits=Limits(capture=size)).complete
    with pytest.raises(Unreadable, match="too_large"):
        read(pack(STREAM), response_encoding=name, limits=Limits(capture=size - 1))


@pytest.mark.parametrize(("name", "pack"), [("gzip", gzip.compress), ("zstd", zstd.compress)])
def test_members_follow_one_another(name, pack):
    members = b"".join(map(pack, STREAM.splitlines(keepends=True)))
    assert text_of(members + b"\0\0", response_encoding=name) == TEXT


def test_a_missing_trailer_matters_only_if_nobody_hung_up():
    cut = gzip.compress(says("Hi"))[:-8]
    assert read(cut, response_encoding="gzip", ending="client_left").complete
    assert read(cut, response_encoding="gzip").error == "truncated"


@pytest.mark.parametrize("name", ["gzip", "deflate", "br", "zstd", "compress", "gzip," * 6])
def test_a_body_that_is_not_what_its_encoding_says(name):
    assert read(b"\xff" * 64, response_encoding=name).error == "unreadable_response"
    with pytest.raises(Unreadable, match="unreadable"):
        read(request=b"\xff" * 64, request_encoding=name)


def test_nesting_is_allowed_up_to_the_limit():
    assert parse_json('[{"a":' * 100 + "1" + "}]" * 100, 200)
    with pytest.raises(Unreadable, match="too_deep"):
        parse_json('[{"a":' * 100 + "[]" + "}]" * 100, 200)


def test_brackets_in_strings_and_side_by_side_are_not_nesting():
    value = ["[" * 50, "\\", '"' + "{" * 50, "", *[[]] * 50]
    assert parse_json(json.dumps(value), 2) == value


def test_brackets_in_strings_do_not_hide_nesting():
    with pytest.raises(Unreadable, match="too_deep"):
        parse_json('["]\\\\", ' * 10 + "1" + "]" * 10, 9)


@pytest.mark.parametrize(
    ("side", "before"), [("request", b""), ("response", b""), ("response", b"data: ")]
)
def test_a_capture_that_is_too_deep_is_dropped(side, before):
    with pytest.raises(Unreadable, match="too_deep"):
        read(**{side: before + b'{"a":' + b"[" * 100_000})


def test_the_deepest_setting_does_not_overflow_the_stack():
    arguments = json.loads("[" * 490 + "]" * 490)
    body = completion(tool_calls=[{"function": {"name": "f", "arguments": arguments}}])
    [call] = read(body, limits=Limits(json_depth=500)).choices[0].tool_calls
    assert call.arguments == "[" * 490 + "]" * 490


def test_bad_json_is_refused_with_its_line():
    with pytest.raises(json.JSONDecodeError, match="line 2"):
        parse_json("[1,\n}", 200)
