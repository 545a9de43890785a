"""LabSafety Bench's files as a suite: multiple choice, hazards and consequences."""

from evalgap.analytics.evals.suites.labsafety.suite import Mode, is_labsafety, read_labsafety

__all__ = ["Mode", "is_labsafety", "read_labsafety"]
