"""Reads users' files: `source` opens one, and `rows` parses it.

`json`, `tables` (CSV and Excel) and `arrow` (Parquet, Arrow and Feather) each read one family of
file formats. What the rows mean is up to the caller; see `analytics.imports`.
"""
