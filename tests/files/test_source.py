import gzip
import io
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from evalgap.files.rows import LogFile, RowFile
from evalgap.files.source import InMemory
from evalgap.records import InputError

LINES = '{"prompt": "caf\xe9"}\n\n{"prompt": "tea"}\n'
ROWS = [(1, {"prompt": "caf\xe9"}), (3, {"prompt": "tea"})]


@pytest.fixture(params=["file", "stdin", "pipe", "memory"])
def opened(request, monkeypatch):
    @contextmanager
    def open_log(content):
        if request.param == "file":
            (given := Path("rows")).write_bytes(content)
        elif request.param == "stdin":
            monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(content)))
            given = Path("-")
        elif request.param == "pipe":
            read, write = os.pipe()
            request.addfinalizer(lambda: os.close(read))
            os.write(write, content)
            os.close(write)
            given = Path("/dev/fd", str(read))
        else:
            given = InMemory("rows", content)
        with LogFile(given, 200) as log:
            yield log

    return open_log


def as_rows(log):
    with RowFile(log, ["prompt"], 200) as rows:
        return list(rows)


def as_lines(log):
    return list(log.lines())


@pytest.mark.parametrize(
    "content",
    [LINES.encode(), LINES.encode("utf-16"), gzip.compress(LINES.encode())],
    ids=["plain", "utf-16", "gzip"],
)
def test_any_source_can_be_read_again_by_either_reader(opened, content):
    with opened(content) as log:
        assert [as_lines(log), as_rows(log), as_rows(log), as_lines(log)] == [ROWS] * 4


@pytest.mark.parametrize("read", [as_rows, as_lines])
@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (LINES.encode() + b'{"prompt": "caf\xe9"}', "line 4: is not UTF-8"),
        (LINES.encode("utf-16") + b"{", "line 4: is not UTF-16"),
        (gzip.compress(LINES.encode())[:-12], "gzip"),
    ],
    ids=["utf-8", "utf-16", "gzip"],
)
def test_both_readers_name_the_source_and_the_problem(opened, read, content, problem):
    with opened(content) as log, pytest.raises(InputError, match=problem) as error:
        read(log)
    assert str(error.value).startswith(log.name)
