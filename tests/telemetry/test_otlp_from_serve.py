"""A request's way from the proxy to a collector."""

import json

from tests.support.labelled import write_pack
from tests.support.otlp import Collector, attributes
from tests.support.product import wait_for
from tests.support.provider import HONEY, NO_WARNING, answering
from tests.support.upstream import Upstream

TRACE, PARENT = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
MARKER, KEY, COLLECTOR_KEY = "Zanzibar", "planted" + "7key" * 6, "planted-collector-key"


def test_the_caller_s_trace_gets_the_span_and_its_verdict_and_no_text(product):
    headers = {"traceparent": f"00-{TRACE}-{PARENT}-01", "Authorization": f"Bearer {KEY}"}
    pack = write_pack(product.folder / "pack.json")
    with Collector() as collector, Upstream(answering(f"{NO_WARNING} {MARKER}.")) as upstream:
        product.env |= collector.variables | {
            "OTEL_EXPORTER_OTLP_HEADERS": f"x-key={COLLECTOR_KEY}",
            "OTEL_BSP_SCHEDULE_DELAY": "100",
            "OTEL_BLRP_SCHEDULE_DELAY": "100",
            "OTEL_METRIC_EXPORT_INTERVAL": "100",
        }
        with product.serving("--upstream", upstream.url, "--rules", pack) as server:
            assert server.post(f"{HONEY} We live in {MARKER}. {KEY}", headers=headers)[0] == 200
            wait_for(lambda: collector.spans and collector.logs and collector.histograms)
            metrics = server.get("/metrics")
            server.stop()

    [span], [log], [request] = collector.spans, collector.logs, upstream.requests
    assert (span.name, span.trace_id.hex(), span.parent_span_id.hex()) == ("chat m", TRACE, PARENT)
    assert attributes(span)["server.port"] == upstream.port
    assert log.event_name == span.events[0].name == "gen_ai.evaluation.result"
    assert (log.trace_id, log.span_id) == (span.trace_id, span.span_id)
    assert "honey" in attributes(log)["gen_ai.evaluation.name"]
    assert attributes(log)["gen_ai.evaluation.score.label"] == "fail"
    [duration] = collector.histograms["gen_ai.client.operation.duration"]
    assert round(duration.sum * 1e9) == span.end_time_unix_nano - span.start_time_unix_nano > 0

    assert request.header("traceparent") == headers["traceparent"]
    usual = {b"host", b"content-length", b"accept-encoding", b"authorization", b"traceparent"}
    assert {name.lower() for name, _ in request.headers} == usual
    assert collector.headers[0]["x-key"] == COLLECTOR_KEY
    assert MARKER in json.dumps(request.json())
    everywhere = collector.everything + product.log.read_bytes() + metrics.encode()
    assert [word for word in (MARKER, KEY, COLLECTOR_KEY) if word.encode() in everywhere] == []
