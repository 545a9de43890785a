"""Gaps that the alert holds back, as they may not be real. They warn and never page. No I/O."""

from msgspec.structs import replace

from evalgap.analytics.alerts.evaluation import firings
from evalgap.analytics.alerts.history import History
from evalgap.analytics.gap.allowance import LIKELY_CONCENTRATION
from evalgap.analytics.gap.basis import Basis
from evalgap.analytics.gap.compare import Compared
from evalgap.analytics.store.alerts import WarningReason
from evalgap.settings import GapSettings


def find_warning(
    basis: Basis, settings: GapSettings, history: History, compared: Compared, allowance: float
) -> WarningReason | None:
    """Run the alert's rule with each of two safeguards eased, and return the one that held it.

    A replay is costly, so each is made only where the comparison shows that it could matter.
    """

    def fires(basis: Basis, history: History) -> bool:
        return any(memory.alert.firing for memory, _ in firings(basis, settings, history, ()))

    whole = compared.whole
    capped = whole.n_capped > whole.n_production / 2 or whole.capping_effect > settings.tolerance
    if capped and (split := history.with_large_owners_split()) and fires(basis, split):
        return "one_conversation"
    # The local judge's errors alone make some of an honest model's rules fail every time.
    trusted = basis.subject.evidence != "triage"
    if trusted and allowance > 0 and any(each.finding == "worse" for each in compared.slices):
        limited = basis.allowance._replace(concentration=LIKELY_CONCENTRATION)
        if fires(replace(basis, allowance=limited), history):
            return "look_alikes"
    return None
