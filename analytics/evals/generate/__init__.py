"""Writes new suites, with an LLM or from production's traffic."""
