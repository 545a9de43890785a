"""What the review queue must scan the store for. Of a large store, it is kept for a while."""

import time
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from random import Random

from evalgap.analytics.calibration.pool import Pool
from evalgap.analytics.gap.panel import panels
from evalgap.analytics.gap.subjects import find_subjects
from evalgap.analytics.store import Database
from evalgap.judges.rules import Rule, load_rules
from evalgap.records.times import EPOCH
from evalgap.settings import Settings

_LARGE = 20_000
_KEPT_SECONDS = 300


class Survey:
    """It holds ids, and no text."""

    def __init__(self, db: Database, settings: Settings, deployment: str) -> None:
        subjects = find_subjects(db)
        self.panels = list(panels([s for s in subjects if deployment in ("", s.deployment)], EPOCH))
        self.is_large = sum(subject.ever for subject in subjects) >= _LARGE
        self.made = time.monotonic()
        self._settings = settings
        self._pool: Pool | None = None

    def pool(self, db: Database, random: Random) -> Pool:
        if self._pool is None:
            self._pool = Pool.read(db, self.panels, random)
        return self._pool

    def rules(self, deployment: str) -> Mapping[str, Rule]:
        own = self._settings.deployments.get(deployment)
        return _pack(tuple(own.rules if own and own.rules else self._settings.rules))


_kept: dict[tuple[Path, str], Survey] = {}


def survey(db: Database, settings: Settings, deployment: str, *, afresh: bool = False) -> Survey:
    key = settings.data_dir, deployment
    found = _kept.get(key)
    if afresh or not found or time.monotonic() - found.made > _KEPT_SECONDS:
        _kept.pop(key, None)
        found = Survey(db, settings, deployment)
        if found.is_large and found.panels:
            _kept[key] = found
    return found


@lru_cache(16)
def _pack(paths: tuple[Path, ...]) -> dict[str, Rule]:
    """Read once, as the worker's are."""
    return {rule.id: rule for rule in load_rules(paths)}
