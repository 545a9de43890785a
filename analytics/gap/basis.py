"""All that production is held against: the baseline, the labels, and what is allowed for."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from evalgap.analytics.gap.allowance import Allowance, look_alike_error
from evalgap.analytics.gap.cells import Cell, eval_cells, eval_parts, undecided_share
from evalgap.analytics.gap.census import Census, take_census
from evalgap.analytics.gap.correction import Correction
from evalgap.analytics.gap.forecast import Part
from evalgap.analytics.gap.labelled import find_corrections
from evalgap.analytics.gap.panel import Panel, panels
from evalgap.analytics.gap.subjects import Subject
from evalgap.analytics.store import Database
from evalgap.settings import GapSettings


class Basis(Struct, frozen=True, kw_only=True):
    subject: Subject
    census: Census
    cells: Sequence[Cell]
    """Of every run that has been the baseline, as `parts` are."""
    parts: Sequence[Part]
    correction: Correction | None
    allowance: Allowance

    @property
    def usable(self) -> bool:
        return not self.subject.flaw_in(self.subject.current)


class Batch(NamedTuple):
    panel: Panel
    bases: list[Basis]


def read_bases(
    db: Database, settings: GapSettings, subjects: Sequence[Subject], since: datetime
) -> Iterator[Batch]:
    for unread in panels(subjects, since):
        panel, censuses = take_census(db, unread, settings)
        cells, parts = eval_cells(db, panel), eval_parts(db, panel)
        corrections = find_corrections(db, panel)
        bases = []
        for subject in panel.subjects:
            name = subject.deployment
            now = [cell for cell in cells[name] if cell.run in subject.current]
            correction = corrections.get(name)
            allowance = Allowance(
                look_alike_error(settings, subject.evidence),
                undecided_share(now),
                *(correction.false_gaps() if correction else ()),
            )
            bases.append(
                Basis(
                    subject=subject,
                    census=censuses[name],
                    cells=cells[name],
                    parts=parts[name],
                    correction=correction,
                    allowance=allowance,
                )
            )
        yield Batch(panel, bases)
