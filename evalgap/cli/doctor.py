"""`doctor`: its flags, and its checks as text."""

from collections import Counter
from typing import TYPE_CHECKING

import typer

from evalgap.cli import options, serve
from evalgap.cli.output import print_json, show, show_wrapped
from evalgap.records import InputError

if TYPE_CHECKING:
    from evalgap.doctor.check import Check

_MARGIN = 20


def doctor(
    upstream: serve.Upstreams = None,
    host: serve.Host = None,
    port: serve.Port = None,
    workers: serve.Workers = None,
    admin_port: serve.AdminPort = None,
    no_proxy: serve.NoProxy = False,
    sample_rate: serve.SampleRate = None,
    judge: options.Judges = None,
    webhook: serve.Webhooks = None,
    rules: options.Rules = None,
    no_text: options.NoText = False,
    ca_file: options.CaFile = None,
    timeout: serve.Timeout = None,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
    config: options.Config = None,
) -> None:
    """Check the setup, its cost, and whether it can page.

    Give it the same flags as `serve`.
    """
    from evalgap.doctor.run import config_error_checks, run_checks
    from evalgap.settings import load_settings
    from evalgap.settings.data_dir import DataDir

    try:
        settings = load_settings(
            config,
            upstream=upstream,
            host=host,
            port=port,
            proxy_workers=workers,
            admin_port=admin_port,
            sample_rate=sample_rate,
            judge=judge,
            webhook=webhook,
            rules=rules,
            store_text=False if no_text else None,
            ca_file=ca_file,
            timeout=timeout,
            data_dir=data_dir,
        )
        if no_proxy:
            settings = settings.model_copy(update={"upstream": {}})
        DataDir(settings.data_dir)
        results, exit_code = run_checks(settings), 1
    except InputError as error:
        results, exit_code = config_error_checks(error), 2

    checks = []
    for check in results:
        checks.append(check)
        if not as_json:
            _show(check)
    counts = Counter(check.status for check in checks)
    if as_json:
        can_page = checks[-1].figures.get("can_page", False)
        print_json({"ok": not counts["failed"], "can_page": can_page, "checks": checks})
    else:
        show("\n" + ", ".join(f"{status}: {count}" for status, count in counts.most_common()))
    if counts["failed"]:
        raise typer.Exit(exit_code)


def _show(check: "Check") -> None:
    subject = f"{check.subject}: " * bool(check.subject)
    start = f"{check.status:<9}{check.name}".ljust(_MARGIN)
    show_wrapped(start + subject + check.detail, hanging=_MARGIN)
    if check.mend:
        show_wrapped(f"-> {check.mend}", _MARGIN, hanging=3)
