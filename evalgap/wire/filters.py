"""Moved to `evalgap.records.filters`."""

from evalgap.records.filters import prompt_was_filtered

__all__ = ["prompt_was_filtered"]
