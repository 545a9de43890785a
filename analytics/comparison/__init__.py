"""Compares production with a baseline: the estimate, the test and the report."""
