"""Fuzzing of evalgap's own parsers. docs/contributing.md says how to run it."""
