"""Checks on an answer that come before the judge, and apply whichever judge it is."""
