"""Turns a captured request and response into an exchange that is safe to store."""
