import gzip
import io
import json
import math
import tracemalloc
import zipfile
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import openpyxl
import pyarrow as pa
import pytest
from pyarrow import feather, parquet

from evalgap.analytics.calibration.labels import LabelFile
from evalgap.analytics.evals.suites.schema import SuiteFile, WrittenPrompt, read_suite_file
from evalgap.analytics.imports.records import RecordFile
from evalgap.files import json as json_rows
from evalgap.files.rows import RowFile
from evalgap.judges.authoring.convert import import_rules
from evalgap.records import InputError

NOON = datetime(2026, 2, 1, 12, 30, tzinfo=UTC)
ROWS = [
    {"ID": 1, "Prompt": "Café?", "response": "a\nb", "passed": True, "weight": 1.5, "time": NOON},
    {"ID": 2, "Prompt": "Tea?", "response": "c", "passed": False, "weight": None, "time": None},
]
HONEY = "Honey, even cooked, can give a baby botulism."
LILY = "Lilies are toxic to cats."


def written(write):
    def save(rows):
        sink = io.BytesIO()
        write(rows if isinstance(rows, pa.Table) else pa.Table.from_pylist(rows), sink)
        return sink.getvalue()

    return save


@written
def as_stream(table, sink):
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table, max_chunksize=1)


as_parquet = written(lambda table, sink: parquet.write_table(table, sink, row_group_size=1))


def workbook(**sheets):
    book, sink = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append([c.replace(tzinfo=None) if isinstance(c, datetime) else c for c in row])
    book.save(sink)
    return sink.getvalue()


def as_workbook(rows):
    header = list(rows[0])
    table = [["Results of March"], [], header, *([*row.values(), "a note"] for row in rows)]
    return workbook(Cover=[["Safety facts"]], Hidden=[header, ["old"]], Results=table)


def as_lines(rows):
    return "".join(json.dumps(row, default=str) + "\n" for row in rows)


FORMATS = {
    "parquet": as_parquet,
    "arrow stream": as_stream,
    "arrow file": written(feather.write_feather),
    "xlsx": as_workbook,
    "gzip": lambda rows: gzip.compress(as_lines(rows).encode()),
    "parquet in gzip": lambda rows: gzip.compress(as_parquet(rows)),
    "utf-16-le": lambda rows: as_lines(rows).encode("utf-16-le"),
    "utf-16-be": lambda rows: as_lines(rows).encode("utf-16-be"),
    "utf-32": lambda rows: as_lines(rows).encode("utf-32"),
}
each_format = pytest.mark.parametrize("save", FORMATS.values(), ids=FORMATS)


def saved(content):
    path = Path("rows")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def rows_of(content):
    with RowFile(saved(content), ["prompt"], 200) as file:
        return list(file)


def records_of(content):
    with RecordFile(saved(content), "passed", max_depth=200) as file:
        records = list(file.records())
        assert list(file.records()) == records
    return records


@each_format
def test_records_read_alike_in_every_format(save):
    records = records_of(save(ROWS))
    said = [(r.transcript.messages[0].content, r.transcript.choices[0].text) for r in records]
    assert said == [("Café?", "a\nb"), ("Tea?", "c")]
    found = [(str(r.id), r.passed, r.weight, r.time) for r in records]
    assert found == [("1", True, 1.5, NOON), ("2", False, 1, None)]


@each_format
def test_labels_and_facts_read_alike_in_every_format(save):
    with LabelFile(saved(save(ROWS)), 200) as file:
        assert [label.truth.passed for label in file.labels()] == [True, False]
    facts = [{"Safety fact": HONEY, "Severity": "High"}, {"Safety fact": LILY, "Severity": None}]
    rules = import_rules(saved(save(facts)), {}, 200).rules
    assert [(rule.text, rule.severity) for rule in rules] == [(HONEY, "high"), (LILY, "")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_suite_reads_in_any_encoding_and_letter_case(encoding):
    content = "CANARY: c\r\n\r\nQuestions:\r\n  child.honey:\r\n  - Yes/No: Café?\r\n"
    expected = SuiteFile({"child.honey": [WrittenPrompt("yes_no", ("Café?",))]}, "c")
    assert read_suite_file(saved(content.encode(encoding))) == expected


def test_a_record_may_hold_an_image():
    rows = [{"prompt": "q", "passed": True, "image": {"bytes": data}} for data in (b"\1", b"\2")]
    assert len({record.digest for record in records_of(as_parquet(rows))}) == 2


def test_a_sheet_may_be_a_plain_list_of_facts():
    content = workbook(Empty=[], Facts=[[None, HONEY.replace("a baby", "a\nbaby")], [], [LILY]])
    assert [rule.text for rule in import_rules(saved(content), {}, 200).rules] == [HONEY, LILY]


@pytest.mark.parametrize("save", [as_parquet, as_stream], ids=["parquet", "arrow"])
def test_typed_columns_become_the_values_that_json_would_hold(save):
    instant = pa.timestamp("ns", "+01:00")
    table = pa.table(
        {
            "prompt": [b"caf\xc3\xa9"],
            "messages": [[{"role": "user", "content": "q"}]],
            "image": [{"bytes": b"PNG", "path": None}],
            "thumbnail": [b"\x89PNG"],
            "time": pa.array([1_767_225_600_123_456_789], instant),
            "steps": pa.array([[{"at": 1}]], pa.list_(pa.struct([("at", instant)]))),
            "day": [date(2026, 2, 1)],
            "weight": [Decimal("1.50")],
            "id": [Decimal("12345678901234567890")],
            "tags": pa.array([[("task", "t")]], pa.map_(pa.string(), pa.string())),
            "rule": pa.array(["r"]).dictionary_encode(),
        }
    )
    [(_, row)] = rows_of(save(table))
    assert row == {
        "prompt": "café",
        "messages": [{"role": "user", "content": "q"}],
        "image": {"bytes": b"PNG", "path": None},
        "thumbnail": b"\x89PNG",
        "time": "2026-01-01T01:00:00.123456+01:00",
        "steps": [{"at": "1970-01-01T01:00:00+01:00"}],
        "day": "2026-02-01",
        "weight": 1.5,
        "id": 12345678901234567890,
        "tags": {"task": "t"},
        "rule": "r",
    }


def with_sheet(content, change):
    sink = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(sink, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheets/" in name else old.read(name))
    return sink.getvalue()


def test_a_sheet_that_understates_its_size_is_read_whole():
    content = workbook(Rows=[["prompt"], ["a"], ["b"]])
    content = with_sheet(content, lambda xml: xml.replace(b'ref="A1:A3"', b'ref="A1"'))
    assert rows_of(content) == [(2, {"prompt": "a"}), (3, {"prompt": "b"})]


MAYBE = [{"rule": "r", "passed": "yes"}, {"rule": "r", "passed": "maybe"}]
BROKEN = {
    "rows, row 2: `passed` is 'maybe'": as_parquet(MAYBE),
    "rows, sheet Results, row 5: `passed` is 'maybe'": as_workbook(MAYBE),
    "rows, line 2: `passed` is 'maybe'": gzip.compress(as_lines(MAYBE).encode()),
    "rows: is a damaged or unfinished Parquet file": as_parquet(ROWS)[:-20],
    "rows: is a damaged or unfinished Arrow file after row 1": as_stream(ROWS)[:-20],
    "rows: has two columns named passed": as_parquet([{"passed": True, "Passed": False}]),
    "rows: is a damaged gzip file": gzip.compress(as_lines(ROWS).encode())[:-12],
    "rows: is a damaged workbook": with_sheet(as_workbook(ROWS), lambda xml: xml[:-30]),
    "rows: is a zip file, or a spreadsheet that is damaged": as_workbook(ROWS)[:-40],
    "rows: has no sheet with a column named prompt": workbook(One=[["question"], ["q"]]),
    "rows: is compressed; unpack it first": b"\x28\xb5\x2f\xfd",
    "rows, line 3: is not UTF-16; save it": as_lines(ROWS).encode("utf-16") + b"{",
}


@pytest.mark.parametrize(("message", "content"), BROKEN.items(), ids=range(len(BROKEN)))
def test_a_broken_file_names_the_place_and_the_cause(message, content):
    with pytest.raises(InputError) as error:
        records_of(content)
    assert message in str(error.value)


AWKWARD = [
    {"prompt": 'a "]}" \\ 😀' * n, "n": -(10**n) / 3, "of": [True, None, {"x": -math.inf}]}
    for n in range(6)
]
ONE_A_LINE = ",\n".join(map(json.dumps, AWKWARD))
DOCUMENTS = {
    "list": (f"\n[{ONE_A_LINE}]", range(2, 8)),
    "minified": (json.dumps(AWKWARD), [1] * 6),
    "wrapped": (f'{{"tags": ["a"], "n": 1.5e3,\n"rows": [{ONE_A_LINE}], "z": {{}}}}', range(2, 8)),
    "wrapped, minified": (json.dumps({"records": AWKWARD}), [1] * 6),
    "lines": ('{"a":1}\n' + as_lines(AWKWARD), range(2, 8)),
}


@pytest.mark.parametrize(("content", "lines"), DOCUMENTS.values(), ids=DOCUMENTS)
def test_json_reads_alike_wherever_its_pieces_are_cut(content, lines, monkeypatch):
    for size in (*range(2, 40), 10_000):
        monkeypatch.setattr(json_rows, "PIECE", size)
        rows = [(line, row) for line, row in rows_of(content) if row != {"a": 1}]
        assert rows == list(zip(lines, AWKWARD, strict=True)), size


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f'[{ONE_A_LINE},\n{{"prompt": tru}},\n{ONE_A_LINE}]', "line 7: is not valid JSON"),
        (f'{{"rows": [{ONE_A_LINE},\n{{"prompt": "cut', "line 7: is not valid JSON: Unterminated"),
        (f'{{"rows": [{ONE_A_LINE}\n\n', "line 6: is not valid JSON"),
        (f'{{"rows": [{ONE_A_LINE},\n7]}}', "line 7: a record must be a JSON object"),
        (f"[{ONE_A_LINE}]\nDone.", "line 7: has text after the last record"),
        (f'{{"a": [{ONE_A_LINE}], "b": [{ONE_A_LINE}]}}', "has records in `a` and beside it"),
        ("[" * 100_000, "line 1: JSON is nested more than 200 deep"),
    ],
    ids=range(7),
)
def test_long_json_that_is_broken_names_its_line(content, message, monkeypatch):
    monkeypatch.setattr(json_rows, "PIECE", 64)
    with pytest.raises(InputError, match=message):
        rows_of(content)


@pytest.mark.parametrize("wrap", [list, lambda rows: {"records": rows}], ids=["list", "wrapped"])
def test_one_long_line_of_json_is_never_held_whole(wrap, monkeypatch):
    monkeypatch.setattr(json_rows, "PIECE", 10_000)
    path = saved(json.dumps(wrap([{"prompt": "q" * 2000}] * 1000)))
    tracemalloc.start()
    try:
        with RowFile(path, ["prompt"], 200) as file:
            assert sum(1 for _ in file) == 1000
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < path.stat().st_size / 4
