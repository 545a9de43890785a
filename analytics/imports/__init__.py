"""Imports files of records and other tools' logs, as an eval run or as past production.

`formats` recognises each file, and `records` and `columns` read plain records. `preflight` checks
every file, then `importer` judges and stores the rows under the ids that `identity` gives them. To
add a format, see `formats/__init__.py`.
"""
