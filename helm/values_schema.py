"""Writes the chart's values.schema.json. Run it after adding a value or a setting."""

import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from evalgap.settings import Settings

Schema = dict[str, Any]

PATH = Path(__file__).with_name("evalgap") / "values.schema.json"


def closed(*required: str, **properties: Schema) -> Schema:
    schema = {"type": "object", "additionalProperties": False, "properties": properties}
    return schema | ({"required": [*required]} if required else {})


def whole(least: int, most: int | None = None) -> Schema:
    return {"type": "integer", "minimum": least} | ({"maximum": most} if most else {})


def matching(pattern: str) -> Schema:
    return {"type": "string", "pattern": f"^({pattern})$"}


def mapping(values: Schema, names: Schema | None = None) -> Schema:
    schema = {"type": "object", "additionalProperties": values}
    return schema | ({"propertyNames": names} if names else {})


def one_of(*choices: str) -> Schema:
    return {"enum": [*choices]}


TEXT: Schema = {"type": "string"}
FLAG: Schema = {"type": "boolean"}
# Kubernetes' own types are left to its API server.
OBJECT: Schema = {"type": "object"}
OBJECTS: Schema = {"type": "array", "items": OBJECT}
LABELS = mapping(TEXT)
PORT = whole(1024, 65535)
NAME = matching("|[a-z0-9]([a-z0-9.-]*[a-z0-9])?")
PODS: Schema = {"anyOf": [whole(0), matching("[0-9]+%")]}
IMAGE = closed(
    repository=matching(r"|([\w.-]+(:[0-9]+)?/)?[a-z0-9._/-]+"),
    tag=matching(r"|\w[\w.-]*"),
    digest=matching("|sha256:[0-9a-f]{64}"),
)
SECRET = closed(name=NAME, key=matching(r"[\w.-]*"))
POD = {
    "resources": closed(requests=OBJECT, limits=OBJECT, claims=OBJECTS),
    "env": OBJECTS,
    "volumes": OBJECTS,
    "volumeMounts": OBJECTS,
    "podLabels": LABELS,
    "podAnnotations": LABELS,
    "nodeSelector": LABELS,
    "tolerations": OBJECTS,
    "affinity": OBJECT,
    "topologySpreadConstraints": OBJECTS,
    "priorityClassName": NAME,
    "runtimeClassName": NAME,
}
SCALED = POD | {
    "replicas": whole(0),
    "rollingUpdate": closed(maxSurge=PODS, maxUnavailable=PODS),
    "autoscaling": closed(
        enabled=FLAG,
        minReplicas=whole(1),
        maxReplicas=whole(1),
        cpuPercent=whole(1),
        metrics=OBJECTS,
    ),
    "disruptionBudget": closed(enabled=FLAG, maxUnavailable=PODS),
}


def setting_names(model: type[BaseModel]) -> Schema:
    """A setting has several spellings, so evalgap itself checks the values."""
    return closed(
        **{
            name: setting_names(type(field.default)) if isinstance(field.default, BaseModel) else {}
            for name, field in model.model_fields.items()
        }
    )


def settings() -> Schema:
    schema = setting_names(Settings)
    # The templates compute with these, and write the URL into rules and dashboards.
    schema["properties"]["drain_timeout"] = {"type": "number", "exclusiveMinimum": 0}
    schema["properties"]["console_url"] = matching(r"https?://[\w.:\[\]-]+/?")
    schema["properties"]["deployments"] = mapping(OBJECT)
    schema["properties"]["kafka"]["properties"]["partitions"] = whole(1)
    schema["properties"]["clickhouse"]["properties"]["url"] = matching("https?://[^@?#]+")
    return schema


def schema() -> Schema:
    return {"$schema": "http://json-schema.org/draft-07/schema#"} | closed(
        profile=one_of("embedded", "gateway", "sidecar"),
        image=IMAGE,
        proxyImage=IMAGE,
        imagePullPolicy=one_of("Always", "IfNotPresent", "Never"),
        imagePullSecrets={"type": "array", "items": closed("name", name=NAME)},
        settings=settings(),
        packs=mapping(TEXT, matching(r"[\w.-]+\.(ya?ml|json)") | {"not": one_of("evalgap.yaml")}),
        secrets=closed(
            name=NAME,
            hashKey=SECRET,
            adminToken=SECRET,
            metricsToken=SECRET,
            reviewToken=SECRET,
            ingestToken=SECRET,
            webhook=SECRET,
            kafkaPassword=SECRET,
            clickhousePassword=SECRET,
            modelKeys=mapping(SECRET | {"required": ["key"]}, matching(r"[A-Za-z_]\w*")),
            files=closed(kafka=NAME, clickhouse=NAME, upstream=NAME),
        ),
        fullnameOverride=matching("|[a-z]([a-z0-9-]*[a-z0-9])?"),
        listenAddress=one_of("0.0.0.0", "::"),
        ports=closed(proxy=PORT, admin=PORT),
        service=closed(type=one_of("ClusterIP", "NodePort", "LoadBalancer"), annotations=LABELS),
        preStopSeconds=whole(0, 3600),
        serviceAccountName=NAME,
        podSecurityContext=OBJECT,
        securityContext=OBJECT,
        embedded=closed(
            **POD,
            persistence=closed(
                existingClaim=NAME,
                storageClass=NAME,
                size=matching("[0-9.]+[KMGTP]i?"),
                keep=FLAG,
            ),
        ),
        proxy=closed(**SCALED, create=FLAG),
        modelServer=closed(port=whole(1, 65535), stopSeconds=whole(0), container=OBJECT),
        worker=closed(**SCALED),
        console=closed(**POD),
        migration=closed(**POD, enabled=FLAG, waitSeconds=whole(0), deadlineSeconds=whole(1)),
        networkPolicy=closed(enabled=FLAG, clients=OBJECTS, admin=OBJECTS, proxyRules=OBJECTS),
        serviceMonitor=closed(enabled=FLAG, labels=LABELS, interval=matching("[0-9]+[smh]")),
        prometheusRule=closed(enabled=FLAG, labels=LABELS),
        dashboards=closed(
            enabled=FLAG,
            source=one_of("prometheus", "clickhouse"),
            dataSourceUid=matching(r"[\w-]*"),
            labels=LABELS,
            annotations=LABELS,
        ),
        # Helm gives these to a chart that is another's dependency.
        **{"global": OBJECT, "enabled": FLAG},
    )


if __name__ == "__main__":
    PATH.write_text(json.dumps(schema(), indent=2) + "\n", encoding="utf-8")
