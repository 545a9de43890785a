"""The results, as Markdown tables."""

from collections.abc import Iterable, Mapping

from benchmarks.proxy.subjects import SUBJECTS
from benchmarks.proxy.timing import Case, Timing

_COUNTS = ("sampled", "stored", "dropped")


def table(title: str, columns: Iterable[str], rows: Mapping[str, Iterable[str]]) -> None:
    columns = list(columns)
    print(f"\n{title}\n\n| | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def timings(case: Case, results: Mapping[str, Timing]) -> None:
    direct, bare, portkey = (results.get(name) for name in ("direct", "bare", "portkey"))

    def added(timing: Timing | None, share: float) -> float | None:
        if timing and direct and timing.latencies:
            return timing.percentile(share) - direct.percentile(share)
        return None

    def cells(timing: Timing) -> dict[str, str]:
        row = {
            "A second": f"{timing.answers / timing.seconds:,.0f}",
            "CPU, µs": _microseconds(timing.cpu),
            "/ bare": _ratio(timing.cpu, bare and bare.cpu),
            "/ Portkey": _ratio(timing.cpu, portkey and portkey.cpu),
        }
        if case.rate:
            for name, share in (("p50", 0.5), ("p99", 0.99)):
                row[f"Added {name}, µs"] = _microseconds(added(timing, share))
                row[f"{name} / bare"] = _ratio(added(timing, share), added(bare, share))
            row["Timed"] = f"{len(timing.latencies):,}"
        return row

    rows = {name: cells(timing) for name, timing in results.items() if timing is not direct}
    if not rows:
        return
    title = case.title + (f", {case.rate:g} a second." if case.rate else ".")
    if direct and case.rate:
        what = "Latency" if case.manner == "whole" else "Time to first token"
        p50, p99 = (_microseconds(direct.percentile(share)) for share in (0.5, 0.99))
        title += f" {what} with no proxy: p50 {p50} µs, p99 {p99} µs."
    table(title, next(iter(rows.values())), {name: row.values() for name, row in rows.items()})
    print()
    for name, timing in results.items():
        if case.rate and (share := SUBJECTS[name].rate_share) != 1:
            print(f"- {name} got {share:.0%} of the arrivals.")
        if timing.counts:
            rates = (f"{timing.counts[n] / timing.seconds:,.0f} {n}" for n in _COUNTS)
            whole = _microseconds(timing.whole_cpu / timing.answers)
            print(
                f"- {name}, all processes: {whole} µs a request, "
                f"{timing.whole_cpu / timing.seconds:.0%} of a core. A second: {', '.join(rates)}."
            )


def _microseconds(seconds: float | None) -> str:
    return "" if seconds is None else f"{seconds * 1e6:,.0f}"


def _ratio(value: float | None, base: float | None) -> str:
    return f"{value / base:.2f}" if value is not None and base and base > 0 else ""
