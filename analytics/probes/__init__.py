"""Experiments that test what causes a gap. docs/diagnose.md describes them."""
