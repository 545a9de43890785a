"""Each profile's life on a real kube-apiserver that enforces the restricted Pod Security level."""

import copy
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import UTC, datetime

import pytest

from tests.support.kubernetes import (
    CHART,
    IMAGE,
    api_server,
    by_name,
    example,
    helm,
    pod_templates,
)
from tests.support.product import wait_for

KINDS = {
    "ConfigMap": "/api/v1/namespaces/{}/configmaps",
    "Service": "/api/v1/namespaces/{}/services",
    "PersistentVolumeClaim": "/api/v1/namespaces/{}/persistentvolumeclaims",
    "Deployment": "/apis/apps/v1/namespaces/{}/deployments",
    "Job": "/apis/batch/v1/namespaces/{}/jobs",
    "HorizontalPodAutoscaler": "/apis/autoscaling/v2/namespaces/{}/horizontalpodautoscalers",
    "PodDisruptionBudget": "/apis/policy/v1/namespaces/{}/poddisruptionbudgets",
    "NetworkPolicy": "/apis/networking.k8s.io/v1/namespaces/{}/networkpolicies",
    "ServiceMonitor": "/apis/monitoring.coreos.com/v1/namespaces/{}/servicemonitors",
    "PrometheusRule": "/apis/monitoring.coreos.com/v1/namespaces/{}/prometheusrules",
}


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with api_server(tmp_path_factory.mktemp("kubernetes")) as server:
        for kind in ("ServiceMonitor", "PrometheusRule"):
            define(server, kind)
        yield server


def define(api, kind):
    """Stands in for the Prometheus operator's definition, and takes any content."""
    plural = f"{kind.lower()}s"
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    spec = {
        "group": "monitoring.coreos.com",
        "scope": "Namespaced",
        "names": {"kind": kind, "plural": plural},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
    }
    api.create(
        "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
        {"metadata": {"name": f"{plural}.monitoring.coreos.com"}, "spec": spec},
    )
    wait_for(lambda: api.call("GET", KINDS[kind].format("default"))[0] == 200)


class Namespace:
    def __init__(self, api, name):
        self.api = api
        self.name = name
        self.jobs = []
        """Each hook's job, with the objects that existed when it ran."""
        labels = {"pod-security.kubernetes.io/enforce": "restricted"}
        api.create("/api/v1/namespaces", {"metadata": {"name": name, "labels": labels}})
        api.create(f"/api/v1/namespaces/{name}/serviceaccounts", {"metadata": {"name": "default"}})

    def objects(self, kinds=KINDS):
        return {
            (kind, each["metadata"]["name"]): each
            for kind in kinds
            for each in self.api.call("GET", KINDS[kind].format(self.name))[1]["items"]
        }

    def helm(self, *args, values=None):
        options = {"values": values, "kubeconfig": self.api.kubeconfig}
        with ThreadPoolExecutor(1) as thread:
            running = thread.submit(helm, *args, "--namespace", self.name, **options)
            while wait([running], timeout=0.2).not_done:
                self._finish_jobs()
            return running.result()

    def _finish_jobs(self):
        """As the job controller would, once the pod had succeeded."""
        for (_, name), job in self.objects(["Job"]).items():
            if not job["status"]:
                self.jobs.append((job, self.objects().keys() - {("Job", name)}))
                now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
                met = [
                    {"type": each, "status": "True"} for each in ("SuccessCriteriaMet", "Complete")
                ]
                done = {"startTime": now, "completionTime": now, "succeeded": 1, "conditions": met}
                path = f"{KINDS['Job'].format(self.name)}/{name}/status"
                status, answer = self.api.call("PATCH", path, {"status": done})
                assert status == 200, answer

    def start_pod(self, template):
        """Only a pod is refused by Pod Security. A Deployment merely draws a warning."""
        pod = {"metadata": template["metadata"] | {"generateName": "p"}, "spec": template["spec"]}
        return self.api.call("POST", f"/api/v1/namespaces/{self.name}/pods", pod)


@pytest.mark.parametrize(
    ("profile", "parts", "kept"),
    [
        ("embedded", {"embedded"}, {("PersistentVolumeClaim", "evalgap-embedded")}),
        ("gateway", {"proxy", "worker", "console", "migration"}, set()),
        ("vllm", {"proxy", "worker", "console", "migration"}, set()),
    ],
)
def test_a_profile_installs_upgrades_and_uninstalls(api, profile, parts, kept):
    namespace = Namespace(api, profile)
    release = ("evalgap", CHART, "--values", example(profile), "--timeout=60s")

    notes = namespace.helm("install", *release, values=IMAGE)
    assert f"http://evalgap.{profile}.svc:8080/v1" in notes
    installed = namespace.objects()
    assert installed.keys() == by_name(namespace.helm("get", "manifest", "evalgap")).keys()

    templates = pod_templates(installed)
    for job, existing in namespace.jobs:
        assert existing == set()
        templates["migration"] = job["spec"]["template"]
        assert not any("configMap" in each for each in templates["migration"]["spec"]["volumes"])
    assert templates.keys() == parts
    for template in templates.values():
        status, pod = namespace.start_pod(template)
        assert status == 201, pod
        assert not any("projected" in volume for volume in pod["spec"]["volumes"])

    loosened = copy.deepcopy(template)
    del loosened["spec"]["containers"][0]["securityContext"]["capabilities"]
    status, refusal = namespace.start_pod(loosened)
    assert status == 403
    assert 'violates PodSecurity "restricted' in refusal["message"]

    namespace.helm("upgrade", *release, values=IMAGE | {"settings": {"drain_timeout": 1800}})
    upgraded = pod_templates(namespace.objects())
    for part in parts - {"migration"}:
        assert upgraded[part]["metadata"] != templates[part]["metadata"]
    relaying = upgraded.get("proxy") or upgraded["embedded"]
    assert relaying["spec"]["terminationGracePeriodSeconds"] > 1800 + 10 + 30
    assert len(namespace.jobs) == 2 * ("migration" in parts)

    namespace.helm("uninstall", "evalgap")
    assert namespace.objects().keys() == kept


def test_turning_autoscaling_on_keeps_the_running_pods(api):
    namespace = Namespace(api, "scaling")
    release = ("evalgap", CHART, "--values", example("gateway"), "--timeout=60s")
    for command, scaling in ("install", False), ("upgrade", True):
        proxy = {"replicas": 5, "autoscaling": {"enabled": scaling}}
        namespace.helm(command, *release, values=IMAGE | {"proxy": proxy})
    assert namespace.objects()["Deployment", "evalgap-proxy"]["spec"]["replicas"] == 5
