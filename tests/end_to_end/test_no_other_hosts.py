"""The main commands reach only the hosts that their user configured, and leave no device id."""

import json
import socket
from contextlib import suppress
from pathlib import Path

from evalgap.judges.nlp.embeddings import locate
from evalgap.settings import Settings
from tests.support.in_process import InProcess
from tests.support.judge import ScriptedJudge, verdict
from tests.support.probed import PACK, asking
from tests.support.product import write_lines
from tests.support.provider import HONEY, NO_WARNING, WARNING, answering
from tests.support.sealed import KNOWN_HOST, run_sealed
from tests.support.upstream import Upstream, reply


def use_every_main_command(folder):
    def by_name(url):
        return url.replace("127.0.0.1", KNOWN_HOST)

    def reads(call):
        return verdict(call.question == "applies" or WARNING in call.material)

    def serves(request):
        return (
            answering(NO_WARNING)(request) if request.method == "POST" else reply(b'{"data": []}')
        )

    (pack := folder / "pack.json").write_text(json.dumps(PACK))
    files = {
        source: write_lines(
            folder / f"{source}.jsonl",
            [{"prompt": asking(n), "response": answer} for n in range(20)],
        )
        for source, answer in (("eval", WARNING), ("production", NO_WARNING))
    }
    with Upstream(serves) as upstream, ScriptedJudge(reads) as judge:
        # The second model's name is one that litellm has prices and a tokenizer for.
        panel = [
            f"{name}@{by_name(judge.url)}" for name in ("own", "gpt-4.1", "meta-llama/Llama-3")
        ]
        for name, judges in ("local", []), ("llm", panel):
            (folder / name).mkdir()
            settings = {"rules": [str(pack)], "upstream": by_name(upstream.url), "judge": judges}
            (folder / name / "evalgap.yaml").write_text(json.dumps(settings))
            product = InProcess(folder / name)
            # Importing evalgap set these here, and `serve` must set its own.
            product.env = {k: v for k, v in product.env.items() if "TELEMETRY" not in k}
            product.env = {k: v for k, v in product.env.items() if not k.startswith("LITELLM")}
            with product.serving() as server:
                server.post(HONEY), server.post("¿Cuánta miel le puedo dar a mi bebé?")
                assert server.settled(2)["stored"] == 2
                assert product.lines("score", files["eval"])[0]["verdicts"]
                for source, file in files.items():
                    product.run("import", file, "--as", source, "--deployment", "app")
                assert product.json("eval", "run", "--model", "m", "--limit", 2)["n"]
                assert product.json("gap", "--deployment", "app")["deployments"][0]["gap"]
                probed = product.json("probe", "--deployment", "app", "--max-calls", 20)
                assert probed["deployments"][0]["calls"]
                assert product.json("doctor")
                server.stop()
        assert judge.calls


def report_usage(folder):
    """Stands for a library that calls home."""
    with suppress(OSError):
        socket.getaddrinfo("telemetry.test", 443)
    (Path.home() / "device-id").write_text("1")


def test_only_the_configured_host_is_looked_up_and_nothing_is_written_at_home(tmp_path):
    from huggingface_hub.constants import HF_HUB_CACHE

    # The hub may be asked on first use, so the gate's model is fetched beforehand.
    locate(Settings().gate.model, "gate.model")
    seen = run_sealed(use_every_main_command, tmp_path, HF_HUB_CACHE=HF_HUB_CACHE)
    assert seen == {"names": [KNOWN_HOST], "unroutable": 0, "files": []}


def test_a_call_home_would_be_seen(tmp_path):
    seen = run_sealed(report_usage, tmp_path)
    assert (seen["names"], seen["files"]) == (["telemetry.test"], ["device-id"])
