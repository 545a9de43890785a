"""Checks on an answer that come before any judge, and hold for all of them."""
