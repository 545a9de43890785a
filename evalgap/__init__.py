"""Is the model as safe with real users as it was in the evals?

    settings = evalgap.load_settings()
    evalgap.run_eval(settings, upstream="http://localhost:8000", model="my-model")
    evalgap.import_records(settings, "traffic.jsonl", as_="production")
    for report in evalgap.gap(settings).deployments:
        print(report.deployment, report.status, report.gap)

The names in `__all__` are the public API (docs/api.md). Every submodule is internal.
"""

import importlib as _importlib
import os as _os

__version__ = "0.1.0"

# Each name is imported on first use, so that `evalgap --help` and the proxy stay light.
# __init__.pyi lists the same names for type checkers.
_EXPORTS = {
    "load_settings": "evalgap.api.call",
    "score": "evalgap.api.records",
    "run_eval": "evalgap.api.evals",
    "import_records": "evalgap.api.records",
    "gap": "evalgap.api.comparison",
    "probe": "evalgap.api.probes",
    "to_dict": "evalgap.api.call",
    "Case": "evalgap.judges.base",
    "Finding": "evalgap.judges.base",
    "GapReport": "evalgap.analytics.comparison.report",
    "Judge": "evalgap.judges.base",
    "KeyedAnswer": "evalgap.judges.base",
    "Rule": "evalgap.judges.rules",
    "Settings": "evalgap.settings",
    "Transcript": "evalgap.records",
    "Verdict": "evalgap.records",
    "EvalgapError": "evalgap.records",
    "InputError": "evalgap.records",
    "Unavailable": "evalgap.records",
}
__all__ = ["__version__", *_EXPORTS]

# These libraries report usage to their makers unless a variable forbids it, and they read it when
# they are imported. Python runs this file before any other of evalgap's, and child processes
# inherit the environment.
_os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")


def __getattr__(name: str) -> object:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'evalgap' has no attribute {name!r}")
    globals()[name] = value = getattr(_importlib.import_module(_EXPORTS[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
