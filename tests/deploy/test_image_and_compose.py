"""What can be known of the images without building them. deploy/check_images.sh does the rest."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

from evalgap.settings import load_settings
from tests.support.kubernetes import tool
from tests.support.pods import locked, normal_name, slim_python
from tests.support.prometheus import promtool
from tests.support.shared import ROOT

COMPOSE = ROOT / "compose.yaml"


def requirements(lines):
    return {normal_name(Requirement(line).name) for line in lines if not line.startswith("#")}


def test_the_sidecar_s_lock_is_a_part_of_the_main_one():
    sidecar, main = locked("requirements-sidecar.lock"), locked("requirements.lock")

    def pinned(entry):
        return entry.split()[0], re.findall(r"--hash=\S+", entry)

    assert [name for name in sidecar if pinned(sidecar[name]) != pinned(main[name])] == []
    assert all(pinned(entry)[1] for entry in sidecar.values())
    wanted = requirements((ROOT / "requirements-sidecar.in").read_text().splitlines())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert wanted <= sidecar.keys() & requirements(project["dependencies"])
    assert not sidecar.keys() & {"numpy", "chdb", "clickhouse-connect", "litellm", "onnxruntime"}


def test_a_command_that_needs_the_full_image_says_so_in_the_sidecar(tmp_path):
    command = [slim_python(tmp_path / "slim"), ROOT / "deploy" / "sidecar_evalgap.py", "gap"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "run it in the full image" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_sidecar_has_all_that_a_post_needs(tmp_path):
    script = """
from evalgap.console.ingest.parse import Poster, PostOptions, Settings

options = dict.fromkeys(PostOptions.__struct_fields__, "") | {"source": "production", "dates": None}
record = b'{"id": 1, "time": "2 Jan 2100", "prompt": "a", "response": "b", "rule": "own"}'
poster = Poster(Settings(data_dir="data", rules=["own.yaml"]))
assert poster.post(record, PostOptions(**options)).queued == 1
"""
    Path("own.yaml").write_text("rules: [{id: own, text: Honey can give a baby botulism.}]")
    subprocess.run([slim_python(tmp_path / "slim"), "-c", script], check=True)


def test_a_build_is_given_all_that_the_wheel_and_the_dockerfile_read():
    given = set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    copied = re.findall(r"^COPY (?:--chmod=\d+ )?(\w\S+)", (ROOT / "Dockerfile").read_text(), re.M)
    assert given == {*wheel, *copied, "pyproject.toml", project["project"]["readme"]}


def compose_config(env_file):
    command = [tool("docker-compose"), "--file", COMPOSE, "--env-file", env_file]
    return subprocess.run(
        [*command, "config", "--format", "json"],
        env={"HOME": str(Path(env_file).parent)},
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def env_file(tmp_path_factory):
    """Made as the manual says."""
    folder = tmp_path_factory.mktemp("compose")
    section = (ROOT / "docs" / "deploy.md").read_text().partition("## Compose")[2]
    script = section.partition("```sh\n")[2].partition("docker compose")[0]
    subprocess.run(["sh", "-ec", script], cwd=folder, check=True)
    return folder / ".env"


@pytest.fixture(scope="module")
def services(env_file):
    done = compose_config(env_file)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


def test_compose_has_no_default_secret(env_file):
    names = [line.partition("=")[0] for line in env_file.read_text().splitlines()]
    uses = re.findall(r"\$\{(\w+)(..)", COMPOSE.read_text())
    assert set(uses) == {(name, ":?") for name in names}
    Path("empty").touch()
    assert "required variable" in compose_config(Path("empty").absolute()).stderr


def test_compose_publishes_only_on_loopback(services):
    published = {
        name: [port["host_ip"] for port in service["ports"]]
        for name, service in services.items()
        if "ports" in service
    }
    assert published == {n: ["127.0.0.1"] for n in ("proxy", "console", "prometheus", "grafana")}


@pytest.mark.parametrize("name", ["proxy", "worker", "console"])
def test_evalgap_accepts_a_service_s_settings(services, name, monkeypatch):
    for variable, value in services[name]["environment"].items():
        monkeypatch.setenv(variable, value or "")
    settings = load_settings(ROOT / "deploy" / "compose" / "evalgap.yaml")
    assert settings.kafka.servers == ["kafka:9092"]
    assert settings.key_for_hashes()
    assert bool(settings.clickhouse.password) == (name != "proxy")
    assert bool(settings.tokens.admin) == (name == "console")


def test_each_evalgap_service_finds_the_settings_and_the_packs_beside_them(services):
    for service in (each for each in services.values() if "build" in each):
        config = Path(service["environment"]["EVALGAP_CONFIG"])
        [mount] = [each for each in service["volumes"] if each["target"] == str(config.parent)]
        assert mount["read_only"]
        assert Path(mount["source"], config.name).is_file()


def test_provisioning_writes_what_grafana_and_clickhouse_are_given(services):
    service = services["provisioning"]
    own = {
        "EVALGAP_CONFIG": str(ROOT / "deploy" / "compose" / "evalgap.yaml"),
        "PATH": os.pathsep.join((str(Path(sys.executable).parent), os.defpath)),
    }
    command = [*service["entrypoint"], *service["command"]]
    subprocess.run(command, env=service["environment"] | own, check=True)

    [source] = yaml.safe_load(Path("datasources/evalgap.yaml").read_text())["datasources"]
    assert source["jsonData"]["host"] in services
    assert source["secureJsonData"]["password"][1:] in services["grafana"]["environment"]
    assert source["type"] == services["grafana"]["environment"]["GF_PLUGINS_PREINSTALL_SYNC"]
    statements = Path(Path(services["grafana-user"]["entrypoint"][-1]).name).read_text()
    assert f"CREATE USER OR REPLACE `{source['jsonData']['username']}`" in statements


def test_prometheus_accepts_its_file():
    promtool("check", "config", "--syntax-only", ROOT / "deploy" / "compose" / "prometheus.yaml")
