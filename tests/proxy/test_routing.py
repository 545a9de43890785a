import pytest

from evalgap.proxy.errors import RelayError
from evalgap.proxy.routing import Router
from evalgap.records import InputError
from evalgap.settings import Settings
from tests.proxy.harness import CHAT
from tests.support.upstream import Upstream

# A Router connects to nothing, so these are only text.
A, B = "http://a.test", "http://b.test"
AZURE = "/openai/deployments/d/chat/completions?api-version=1"


def where(target, upstream, **settings):
    route = Router(Settings(upstream=upstream, **settings)).route("POST", target)
    return route.origin.name, route.target, route.deployment


@pytest.mark.parametrize(
    ("base", "asked", "sent"),
    [
        ("", CHAT, CHAT),
        ("/v1", CHAT, CHAT),
        ("/v1/", "/chat/completions?a=/v1", CHAT + "?a=/v1"),
        ("/v1", "/models", "/v1/models"),
        ("/v1", "/health", "/health"),
        ("/v1", "/modelsx", "/modelsx"),
        ("/v1", "/", "/"),
        ("", "/chat/completions", "/chat/completions"),
        ("/api/v1", CHAT, "/api" + CHAT),
        ("/llm", CHAT, "/llm" + CHAT),
        ("/vllm", CHAT, "/vllm" + CHAT),
        ("/v1beta/openai", CHAT, "/v1beta/openai/chat/completions"),
        ("/v1/openai", CHAT, "/v1/openai/chat/completions"),
        ("/api/paas/v4", "/chat/completions", "/api/paas/v4/chat/completions"),
        ("/api/paas/v4", "/v1x", "/api/paas/v4/v1x"),
    ],
)
def test_paths_are_joined_with_or_without_v1(base, asked, sent):
    assert where(asked, A + base) == ("default", sent, "")


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("/a/v1/x", ("a", "/v1/x", "")),
        ("/a?q", ("a", "/?q", "")),
        ("/ab/x", ("default", "/ab/x", "")),
        ("/default/x", ("default", "/default/x", "")),
        ("/a/deep/x", ("b", "/x", "")),
        ("/b/x", ("default", "/b/x", "")),
        ("/shop/a/x", ("b", "/a/x", "shop")),
        ("/help/x", ("default", "/x", "help")),
        ("/help/a/x", ("a", "/x", "help")),
        ("/help/shop/x", ("default", "/shop/x", "help")),
    ],
)
def test_the_longest_prefix_wins_on_segment_boundaries(asked, expected):
    upstreams = {"default": A, "a": A, "b": {"url": B, "prefix": "/a/deep"}}
    deployments = {"shop": {"prefix": "/shop", "upstream": "b"}, "help": {"prefix": "/help"}}
    assert where(asked, upstreams, deployments=deployments) == expected


@pytest.mark.parametrize(
    ("base", "asked", "sent"),
    [
        ("", CHAT, CHAT),
        ("", "/openai" + CHAT, CHAT),
        ("", AZURE, AZURE),
        ("", "/openai" + AZURE, AZURE),
        ("", "/openai/responses?a&api-version=1", "/openai/responses?a&api-version=1"),
        ("/openai/v1", AZURE, AZURE),
        ("/openai/v1", "/openai/v1/responses", "/openai/v1/responses"),
    ],
)
def test_a_lone_upstream_named_openai_leaves_azures_paths_whole(base, asked, sent):
    assert where(asked, {"openai": A + base}) == ("openai", sent, "")


def test_azures_paths_go_to_the_default_unless_the_prefix_is_explicit():
    assert where(AZURE, {"default": A, "openai": B})[:2] == ("default", AZURE)
    assert where(AZURE, {"default": A, "openai": {"url": B, "prefix": "/openai"}})[0] == "openai"


@pytest.mark.parametrize(
    ("path", "api"),
    [
        (CHAT, "chat"),
        (CHAT + "/", "chat"),
        ("/v1/chat/completion%73", "chat"),
        (AZURE, "chat"),
        ("/completions", "completions"),
        ("/v1/responses", "responses"),
        ("/v1/messages?beta=true", "messages"),
        ("/v1/threads/t/messages", None),
        ("/v1/messages/count_tokens", None),
        ("/v1/responses/r/cancel", None),
        ("/v1/chat/completions/c", None),
        ("/v1/autocompletions", None),
        ("/v1/embeddings?next=/v1/messages", None),
        ("/v1/audio/transcriptions", None),
    ],
)
def test_only_posts_that_ask_for_an_answer_can_be_captured(path, api):
    router = Router(Settings(upstream=A))
    assert (router.route("POST", path).api, router.route("GET", path).api) == (api, None)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"upstream": {}}, "no upstream"),
        ({"upstream": {"a": A, "b": {"url": B, "prefix": "/a"}}}, "a and upstream b both"),
        ({"deployments": {"d": {"prefix": "/a", "upstream": "b"}}}, "a and deployment d both"),
        ({"deployments": {"d": {"prefix": "/d"}}}, "d has a prefix but no upstream"),
        ({"ca_file": "absent.pem"}, "absent.pem cannot be read"),
        ({"ca_file": __file__}, "holds no certificate"),
    ],
)
def test_wrong_settings_fail_before_any_traffic(settings, message):
    with pytest.raises(InputError, match=message):
        Router(Settings(**{"upstream": {"a": A, "b": B}} | settings))


@pytest.mark.parametrize(
    ("url", "host"), [("https://a.test:443", b"a.test"), ("http://[::1]:81", b"[::1]:81")]
)
def test_the_host_header_is_what_a_direct_client_would_send(url, host):
    assert Router(Settings(upstream=url)).origins["default"].host_header == host


def test_options_for_the_whole_server_needs_a_default():
    assert Router(Settings(upstream=A + "/x")).route("OPTIONS", "*").target == "*"
    with pytest.raises(RelayError):
        Router(Settings(upstream={"a": A, "b": B})).route("OPTIONS", "*")


def test_with_no_default_an_unknown_path_is_a_404_that_names_the_prefixes(start, upstream):
    with Upstream() as other:
        proxy = start(upstream={"a": upstream.url, "b": other.url + "/base"})
        answer = proxy.ask()
        assert (answer.status, answer.error["code"]) == (404, "no_route")
        assert "/a, /b" in answer.error["message"]
        assert proxy.ask("/b" + CHAT).status == 200
    assert ([got.target for got in other.requests], upstream.requests) == (["/base" + CHAT], [])
    assert proxy.captures()[0].upstream == "b"
    assert proxy.stop().proxy_errors == {"no_route": 1}


def test_a_target_cannot_choose_another_host(proxy, upstream):
    with Upstream() as other:
        host = f"127.0.0.1:{other.port}"
        for target in (f"http://u@{host}/x?q", f"http://{host}?q", f"//{host}/x", f"/@{host}"):
            assert proxy.ask(target).status == 200
        assert proxy.ask(f"@{host}/").status == 400
        assert proxy.ask(host, None, method="CONNECT").status == 404
    assert other.connections == 0
    assert [got.target for got in upstream.requests] == ["/x?q", "/?q", f"//{host}/x", f"/@{host}"]
