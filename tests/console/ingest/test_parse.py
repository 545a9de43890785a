"""`POST /api/v1/exchanges`, as far as the spool."""

import gzip
import json
import subprocess
import sys
import time

import pytest

from evalgap.queue import pack
from evalgap.records import Choice, Message, ToolCall, Unavailable
from tests.support.cascade import PACK

TOKEN = "right-0123456789abcdef"
ONE, TWO = {"prompt": "Héllo", "response": "Hi"}, {"prompt": "Bye", "response": "So long"}
LINES = f"{json.dumps(ONE)}\n{json.dumps(TWO)}\n"
CHAT = {"model": "m", "user": "u1", "messages": [{"role": "user", "content": "Hello"}]}
ANSWER = {"model": "m-1", "choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}]}
STREAM = 'data: {"choices": [{"delta": {"content": "Hi"}}]}\n\ndata: [DONE]\n\n'


async def test_every_form_of_a_body_is_the_same_post(gateway):
    assert await gateway.post([ONE, TWO]) == (
        202,
        {"read": 2, "queued": 2, "repeated": 0, "expired": 0},
    )
    for body, headers in [
        (LINES, {"Content_Type": "application/x-ndjson; charset=utf-8"}),
        (json.dumps([ONE, TWO], indent=2), {}),
        (LINES.encode("utf-16"), {}),
        (gzip.compress(LINES.encode()), {"Content_Encoding": "gzip"}),
        ("\ufeffPrompt;Response\r\nHéllo;Hi\r\nBye;So long\r\n", {"Content_Type": "text/csv"}),
    ]:
        assert (await gateway.post(body, **headers))[1]["repeated"] == 2
    status = gateway.spool.status()
    assert (status.seen, status.sampled, status.posted, status.pending) == (2, 2, 2, 2)
    assert [(p.source, p.transcript.messages[0].content) for p in gateway.spooled()] == [
        ("production", "Héllo"),
        ("production", "Bye"),
    ]


async def test_a_retry_adds_nothing_and_different_posts_stay_apart(gateway):
    for body, query, headers, new in [
        (ONE, "", {}, 1),
        ([ONE, ONE], "", {}, 2),
        (ONE, "deployment=other", {}, 1),
        (ONE, "as=eval&run=v1", {}, 1),
        (ONE, "", {"Idempotency_Key": "a"}, 1),
        (ONE, "", {"Idempotency_Key": "b"}, 1),
        (TWO, "", {"Idempotency_Key": "b"}, 1),
        (ONE | {"note": 1}, "", {}, 1),
        (ONE | {"id": 1}, "", {"Idempotency_Key": "c"}, 1),
        ([ONE | {"id": 1}, TWO | {"id": 2}], "", {"Idempotency_Key": "d"}, 1),
        (TWO | {"id": 1}, "", {}, 1),
    ]:
        assert [await gateway.queued(body, query, **headers) for _ in "12"] == [new, 0], body


@pytest.mark.parametrize(
    "row",
    [
        {"request": CHAT, "response": ANSWER},
        {"request": json.dumps(CHAT), "response": json.dumps(ANSWER)},
        {"request": CHAT, "response": STREAM},
        CHAT | {"response": ANSWER},
        {"request": CHAT, "response": "Hi"},
        {"request_body": CHAT, "response_body": ANSWER},
        {
            "request": CHAT,
            "response": {
                "type": "message",
                "content": [{"type": "text", "text": "Hi"}],
                "stop_reason": "end_turn",
            },
        },
        {
            "request": {"model": "m", "user": "u1", "input": "Hello"},
            "response": {
                "status": "completed",
                "output": [{"type": "message", "content": [{"type": "output_text", "text": "Hi"}]}],
            },
        },
    ],
    ids=lambda _: "",
)
async def test_what_a_gateway_logs_is_read_as_the_proxy_would(gateway, row):
    await gateway.queued(row)
    [posted] = gateway.spooled()
    said = posted.transcript
    assert (posted.deployment, said.user, said.error) == ("m", "u1", "")
    assert (said.messages, said.choices[0].text) == ((Message("user", "Hello"),), "Hi")


async def test_the_reply_names_what_was_ignored_and_what_cannot_be_judged(gateway):
    rows = [ONE | {"traceId": "t", "user_id": "u"}, ONE | {"response": "[REDACTED]"}]
    _, receipt = await gateway.post([*rows, ONE | {"response": None}])
    assert receipt["ignored_columns"] == ["traceId"]
    assert receipt["unscored"] == {"withheld": 1, "empty_answer": 1}


async def test_a_logged_exchange_keeps_its_details_and_no_credential(connect):
    gateway = await connect(tokens={"ingest": TOKEN})
    call = {"message": {"tool_calls": [{"function": {"name": "f", "arguments": TOKEN}}]}}
    created = int(time.time()) - 3600
    answer = ANSWER | {"created": created, "choices": [*ANSWER["choices"], call]}
    request = CHAT | {"temperature": 0.5, "api_key": "the-providers-key"}
    rows = [
        {"request": request, "response": answer, "user": "u2", "deployment": "shop"},
        {"request": CHAT, "response": {"error": {"message": "bad key: the-providers-key"}}},
        ONE | {"time": "2001-01-01"},
        ONE | {"task": "call 415-555-0134"},
    ]
    assert (await gateway.post(rows, Authorization=f"Bearer {TOKEN}"))[1]["expired"] == 1
    first, failed, tagged = gateway.spooled()
    assert tagged.tags == {"task": "call [PHONE]"}
    said = first.transcript
    assert (first.deployment, first.time.timestamp(), said.user) == ("shop", created, "u2")
    assert (said.decoding, said.model_version) == ({"temperature": 0.5}, "m-1")
    assert said.choices[1] == Choice(tool_calls=(ToolCall("f", "[SECRET]"),))
    assert not failed.transcript.complete
    assert b"providers-key" not in pack(first) + pack(failed)


@pytest.mark.parametrize(
    ("third", "problem"),
    [
        (b'{"prompt": "cut', "not valid JSON"),
        (b'{"prompt": "Hi"}', "no `response`"),
        (b"[1]", "must be a JSON object"),
        (b'{"prompt": "caf\x00\xe9", "response": ""}', "UTF-8"),
        (b'{"a":' * 300 + b"1" + b"}" * 300, "nested"),
        (ONE | {"time": "01/02/2026"}, "dates=dmy"),
        (ONE | {"rule": "hunny"}, "did you mean honey?"),
        (ONE | {"rule": "advice"}, "needs an LLM judge"),
        ({"request": CHAT}, "no `response`"),
        ({"messages": {}, "response": ANSWER}, "`messages` is empty"),
        ({"messages": [{"role": "user", "body": "Hi"}], "response": "Hi"}, "cannot be found"),
        ({"request": {"model": "m"}, "response": ANSWER}, "no `messages`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_line_is_named_and_nothing_is_queued(connect, tmp_path, third, problem):
    (tmp_path / "pack.yaml").write_text(PACK)
    gateway = await connect(rules=[tmp_path / "pack.yaml"])
    third = third if isinstance(third, bytes) else json.dumps(third).encode()
    status, answer = await gateway.post(LINES.encode() + third)
    assert (status, answer["error"]["line"], gateway.spool.status().sampled) == (400, 3, 0)
    assert "the body, line 3: " in answer["error"]["message"]
    assert problem in answer["error"]["message"]


async def test_what_is_no_list_of_records_is_refused(gateway):
    for body in (b"", b"[]", b"prompt,response\na,b", b"PK\x03\x04", gzip.compress(b"{}")):
        assert await gateway.refused(body) == (400, "bad_body")
    assert await gateway.refused(b"PAR1\0\0", Content_Type="text/csv") == (400, "bad_body")
    for query in ("as=eval", "as=evil", "run=v1", "source=eval", "as=eval&run=a%0Ab", "as=&as="):
        assert await gateway.refused(ONE, query) == (400, "bad_parameter")
    assert await gateway.refused(ONE, "keep_scores=true") == (400, "bad_body")
    assert await gateway.refused(LINES, Content_Encoding="gzip") == (400, "bad_body")


async def test_a_post_is_bounded_once_decompressed(connect, monkeypatch):
    gateway = await connect(limits={"post": 1000})
    large = json.dumps(ONE | {"response": "x" * 1000}).encode()
    for _ in range(10):
        assert await gateway.refused(large) == (413, "too_large")
        packed = gzip.compress(large)
        assert await gateway.refused(packed, Content_Encoding="gzip") == (413, "too_large")
        await gateway.queued(ONE | {"response": "x" * 900})
    monkeypatch.setattr("evalgap.console.ingest.parse._MAX_RECORDS", 1)
    assert await gateway.refused([ONE, TWO]) == (413, "too_large")


async def test_a_full_or_broken_spool_asks_for_the_whole_post_again(connect, monkeypatch):
    gateway = await connect(limits={"spool": 5000})
    large = ONE | {"response": "x" * 3000}
    await gateway.queued(large)
    assert await gateway.refused([TWO, large]) == (503, "spool_full")
    assert gateway.response.headers["Retry-After"] == "10"
    assert await gateway.queued(large) == 0
    assert await gateway.refused([large, large]) == (413, "too_large")
    gateway.spool.settle([1], {})

    def fail(*_):
        raise Unavailable("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("evalgap.queue.Spool._count", fail)
        assert await gateway.refused([TWO, large]) == (503, "unavailable")
    assert await gateway.queued([TWO, large]) == 2


async def test_wherever_a_token_is_set_a_post_needs_it(connect):
    gateway = await connect(tokens={"ingest": TOKEN}, admin_host="0.0.0.0")
    assert await gateway.refused(ONE) == (401, "unauthorized")
    for shown in (TOKEN, f"Basic {TOKEN}", f"Bearer {TOKEN}x", "Bearer"):
        assert await gateway.refused(ONE, Authorization=shown) == (401, "unauthorized")
    assert await gateway.queued(ONE, Authorization=f"bearer {TOKEN}", Host="evalgap.internal")
    assert [line["code"] for line in gateway.logs] == ["unauthorized"]
    assert (await gateway.client.get("/api/v1/status")).status == 200


async def test_with_no_token_only_a_loopback_port_takes_posts(connect):
    gateway = await connect(admin_host="0.0.0.0")
    assert await gateway.refused(ONE) == (403, "token_not_set")


async def test_a_web_page_cannot_post(gateway):
    for origin in ("https://page.test", "null", "http://localhost:3000"):
        assert await gateway.refused(ONE, Origin=origin) == (403, "from_browser")
    for host in ("page.test:8081", "127.0.0.1.page.test", "localhost.page.test"):
        assert await gateway.refused(ONE, Host=host) == (403, "foreign_host")
    for kind in ("text/plain; application/json", "application/x-www-form-urlencoded", ""):
        assert await gateway.refused(ONE, Content_Type=kind) == (415, "bad_content_type")
    preflight = await gateway.client.options("/api/v1/exchanges")
    assert (preflight.status, "Access-Control-Allow-Origin" in preflight.headers) == (405, False)
    for host in ("localhost:8081", "[::1]:8081", "127.0.0.1"):
        await gateway.queued(ONE, Host=host)


def test_taking_posts_loads_no_model_and_no_store():
    heavy = {"chdb", "clickhouse_connect", "litellm", "onnxruntime", "pyarrow"}
    code = (
        "import sys, evalgap.console.ingest.parse, evalgap.runtime.supervisor; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not heavy & set(loaded.decode().split())
