"""Readers for other tools' logs. Add one to the list in `detect.py`."""
