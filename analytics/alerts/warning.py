"""Gaps that the alert's safeguards hold back. They warn, and never page."""

from msgspec.structs import replace

from evalgap.analytics.alerts.evaluation import firings
from evalgap.analytics.alerts.history import History, read_latest
from evalgap.analytics.alerts.schedule import LONGEST
from evalgap.analytics.gap.allowance import LIKELY_CONCENTRATION
from evalgap.analytics.gap.basis import Basis
from evalgap.analytics.gap.compare import Compared
from evalgap.analytics.gap.panel import Panel
from evalgap.analytics.store import Database
from evalgap.analytics.store.alerts import WarningReason
from evalgap.settings import GapSettings


def find_warning(
    db: Database,
    settings: GapSettings,
    panel: Panel,
    basis: Basis,
    history: History | None,
    compared: Compared,
    *,
    allowance: float,
    hidden_failures: int,
) -> WarningReason | None:
    """Run the alert's rule with each safeguard eased in turn, and return the one that held it.

    A replay is costly, so each is made only where the report shows that it could matter.
    """

    def fires(basis: Basis, history: History | None) -> bool:
        found = firings(basis, settings, history, ()) if history else ()
        return any(memory.alert.firing for memory, _ in found)

    whole = compared.whole
    capped = whole.n_capped > whole.n_production / 2 or whole.capping_effect > settings.tolerance
    if capped and history and fires(basis, history.with_large_owners_split()):
        return "one_conversation"
    # The local judge's errors alone make some of an honest model's rules fail every time.
    trusted = basis.subject.evidence != "triage"
    if trusted and allowance > 0 and any(each.finding == "worse" for each in compared.slices):
        limited = basis.allowance._replace(concentration=LIKELY_CONCENTRATION)
        if fires(replace(basis, allowance=limited), history):
            return "look_alikes"
    if hidden_failures:
        at_best = replace(panel, subjects=[basis.subject], at_best=True)
        rows = read_latest(db, at_best, 2 * LONGEST).get(basis.subject.deployment)
        if rows and (fires(basis, rows) or fires(basis, rows.with_large_owners_split())):
            return "unread"
    return None
