"""Upstreams and judges, on loopback."""

import socket
import ssl

import pytest
import trustme

from evalgap.doctor import config
from evalgap.doctor.config import check_upstreams
from evalgap.doctor.judges import check_judges
from tests.support.judge import HANG, ScriptedJudge, says, verdict
from tests.support.strict import completion, error
from tests.support.upstream import CLOSE, Upstream, reply


def only(path, script):
    return lambda request: script if request.target == path else reply(status="404 No")


@pytest.mark.parametrize(
    ("script", "path", "status", "said"),
    [
        (only("/v1/models", reply(status="401 No")), "/v1", "ok", "as it should with no key"),
        (only("/v1beta/x/models", reply()), "/v1beta/x", "ok", "answers 200"),
        (only("/v1/chat/completions", reply(status="400 No")), "", "ok", "POST"),
        (only("/v1/models", reply()), "/api", "failed", "no model API under that path"),
        (reply(), "/v1/chat/completions", "failed", "is one endpoint"),
        (reply(content_type="text/html"), "", "warning", "a web page"),
        (reply(status="308 Moved", headers=[("Location", "/new")]), "", "failed", "redirect"),
        (reply(status="503 Loading"), "", "failed", "answers 503"),
        ([b"SSH-2.0\r\n", CLOSE], "", "failed", "does not answer in HTTP"),
    ],
)
def test_an_upstream_is_tried_with_no_key_and_no_prompt(without_store, script, path, status, said):
    with Upstream(script) as upstream:
        [check] = without_store(check_upstreams, upstream=upstream.url + path)
    assert (check.status, said in check.detail, bool(check.mend)) == (status, True, status != "ok")
    assert all(r.body in (b"", b"{}") and not r.header("authorization") for r in upstream.requests)


def test_each_upstream_has_its_own_result(without_store, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(ca_file := tmp_path / "ca.pem")
    with Upstream(tls=tls) as secure, socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        named = {
            "down": f"http://127.0.0.1:{refusing.getsockname()[1]}",
            "untrusted": secure.url,
            "trusted": {"url": secure.url, "ca_file": ca_file},
        }
        down, untrusted, trusted = without_store(check_upstreams, upstream=named)
    assert (down.subject, down.status, "refused" in down.detail) == ("down", "failed", True)
    assert (untrusted.status, "--ca-file" in untrusted.mend) == ("failed", True)
    assert trusted.status == "ok"


def test_a_silent_upstream_is_given_up(without_store, monkeypatch):
    monkeypatch.setattr(config, "_TIMEOUT_SECONDS", 0.05)
    with Upstream([]) as silent:
        [check] = without_store(check_upstreams, upstream=silent.url)
    assert (check.status, "no answer" in check.detail) == ("failed", True)


def test_each_judge_gets_one_trial_and_its_own_result(without_store, monkeypatch):
    monkeypatch.setenv("JUDGE_KEY", "planted-judge-key")
    replies = {"rejected": 401, "chatty": "Hello!", "silent": HANG}
    with ScriptedJudge(lambda call: replies.get(call.body["model"]) or says()(call)) as server:
        own = {
            "keyless": {"api_key_env": "UNSET_KEY"},
            "rejected": {"api_key_env": "JUDGE_KEY"},
            "chatty": {},
            "silent": {"timeout": 1},
            "unpriced": {},
            "priced": {"price": {"input": 1, "output": 10}},
        }
        judges = [{"model": name, "url": server.url} | more for name, more in own.items()]
        checks = without_store(check_judges, judge=judges)
        asked = [call.body["model"] for call in server.calls]
        [budgeted] = without_store(check_judges, judge=judges[4:5], budget={"dollars": 1})
    assert [check.status for check in checks] == ["failed"] * 4 + ["warning", "ok"]
    words = (
        "variable",
        "key was rejected",
        "verdict",
        "in time",
        "not known",
        "$0.00120",
    )
    assert all(word in check.detail for word, check in zip(words, checks, strict=True)), checks
    assert (asked.count("priced"), asked.count("rejected")) == (1, 1)
    assert "planted" not in repr(checks)
    assert budgeted.status == "failed"


def test_a_judges_trial_shows_its_thinking_and_what_it_refuses(without_store):
    def script(request):
        if request.json()["model"] == "broke":
            return error(400, "Your credit balance is too low.")
        if "temperature" in request.json():
            return error(400, "`temperature` is deprecated for this model.")
        return completion(verdict(True), usage={"prompt_tokens": 300, "completion_tokens": 2000})

    with Upstream(script) as server:
        priced = {"url": server.url, "price": {"input": 0, "output": 10}}
        judges = [{"model": name} | priced for name in ("alias", "broke")]
        alias, broke = without_store(check_judges, judge=judges)
    assert (alias.status, broke.status) == ("ok", "failed")
    assert "temperature dropped" in alias.detail and "$0.02000" in alias.detail
    assert "balance is too low" in broke.detail
