"""Where a page would go, and whether this set-up can send one at all."""

from collections.abc import Iterator

from evalgap.doctor.check import Check, Setup

_FOR_VERDICTS = ("judge", "queue")
_TEST = "`evalgap alert test` sends a real test page."
_ELSEWHERE = (
    "Give --webhook URL, here as to `serve`; or run `evalgap grafana push`, or load the alert "
    f"rules into Prometheus. {_TEST}"
)


def check_receivers(setup: Setup) -> Iterator[Check]:
    """Nothing is posted, as that would page someone."""
    if not setup.settings.webhook:
        detail = "No webhook is set, and doctor cannot see whether Grafana or Prometheus watches."
        yield Check("warning", detail, _ELSEWHERE)
    for hook in setup.settings.webhook:
        which = "Critical alerts" if hook.severity == "critical" else "All alerts"
        yield Check("ok", f"{which} go here, as {hook.format}. {_TEST}", subject=hook.host)


def check_paging(setup: Setup) -> Iterator[Check]:
    gap = setup.settings.gap
    judged = [each.report.deployment for each in setup.catching if each.report.evidence != "triage"]
    broken = [name for name in _FOR_VERDICTS if name in setup.failed]
    obstacles = [(f"the {name} check failed", f"See the {name} check.") for name in broken]
    if not gap.every_seconds:
        obstacles.append(("gap.every_seconds is 0, so the alert is never evaluated", "Unset it."))
    if not setup.comparable:
        obstacles.append(("no deployment has a usable baseline", "See the baseline check."))
    elif not setup.catching:
        obstacles.append(("no alert would catch one in 90 days", "See the detection check."))
    if not judged and (setup.catching or not (setup.comparable or setup.settings.judge)):
        mend = "Add --judge MODEL, and run `evalgap rejudge` with it."
        obstacles.append(("the local judge's evidence only warns", mend))
    if obstacles:
        reasons, mends = zip(*obstacles, strict=True)
        detail = f"This set-up cannot page for a 10-point drop: {'; '.join(reasons)}."
        if gap.every_seconds and (gap.floor or gap.floors):
            detail += " A floor can still fire."
        yield Check("warning", detail, " ".join(mends), figures={"can_page": False})
        return
    able = f"This set-up can page for a 10-point drop in {', '.join(judged)}"
    if setup.settings.webhook:
        yield Check("ok", f"{able}, while `serve` runs.", figures={"can_page": True})
    else:
        detail = f"{able}, but only if Grafana or Prometheus has its alert rules."
        yield Check("warning", detail, "See the pages check.", figures={"can_page": None})
