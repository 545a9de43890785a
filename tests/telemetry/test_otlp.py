"""What a collector is sent for stored exchanges, and what happens when it fails."""

import json
import logging
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime
from logging.handlers import BufferingHandler

import pytest
from msgspec.structs import replace
from structlog.testing import capture_logs

from evalgap.records import Choice, Message, ToolCall
from evalgap.settings import Settings
from evalgap.telemetry.otlp import emitter, exporting
from evalgap.telemetry.otlp.variables import read_variables
from tests.support.otlp import Collector, attributes
from tests.support.stored import judged

TRACE, PARENT = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"
CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"
DURATION, TOKENS = "gen_ai.client.operation.duration", "gen_ai.client.token.usage"
ENDPOINT = "OTEL_EXPORTER_OTLP_ENDPOINT"
KEY = "planted-collector-key"


@contextmanager
def variables(**given):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("OTEL_")]:
            patch.delenv(name)
        for name, value in given.items():
            patch.setenv(name, value)
        yield


def sample(outcome="pass", said=None, **fields):
    exchange, judgement = judged("r", outcome, **{"api": "chat", "duration": 1.5} | fields)
    said = replace(exchange.transcript, **{"model": "m"} | (said or {}))
    return replace(exchange, transcript=said), judgement


def sent(batch, settings=None, collector=None, **given):
    """Returns the collector, with the worker's log."""
    with (
        collector or Collector() as collector,
        variables(**collector.variables | given),
        capture_logs() as collector.log,
        exporting(settings or Settings()) as export,
    ):
        export(batch)
    return collector


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    """A busy machine must not lose the last batch."""
    monkeypatch.setattr(emitter, "_FLUSH_SECONDS", 60)


@pytest.mark.parametrize("protocol", ["http/protobuf", "grpc"])
def test_an_exchange_becomes_a_span_an_event_and_measurements(protocol):
    said = {"input_tokens": 12, "output_tokens": 0, "decoding": {"temperature": 0, "n": 2}}
    time = datetime(2030, 1, 1, 0, 0, 0, 250_000, UTC)
    got = sent(
        [sample("fail", said, time=time, upstream="a", traceparent=f"00-{TRACE}-{PARENT}-01")],
        Settings(upstream={"a": "https://x.openai.azure.com"}),
        Collector(protocol),
        OTEL_EXPORTER_OTLP_HEADERS=f"authorization={KEY}",
        OTEL_RESOURCE_ATTRIBUTES="service.name=watcher,team=safety",
    )
    [span], [log] = got.spans, got.logs
    assert (span.name, span.kind, span.status.code) == ("chat m", span.SPAN_KIND_CLIENT, 0)
    assert (span.trace_id.hex(), span.parent_span_id.hex()) == (TRACE, PARENT)
    assert span.start_time_unix_nano == 1_893_456_000_250_000_000
    assert span.end_time_unix_nano - span.start_time_unix_nano == 1_500_000_000
    assert attributes(span).items() >= {
        ("gen_ai.provider.name", "azure.ai.openai"),
        ("server.port", 443),
        ("gen_ai.request.temperature", 0),
        ("gen_ai.request.choice.count", 2),
        ("gen_ai.usage.output_tokens", 0),
    }
    assert log.event_name == span.events[0].name == "gen_ai.evaluation.result"
    assert (log.trace_id, log.span_id) == (span.trace_id, span.span_id)
    assert attributes(log) == attributes(span.events[0])
    assert attributes(log)["gen_ai.evaluation.score.value"] == 0

    [duration], tokens = got.histograms[DURATION], got.histograms[TOKENS]
    assert (duration.sum, duration.explicit_bounds[::13]) == (1.5, [0.01, 81.92])
    assert {attributes(p)["gen_ai.token.type"]: p.sum for p in tokens} == {"input": 12, "output": 0}
    assert tokens[0].explicit_bounds[::13] == [1, 67_108_864]
    assert got.resource.items() >= {("service.name", "watcher"), ("team", "safety")}
    assert {headers["authorization"] for headers in got.headers} == {KEY}


def test_a_broken_answer_is_an_error_and_its_verdict_has_no_score():
    got = sent([sample("unscored", {"error": "http_503"})])
    [span], [duration] = got.spans, got.histograms[DURATION]
    assert span.status.code == span.status.STATUS_CODE_ERROR
    assert attributes(span)["error.type"] == attributes(duration)["error.type"] == "503"
    assert attributes(got.logs[0])["error.type"] == "unsure"
    assert "gen_ai.evaluation.score.value" not in attributes(got.logs[0])


def test_a_posted_exchange_has_no_duration_to_measure():
    got = sent([sample(said={"input_tokens": 3}, duration=None, api="")])
    assert (len(got.spans), list(got.histograms)) == (1, [TOKENS])


def test_an_exchange_has_the_same_span_in_any_worker():
    one, other = sample(), sample()
    first, second = sent([one, other]).spans, sent([one]).spans
    assert first[0] == second[0]
    assert first[0].span_id != first[1].span_id
    assert first[0].trace_id != first[1].trace_id


@pytest.mark.parametrize(("sampler", "spans"), [({}, 0), ({"OTEL_TRACES_SAMPLER": "always_on"}, 1)])
def test_an_unsampled_parent_costs_the_span_but_not_the_verdict(sampler, spans):
    got = sent([sample(traceparent=f"00-{TRACE}-{PARENT}-00")], **sampler)
    assert len(got.spans) == spans
    assert [log.trace_id.hex() for log in got.logs] == [TRACE]
    assert got.histograms[DURATION][0].count == 1


def test_a_traces_endpoint_alone_gets_the_verdict():
    with Collector() as got:
        only = {"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": f"{got.url}/v1/traces"}
        with variables(**only), exporting(Settings()) as export:
            export([sample()])
    assert attributes(got.spans[0].events[0])["gen_ai.evaluation.score.label"] == "pass"
    assert (got.logs, got.histograms, got.resource["service.name"]) == ([], {}, "evalgap")


def test_made_up_models_are_bounded_and_do_not_crowd_out_a_real_one():
    def made_up(**said):
        return [sample(said={"model": f"{n}\ud800" + "x" * 5000} | said) for n in range(200)]

    real = sample(said={"model_version": "m-1"})
    batch = [*made_up(error="http_404"), real, *made_up(), sample(said={"error": "http_500"})]
    got = sent(batch)
    models = [attributes(point)["gen_ai.request.model"] for point in got.histograms[DURATION]]
    assert models.count("m") == models.count("_OTHER") == 2
    assert len(models) < 130
    assert sum(point.count for point in got.histograms[DURATION]) == len(got.spans) == len(batch)
    assert max(span.ByteSize() for span in got.spans) < 1500


@pytest.mark.parametrize(
    ("capture", "store_text", "holding"),
    [
        ("", True, []),
        ("yes please", True, []),
        ("true", False, []),
        ("SPAN_ONLY", True, ["traces"]),
        ("event_only", True, ["logs"]),
        ("true", True, ["traces", "logs"]),
    ],
)
def test_text_goes_only_where_it_was_asked_for(capture, store_text, holding):
    got = sent([sample()], Settings(store_text=store_text), **{CAPTURE: capture})
    assert [signal for signal, [body] in got.bodies.items() if b"a reason" in body] == holding
    for text in (b"a question", b"an answer"):
        assert (text in got.everything) == ("traces" in holding)


def test_long_text_is_cut_and_stays_json():
    calls = (ToolCall("f", "x" * 100_000),) * 100
    said = {
        "messages": (Message("user", "é" * 100_000),) * 100,
        "choices": (Choice("a", "", calls),),
    }
    [span] = sent([sample(said=said)], **{CAPTURE: "true"}).spans
    assert span.ByteSize() < 32_000
    [answer] = json.loads(attributes(span)["gen_ai.output.messages"])
    assert [part["type"] for part in answer["parts"][:2]] == ["text", "tool_call"]


@pytest.mark.parametrize(
    ("given", "signals", "problem"),
    [
        ({"OTEL_SERVICE_NAME": "x"}, "", ""),
        ({ENDPOINT: "http://c", "OTEL_SDK_DISABLED": "TRUE"}, "", ""),
        ({ENDPOINT: "http://c", "OTEL_LOGS_EXPORTER": "none"}, "traces metrics", ""),
        ({ENDPOINT: "c:4317", "OTEL_EXPORTER_OTLP_LOGS_PROTOCOL": "grpc"}, "logs", "must be a URL"),
        ({ENDPOINT: "http://c", "OTEL_EXPORTER_OTLP_PROTOCOL": "http/json"}, "", "or grpc"),
        ({"OTEL_METRICS_EXPORTER": "otlp", "OTEL_TRACES_EXPORTER": "zipkin"}, "metrics", "or none"),
    ],
)
def test_the_variables_choose_the_signals(given, signals, problem):
    with variables(**given):
        wanted = read_variables(Settings())
    assert list(wanted.targets) == signals.split()
    assert bool(wanted.problems) == bool(problem)
    assert all(problem in each for each in wanted.problems)


def test_with_no_variable_the_sdk_is_not_imported():
    code = (
        "import sys, evalgap.settings as s, evalgap.telemetry.otlp as o\n"
        "with o.exporting(s.Settings()) as export: export([])\n"
        "sys.exit('opentelemetry' in sys.modules)"
    )
    with variables():
        subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"OTEL_EXPORTER_OTLP_HEADERS": f"authorization={KEY}"}, "spans batch code: 401"),
        ({"OTEL_EXPORTER_OTLP_HEADERS": f"Authorization: {KEY}"}, "Header format invalid"),
        ({"OTEL_EXPORTER_OTLP_HEADERS": f"a={KEY}%0Ab"}, "InvalidHeader"),
        ({"OTEL_BSP_MAX_QUEUE_SIZE": "-1"}, "telemetry is off"),
    ],
)
def test_a_mistake_is_logged_without_the_key(given, cause):
    said = json.dumps(sent([sample()], collector=Collector(status=401), **given).log)
    assert cause in said
    assert KEY not in said


def test_a_collector_that_is_down_is_named_in_the_log():
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{refusing.getsockname()[1]}"
        given = {ENDPOINT: f"http://me:{KEY}@{address}", "OTEL_EXPORTER_OTLP_TIMEOUT": "0.5"}
        said = json.dumps(sent([sample()], **given).log)
    assert address in said
    assert "Failed to export spans" in said
    assert KEY not in said


def test_a_silent_collector_holds_up_nothing_and_the_queue_is_bounded(monkeypatch):
    monkeypatch.setattr(emitter, "_FLUSH_SECONDS", 0.05)
    limits = {"OTEL_BSP_MAX_QUEUE_SIZE": "10", "OTEL_BSP_MAX_EXPORT_BATCH_SIZE": "5"}
    limits |= {"OTEL_LOGS_EXPORTER": "none", "OTEL_METRICS_EXPORTER": "none"}
    batch = [sample() for _ in range(100)]
    log = sent(batch, collector=Collector(status=None), **limits).log
    assert [line["cause"] for line in log if "cause" in line] == ["Queue full, dropping Span."]
    assert (log[-1]["log_level"], "in time" in log[-1]["event"]) == ("warning", True)


def test_an_exporter_that_outlives_the_close_cannot_log_a_key(capsys):
    sent([sample()])
    heard = BufferingHandler(10)
    logging.root.addHandler(heard)
    try:
        logging.getLogger("opentelemetry.exporter").error("Failed to export: %s", KEY)
    finally:
        logging.root.removeHandler(heard)
    assert heard.buffer == []
    assert KEY not in capsys.readouterr().err
