from pathlib import Path

import pytest

from evalgap.records import InputError
from evalgap.settings import Settings, load_settings
from evalgap.settings.load import choose_upstream


def config(text, name="evalgap.yaml", encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def test_flags_win_over_variables_which_win_over_the_file(monkeypatch):
    config("port: 1\nadmin_port: 1\nhost: a\nlimits: {spool: 1MiB, capture: 1MiB}")
    monkeypatch.setenv("EVALGAP_PORT", "2")
    monkeypatch.setenv("EVALGAP_ADMIN_PORT", "2")
    monkeypatch.setenv("EVALGAP_LIMITS__SPOOL", "2MiB")
    settings = load_settings(port=0, host=None)
    assert (settings.port, settings.admin_port, settings.host) == (0, 2, "a")
    assert (settings.limits.spool, settings.limits.capture) == (2 * 2**20, 2**20)


def test_an_upstream_flag_replaces_the_files_upstreams():
    config("upstream: {old: {url: 'http://old.test'}}")
    assert list(load_settings(upstream=["new=http://new.test"]).upstream) == ["new"]


def test_variables_take_the_same_spellings_as_flags(monkeypatch):
    monkeypatch.setenv("EVALGAP_UPSTREAM", "http://a.test/v1/,b=http://b.test")
    monkeypatch.setenv("EVALGAP_SAMPLE_RATE", "0.5,b=0")
    monkeypatch.setenv("EVALGAP_JUDGE", "vertex_ai/claude@2025,local@http://j.test/v1")
    settings = load_settings()
    assert {name: each.url for name, each in settings.upstream.items()} == {
        "default": "http://a.test/v1",
        "b": "http://b.test",
    }
    assert [settings.fixed_sample_rate(name) for name in ("default", "b")] == [0.5, 0]
    assert [(judge.model, judge.url) for judge in settings.judge] == [
        ("vertex_ai/claude@2025", None),
        ("local", "http://j.test/v1"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_like_any_other(encoding):
    config("port: 9\r\nupstream: http://a.test\r\n", encoding=encoding)
    assert load_settings().port == 9


def test_paths_in_a_file_are_relative_to_it(tmp_path):
    path = config("data_dir: d\ndeployments: {app: {rules: [pack.yaml]}}", "etc/settings.yaml")
    settings = load_settings(path)
    assert settings.data_dir == tmp_path / "etc/d"
    assert settings.deployments["app"].rules == [tmp_path / "etc/pack.yaml"]


def test_only_paths_are_taken_for_paths(tmp_path):
    path = config("gate: {model: local}\nredaction: {patterns: {rules: R-1}}", "etc/a.yaml")
    assert load_settings(path).gate.model == "local"
    (tmp_path / "etc/local").mkdir()
    settings = load_settings(path)
    assert settings.gate.model == str(tmp_path / "etc/local")
    assert settings.redaction.patterns["rules"].pattern == "R-1"


def test_settings_reach_a_child_process_unchanged():
    config(
        "upstream: {url: {url: 'http://a.test', timeout: 5}}\nsample_rate: 0.1\n"
        "redaction: {patterns: {badge: '(?i)B-\\d+'}}\njudge: [a, {model: b, timeout: 3}]"
    )
    settings = load_settings()
    assert Settings.model_validate_json(settings.model_dump_json()) == settings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("upstreams: http://a.test", "no setting upstreams; did you mean upstream?"),
        ("port: 1\nport: 2", "line 2: port is given twice"),
        ("port: [", "evalgap.yaml, line 1"),
        ("- port", "must hold settings"),
        ("sample_rate: 10", "sample_rate: must be less than or equal to 1"),
        ("sample_rate: .nan", "sample_rate: must be"),
        ("upstream: localhost:8000", "starts with http://"),
        ("upstream: [http://a.test, http://b.test]", "give each a name"),
        ("upstream: http://a.test\nsample_rate: {b: 1}", "no upstream named b"),
        ("user_headers: Authorization", "credentials are never stored"),
        ("redaction: {patterns: {badge: '('}}", "redaction.patterns.badge"),
        ("judge: [a, a]", "one judge twice"),
    ],
)
def test_a_wrong_setting_is_named(text, message):
    config(text)
    with pytest.raises(InputError) as error:
        load_settings()
    assert message in str(error.value)


def test_an_error_does_not_repeat_a_key_in_a_url():
    with pytest.raises(InputError, match="no credentials") as error:
        load_settings(upstream=["https://a.test/v1?key=hunter2"])
    assert "hunter2" not in str(error.value)


def test_an_eval_and_the_proxy_give_a_deployment_the_same_name():
    settings = Settings(
        upstream=["a=http://a.test/v1", "b=http://b.test"],
        deployments={"support": {"aliases": ["b/m-2025", "old"]}},
    )
    for choice in ("a", "http://a.test", "http://a.test/v1/"):
        assert settings.deployment_for(choose_upstream(settings, choice)[0], "m") == "a/m"
    assert (
        settings.deployment_for("b", "m-2025") == settings.deployment_for("a", "old") == "support"
    )
    assert (settings.qualifier("a"), Settings(upstream=["a=http://a.test"]).qualifier("a")) == (
        "a",
        "",
    )
    with pytest.raises(InputError, match="one of a, b"):
        choose_upstream(settings, None)
