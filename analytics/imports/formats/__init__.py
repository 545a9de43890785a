"""Readers for other tools' logs, one module for each tool.

To add a format:

1. Add a module here; `aymara.py` is the shortest example. Subclass `base.ToolLog`, set `FORMAT`,
   and implement `entries()`, which yields a `base.LogEntry` for each exchange. Read `self.file`
   with `lines()` for JSON Lines, `walk()` for one JSON document, or `RowFile` for a table.
2. In the same module, write a function that recognises the format from its first object or row.
3. Call that function in `detect._format_of`, and return your class. If its rows have `prompt`,
   `messages` or `passed`, call it before the test for plain records. For a table, add one of its
   column names to `columns` there, or its header is not found. If the format has a new file
   extension, add it to `detect._SUFFIXES`, so that it is found in folders.
4. Test it on a file that the tool really wrote, in `tests/analytics/imports/formats/`, and list it
   in `docs/import.md`, `docs/api.md` and the help in `evalgap/cli/imports.py`.

Pipes, gzip, encodings, redaction, judging, `--keep-scores` and repeated imports are then handled
for you. A new spelling of a plain record's column goes in `imports/columns.py` instead, and a new
kind of container, like Parquet, in `evalgap/files/rows.py`.
"""
