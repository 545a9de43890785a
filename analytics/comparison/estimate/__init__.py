"""Estimates a gap and its interval from stratified, clustered verdicts."""
