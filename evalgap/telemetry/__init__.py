"""Logs and metrics. Neither may hold a credential or a user's text."""
