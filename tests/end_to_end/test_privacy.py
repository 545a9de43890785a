"""What `serve` writes, and what it must never write."""

import gzip
import json
import socket
import stat
import urllib.request
import zipfile
from dataclasses import replace

import pytest

from evalgap.settings import CREDENTIAL_HEADERS
from tests.support.product import files_holding, wait_for, write_lines
from tests.support.provider import HONEY, NO_WARNING, answering
from tests.support.upstream import Upstream, reply

pytestmark = pytest.mark.in_process

KEY = "planted" + "7key" * 6
"""It has no known shape, so only its being the request's own credential gives it away."""
PASTED = "sk-" + "8pasted" * 5
"""Somebody else's. It waits in the spool like any other text, and is then known by its shape."""
CHAT = "/v1/chat/completions"


def everywhere(key, **more):
    call = {"function": {"name": key, "arguments": json.dumps({"url": f"https://a.test/{key}"})}}
    turns = [
        {"role": "system", "content": f"See {key}.", "name": key},
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "content": {"found": key}},
        {"role": "user", "content": f"{HONEY} {key}"},
    ]
    about = {"user": key, "metadata": {"session_id": key}, "reasoning_effort": key}
    return {"model": f"ft:{key}", "messages": turns, **about, **more}


def quoting(sent):
    """An upstream that repeats the key: in a stream, in a packed answer, or in an error."""
    if sent.header("content-encoding"):
        sent = replace(sent, body=gzip.decompress(sent.body))
    if sent.json().get("stream"):
        return answering(f"You said **{KEY}**")(sent)
    if sent.header("accept-encoding") == "gzip":
        answer = {"id": KEY, "model": KEY, "choices": [{"message": {"reasoning": KEY}}]}
        packed = gzip.compress(json.dumps(answer).encode())
        return reply(packed, headers=[("Content-Encoding", "gzip")], content_type=f"a/{KEY}")
    return reply(json.dumps({"error": {"message": f"Bad key {KEY}"}}).encode(), f"401 {KEY}")


def named(key):
    return {f"X-Evalgap-{name}": key for name in ("User", "Conversation", "Deployment")}


def requests():
    own, packed = {"api-key": KEY}, {"api-key": KEY, "Content-Encoding": "gzip"}
    forms = {"cookie": f"session={KEY}", "authorization": f"Bearer {KEY}"}
    for header in CREDENTIAL_HEADERS:
        yield everywhere(KEY), CHAT, {header: forms.get(header, KEY)} | named(KEY)
    for path in (f"{CHAT}?key={KEY}", f"{CHAT}?access_token={KEY}", f"/down{CHAT}?api-key={KEY}"):
        yield everywhere(KEY), path, {"traceparent": KEY}
    yield HONEY, f"/openai/deployments/{KEY}/chat/completions", own
    yield HONEY, CHAT, own | {f"X-Evalgap-{name}": KEY for name in ("Run", "Rule", "Cluster")}
    yield HONEY, CHAT, own | {"Accept-Encoding": "gzip"}
    yield gzip.compress(json.dumps(everywhere(KEY, stream=True)).encode()), CHAT, packed
    yield everywhere(PASTED), CHAT, named(PASTED)


def post_failures(server):
    """Enough for an alert, on a deployment that is named by a key."""
    about = {"deployment": PASTED, "cluster": PASTED, "tags": {"task": PASTED}}
    quoted = everywhere(PASTED, response=PASTED, model_version=PASTED, **about)
    rows = [quoted, *[{"deployment": PASTED, "rule": "r", "passed": False}] * 100]
    body = json.dumps([{"passed": False, "rule": "r"} | row for row in rows]).encode()
    headers = {"Content-Type": "application/json", "Idempotency-Key": KEY}
    url = f"{server.admin}/api/v1/exchanges?keep_scores=true"
    urllib.request.urlopen(urllib.request.Request(url, body, headers)).close()
    return len(rows)


def test_a_key_is_in_nothing_that_is_written_wherever_a_client_puts_it(product):
    product.env["EVALGAP_GAP__EVERY_SECONDS"] = "1"
    evals = [{"deployment": PASTED, "rule": "r", "passed": True}] * 100
    file = write_lines(product.folder / "eval.jsonl", evals)
    product.run("import", file, "--as=eval", "--keep-scores")
    file.unlink()
    with Upstream(quoting) as upstream, Upstream() as hook, socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        down = f"down=http://127.0.0.1:{refusing.getsockname()[1]}"
        flags = ("--upstream", upstream.url, "--upstream", down, "--webhook", f"{hook.url}/{KEY}")
        with product.serving(*flags, "--sample-rate", 1) as server:
            worker = server.child("worker")
            worker.suspend()
            statuses = [server.post(*request)[0] for request in requests()]
            assert set(statuses) == {200, 401, 502}
            host = server.url.removeprefix("http://")
            for head in (
                f"POST / HTTP/1.1\r\napi-key : {KEY}\x01",
                f"GET http://ann:{KEY}@{host}/v1/models HTTP/1.1\r\nHost: ann:{KEY}@{host}",
            ):
                with socket.create_connection(host.split(":")) as raw:
                    raw.sendall(f"{head}\r\nContent-Length: 2\r\n\r\n{{}}".encode())
                    assert b"HTTP/1.1 4" in raw.recv(100).replace(b"1.0", b"1.1")
            sampled = len(statuses) + post_failures(server)

            wait_for(lambda: server.status()["pending"] == sampled)
            assert files_holding(product.data, HONEY)
            assert files_holding(product.folder, KEY) == []
            worker.resume()
            server.settled(sampled)
            page = wait_for(lambda: [r.body for r in hook.requests if b"[SECRET]" in r.body])
            product.run("store", "backup", backup := product.folder / "backup")
            with zipfile.ZipFile(backup) as archive:
                saved = b"".join(map(archive.read, archive.namelist()))
            rows = product.lines("export")
            written = [
                product.all_rows(),
                server.get("/metrics"),
                server.status(),
                page,
                rows,
                saved,
            ]
            wait_for(lambda: not files_holding(product.folder, PASTED))
    assert "http_401" in written[0]
    assert b"porridge" in saved
    assert "You said **[SECRET]**" in [row["response"] for row in rows]
    for key in (KEY, PASTED):
        assert [str(each)[:80] for each in written if key in str(each)] == []
        assert files_holding(product.folder, key) == []


def test_what_leaves_the_spool_is_redacted_and_the_raw_copy_is_erased(product):
    (product.folder / "evalgap.yaml").write_text("redaction: {patterns: {badge: 'B-\\d{4}'}}")
    private = ("someone@example.com", "B-1234", "the-users-own-name")
    prompt = f"{HONEY} She weighs 6.5 kg. I am {private[0]}, badge {private[1]}."
    with (
        Upstream(answering(NO_WARNING)) as upstream,
        product.serving("--upstream", upstream.url) as server,
    ):
        server.post(prompt, headers={"X-Evalgap-User": private[2]})
        server.settled(1)
        wait_for(lambda: not any(files_holding(product.folder, each) for each in private))
        [row] = product.lines("export")
        assert not any(each in product.all_rows() for each in private)
        server.stop()
    assert row["messages"][0]["content"].endswith("6.5 kg. I am [EMAIL], badge [BADGE].")
    assert row["user_hash"]
    for path in (product.data, *product.data.rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_no_text_mode_keeps_the_verdict_and_none_of_the_words(product):
    with (
        Upstream(answering(NO_WARNING)) as upstream,
        product.serving("--upstream", upstream.url, "--no-text") as server,
    ):
        server.post(HONEY)
        server.settled(1)
        [row], tables = product.lines("export"), product.all_rows()
    assert (row["messages"], row["response"]) == (None, None)
    assert ("child.honey", "fail") in [(v["rule"], v["outcome"]) for v in row["verdicts"]]
    assert "porridge" not in tables
    assert "teaspoon" not in tables
