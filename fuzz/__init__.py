"""Fuzzing of evalgap's own parsers. docs/hardening.md says how to run it."""
