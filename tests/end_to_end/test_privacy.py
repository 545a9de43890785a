"""What `serve` writes, and what it must never write."""

import gzip
import json
import socket
import stat
from dataclasses import replace

from tests.support.product import files_holding, wait_for
from tests.support.provider import HONEY, NO_WARNING, answering
from tests.support.upstream import Upstream, reply

KEY = "planted" + "7key" * 6


def test_a_key_is_in_no_log_spool_or_table_even_after_errors(product):
    refusal = reply(json.dumps({"error": {"message": f"Bad key {KEY}"}}).encode(), "401 No")
    with (
        Upstream(refusal) as upstream,
        socket.socket() as refusing,
    ):
        refusing.bind(("127.0.0.1", 0))
        down = f"down=http://127.0.0.1:{refusing.getsockname()[1]}"
        with product.serving("--upstream", upstream.url, "--upstream", down) as server:
            worker = server.child("worker")
            worker.suspend()
            for prefix, status in (("", 401), ("/down", 502)):
                path = f"{prefix}/v1/chat/completions"
                assert server.post(HONEY, f"{path}?key={KEY}")[0] == status
                for header in ("Authorization", "api-key", "x-api-key"):
                    value = f"Bearer {KEY}" if header == "Authorization" else KEY
                    assert server.post(f"{HONEY} {KEY}", path, {header: value})[0] == status
            with socket.create_connection(server.url.removeprefix("http://").split(":")) as raw:
                raw.sendall(f"POST / HTTP/1.1\r\napi-key : {KEY}\x01\r\n\r\n".encode())
                assert b" 400 " in raw.recv(100)

            wait_for(lambda: server.status()["pending"] == 8)
            assert files_holding(product.data, HONEY)
            assert files_holding(product.folder, KEY) == []
            worker.resume()
            server.settled(8)
            tables = product.all_rows()
    assert "http_401" in tables
    assert KEY not in tables
    assert files_holding(product.folder, KEY) == []


def test_a_key_that_is_compressed_or_split_over_a_stream_is_not_stored(product):
    body = {"model": "m", "stream": True, "messages": [{"role": "user", "content": f"See {KEY}."}]}
    streamed = answering(f"You said **{KEY}**")
    with (
        Upstream(lambda sent: streamed(replace(sent, body=gzip.decompress(sent.body)))) as upstream,
        product.serving("--upstream", upstream.url) as server,
    ):
        headers = {"api-key": KEY, "Content-Encoding": "gzip"}
        server.post(gzip.compress(json.dumps(body).encode()), headers=headers)
        server.settled(1)
        [row] = product.lines("export")
    assert row["messages"][0]["content"] == "See [SECRET]."
    assert row["response"] == "You said **[SECRET]**"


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
