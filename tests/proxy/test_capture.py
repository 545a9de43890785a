"""What is copied, what is left out, and that every sample is accounted for."""

import threading
import time
import uuid

import pytest

from evalgap.proxy.pending import uuid7
from evalgap.records import Capture
from tests.proxy.harness import CHAT, QUESTION, request
from tests.support.upstream import reply, stream

KEY = "sk-test/0123456789abcdef"
TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
OURS = ["X-Evalgap-User: ann", "x-evalgap-conversation: c1", "X-EVALGAP-Deployment: shop"]


def test_a_sample_holds_the_exchange_and_its_keys(proxy, upstream):
    upstream.script, before = reply(b'{"a":1}'), time.time()
    proxy.ask(headers=[*OURS, f"traceparent: {TRACE}"])
    [capture] = proxy.captures()
    assert before <= capture.time < capture.time + capture.duration <= time.time()
    assert capture == Capture(
        id=capture.id,
        time=capture.time,
        duration=capture.duration,
        api="chat",
        upstream="default",
        deployment="shop",
        user="ann",
        conversation="c1",
        traceparent=TRACE,
        request=QUESTION,
        status=200,
        content_type="application/json",
        response=b'{"a":1}',
    )
    assert uuid.UUID(capture.id).int >> 80 == pytest.approx(capture.time * 1000, abs=1)


def test_ids_are_uuids_of_version_7_in_order_of_time():
    ids = [uuid7(1_800_000_000 + n / 10_000) for n in range(1000)]
    assert ids == sorted(ids)
    assert {uuid.UUID(id_).version for id_ in ids} == {7}
    assert uuid7(1) != uuid7(1)


def test_the_upstream_cannot_tell_which_requests_are_sampled(start, upstream):
    proxy = start(sample_rate=0.5)
    for _ in range(60):
        proxy.ask(headers=[*OURS, "X-Evalgap-Anything: 1"])
    proxy.ask(headers=["X-Evalgap-Opt-Out: 1"])
    proxy.ask()
    assert 0 < proxy.stop().sampled < 60
    assert len({got.head for got in upstream.requests}) == 1
    assert {capture.probability for capture in proxy.spooled()} == {0.5}


def test_a_request_can_opt_out(proxy):
    for value in ("1", "true", "please", "", "0", "False", "NO"):
        proxy.ask(headers=[f"X-Evalgap-Opt-Out: {value}"])
    status = proxy.stop()
    assert (status.seen, status.opted_out, status.sampled) == (7, 3, 4)


def test_other_apis_are_relayed_and_not_counted(proxy):
    for path in ("/v1/embeddings", "/v1/audio/transcriptions", "/v1/messages/count_tokens"):
        assert proxy.ask(path).status == 200
    assert proxy.ask(CHAT, None, method="GET").status == 200
    assert proxy.stop().seen == 0


def test_azures_path_gives_the_model(proxy):
    proxy.ask("/openai/deployments/my%20gpt/chat/completions?api-version=1")
    assert proxy.captures()[0].path_model == "my gpt"


def test_a_prefix_names_the_deployment_before_a_header_can(start):
    proxy = start(deployments={"help": {"prefix": "/help"}})
    for path in ("/help" + CHAT, CHAT):
        proxy.ask(path, headers=["X-Evalgap-Deployment: " + "x" * 999])
    assert [capture.deployment for capture in proxy.captures(2)] == ["help", "x" * 200]


def test_keys_come_from_the_first_configured_header_that_is_present(start, upstream):
    proxy = start(user_headers=["x-absent", "X-Account", "x-evalgap-user"])
    proxy.ask(headers=["X-Evalgap-User: second", "x-account: first"])
    assert proxy.captures()[0].user == "first"
    assert upstream.requests[0].header("x-account") == "first"


@pytest.mark.parametrize("trace", [TRACE + "0", "ff" + TRACE[2:], f"00-{'0' * 32}{TRACE[35:]}"])
def test_an_invalid_traceparent_is_relayed_and_not_copied(proxy, upstream, trace):
    proxy.ask(headers=[f"traceparent: {trace}"])
    assert proxy.captures()[0].traceparent == ""
    assert upstream.requests[0].header("traceparent") == trace


def test_header_bytes_that_are_not_utf8_are_captured(proxy, upstream):
    upstream.script = reply(content_type=b"\xff", headers=[("Content-Encoding", b"\xfe")])
    names = ["X-Evalgap-User", "X-Evalgap-Deployment", "Content-Encoding", "traceparent", "Cookie"]
    proxy.ask("/openai/deployments/%ff/completions", headers=[f"{name}: \xe9" for name in names])
    [capture] = proxy.captures()
    assert (capture.user, capture.content_type) == (r"\xe9", r"\xff")


@pytest.mark.parametrize(
    ("query", "header"),
    [
        ("", f"Authorization: Bearer {KEY}"),
        ("", f"api-key: {KEY}"),
        ("", f"X-Api-Key: {KEY}"),
        ("", f"x-goog-api-key: {KEY}"),
        ("", f'Cookie: a=b; session="{KEY}"'),
        (f"?key={KEY}", "a: b"),
        (f"?a=b&API_KEY={KEY.replace('/', '%2F')}", "a: b"),
        (f"?access_token={KEY}", "a: b"),
    ],
)
def test_a_requests_key_is_nowhere_on_disk_even_when_it_is_quoted(proxy, upstream, query, header):
    said = f"my key is {KEY}.".encode()
    upstream.script = stream([said[:20], 0.01, said[20:], said.replace(b"/", rb"\/")])
    assert proxy.ask(CHAT + query, said, [header, f"X-Evalgap-User: {KEY}"]).body.startswith(said)
    assert upstream.requests[0].body == said
    assert proxy.captures()[0].request == b"my key is " + b"*" * len(KEY) + b"."
    files = [file.read_bytes() for file in proxy.settings.data_dir.rglob("*.sqlite3*")]
    assert any(b"my key is" in data for data in files)
    assert not any(KEY[-16:].encode() in data for data in files)


@pytest.mark.parametrize(
    ("key", "kept"),
    [("anything", True), ("sk-1234", True), ("12345678", True), ("sk-12345", False)],
)
def test_a_dummy_key_is_left_in_the_text(proxy, key, kept):
    proxy.ask(body=key.encode(), headers=[f"Authorization: Bearer {key}"])
    assert (proxy.captures()[0].request == key.encode()) is kept


def test_a_sample_with_more_keys_than_can_be_searched_for_is_dropped(proxy):
    proxy.ask(headers=["Cookie: " + "; ".join(f"key=secret-{n}" for n in range(99))])
    assert proxy.stop().dropped_by_reason == {"too_many_credentials": 1}


def test_the_body_of_an_error_is_not_spooled(proxy, upstream):
    upstream.script = reply(b"bad key sk-te***def", "401 Unauthorized")
    proxy.ask()
    [capture] = proxy.captures()
    assert (capture.status, capture.response, capture.ending) == (401, b"", "complete")


@pytest.mark.parametrize(("code", "kept"), [(b"content_filter", True), (b"bad_key", False)])
def test_of_a_400_only_a_content_filters_body_is_spooled(proxy, upstream, code, kept):
    body = b'{"error": {"code": "%s"}}' % code
    upstream.script = reply(body, "400 Bad Request")
    proxy.ask()
    assert proxy.captures()[0].response == body * kept


def test_an_exchange_past_the_capture_limit_is_relayed_whole_and_counted(start, upstream):
    proxy, upstream.script = start(limits={"capture": 1000}), reply(bytes(600))
    for size in (400, 401, 5000):
        assert proxy.ask(body=bytes(size)).body == bytes(600)
    status = proxy.stop()
    assert (status.pending, status.dropped_by_reason) == (1, {"too_large": 2})


def test_open_exchanges_share_the_memory_and_give_it_back(start, upstream):
    proxy, done = start(limits={"capture_memory": 100_000}), threading.Event()
    upstream.script = stream([done, b"a"])
    with proxy.connect() as first, proxy.connect() as second:
        first_answer = first.send(request(body=bytes(60_000))).head()
        second_answer = second.send(request(body=bytes(60_000))).head()
        done.set()
        assert first.answer(first_answer).body == second.answer(second_answer).body == b"a"
    proxy.captures(2)
    proxy.ask("/completions", bytes(10))
    proxy.captures(3)
    proxy.ask(body=bytes(95_000))
    status = proxy.stop()
    assert (status.pending, status.dropped_by_reason) == (3, {"memory_full": 1})


def test_tiny_chunks_are_charged_for_what_they_really_cost(start, upstream):
    proxy, gates = start(limits={"capture_memory": 2500}), [threading.Event() for _ in range(25)]
    upstream.script = stream([step for gate in gates for step in (gate, b"a")])
    with proxy.connect() as client:
        client.send(request()).head()
        for gate in gates:
            gate.set()
            assert client.chunk() == b"a"
        assert client.chunk() == b""
    assert proxy.stop().dropped_by_reason == {"memory_full": 1}


@pytest.mark.parametrize(
    ("broken", "sampled"),
    [
        ("sampling.Sampler.draw", 0),
        ("capture.PendingCapture", 1),
        ("capture._Copy._keep", 1),
        ("writer.Writer.reserve", 1),
        ("writer.Writer.submit", 1),
        ("pending.uuid7", 1),
        ("writer.pack", 1),
    ],
)
def test_a_fault_in_monitoring_costs_only_the_sample(
    proxy, upstream, monkeypatch, logs, broken, sampled
):
    upstream.script = stream([b"a", 0.01, b"b"])
    with monkeypatch.context() as patch:
        patch.setattr(f"evalgap.proxy.{broken}", lambda *_: int(KEY))
        faulty = proxy.ask()
        proxy.captures(sampled)
    assert faulty == proxy.ask()
    assert upstream.requests[0].head == upstream.requests[1].head
    status = proxy.stop()
    assert (status.seen, status.pending, status.dropped) == (2, 1, sampled)
    assert "ValueError" in repr(logs)
    assert KEY not in repr(logs)


@pytest.mark.parametrize("broken", ["capture.PendingCapture", "capture._Copy._keep"])
def test_a_request_survives_a_fault_in_counting_the_fault(proxy, monkeypatch, broken):
    for name in (broken, "writer.Writer.drop"):
        monkeypatch.setattr(f"evalgap.proxy.{name}", lambda *_: 1 / 0)
    assert proxy.ask().status == 200


def test_what_only_resembles_a_key_still_names_the_model_and_tells_users_apart(proxy):
    body = b'{"model": "llama3.1", "messages": [], "theme": "solarized-2"}'
    for user in ("0123456789-first", "0123456789-other"):
        cookies = f"Cookie: session={user}; theme=solarized-2"
        proxy.ask(
            body=body,
            headers=["Authorization: Bearer llama3.1", cookies, f"X-Evalgap-User: {user}"],
        )
    first, other = proxy.captures(2)
    assert first.request == body
    assert first.user != other.user
    assert "0123456789" not in first.user


@pytest.mark.parametrize("limit", ["capture", "capture_memory"])
def test_a_request_that_is_too_big_to_copy_is_no_loss_if_the_upstream_rejects_it(
    start, upstream, limit
):
    proxy, upstream.script = start(limits={limit: 5000}), reply(status="401 Unauthorized")
    assert proxy.ask(body=bytes(6000)).status == 401
    assert proxy.stop().dropped_by_reason == {"rejected": 1}


def test_answered_requests_are_still_all_sampled_after_a_burst_of_rejected_ones(start, upstream):
    proxy, upstream.script = start(sample_rate={}), reply(status="401 Unauthorized")
    with proxy.connect() as client:
        for _ in range(300):
            client.send(request()).answer()
    upstream.script = reply()
    for _ in range(3):
        proxy.ask()
    proxy.stop()
    assert [each.probability for each in proxy.spooled() if each.status == 200] == [1, 1, 1]
