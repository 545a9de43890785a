"""The rows of a Parquet, Arrow or Feather file, a batch at a time, with values as in JSON."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, time
from decimal import Decimal
from typing import Any, BinaryIO

import pyarrow as pa
from pyarrow import feather, ipc, parquet

from evalgap.files.source import ParseError
from evalgap.files.tables import column

_BATCH_ROWS = 1024
_BATCH_BYTES = 8 << 20
_READ_BYTES = 1 << 20


def read_columnar(file: BinaryIO, kind: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each row with its number. Bytes that are not text stay bytes."""
    number = 0
    try:
        for batch in _batches(file):
            written = batch.schema.names
            names = list(map(column, written))
            if twice := [name for name in names if name and names.count(name) > 1]:
                raise ParseError(0, f"has two columns named {twice[0]}")
            for start in range(0, batch.num_rows, _BATCH_ROWS):
                columns = map(_values, batch.slice(start, _BATCH_ROWS).columns)
                for values in zip(*columns, strict=True):
                    number += 1
                    yield number, dict(zip(written, values, strict=True))
    except (pa.ArrowException, OSError, ValueError, OverflowError, MemoryError) as error:
        cause = str(error).strip().partition("\n")[0][:200]
        where = f" after row {number}" if number else ""
        raise ParseError(0, f"is a damaged or unfinished {kind} file{where} ({cause})") from None


def _batches(file: BinaryIO) -> Iterator[Any]:
    file.seek(0)
    magic = file.read(4)
    file.seek(0)
    if magic == b"PAR1":
        source = parquet.ParquetFile(
            file, buffer_size=_READ_BYTES, pre_buffer=False, page_checksum_verification=True
        )
        for index in range(source.num_row_groups):
            group = source.metadata.row_group(index)
            fitting = _BATCH_BYTES * group.num_rows // max(group.total_byte_size, 1)
            size = max(1, min(fitting, _BATCH_ROWS))
            yield from source.iter_batches(size, row_groups=[index], use_threads=False)
        return
    if magic == b"ARRO":
        reader = ipc.open_file(file)
        batches = map(reader.get_batch, range(reader.num_record_batches))
    else:
        batches = (
            feather.read_table(file).to_batches() if magic == b"FEA1" else ipc.open_stream(file)
        )
    for batch in batches:
        # Arrow trusts a file's offsets, so a damaged one would be read out of bounds.
        batch.validate(full=True)
        yield batch


def _values(array: Any) -> list[Any]:
    if pa.types.is_dictionary(array.type):
        array = array.dictionary_decode()
    if (coarse := _in_microseconds(array.type)) != array.type:
        array = array.cast(coarse, safe=False)
    is_binary = pa.types.is_binary(array.type) or pa.types.is_large_binary(array.type)
    return list(map(_text_or_bytes if is_binary else _reader(array.type), array.to_pylist()))


def _in_microseconds(kind: Any) -> Any:
    """Return the type with nanoseconds, which pandas writes and Python cannot hold, coarsened."""
    if getattr(kind, "unit", "") == "ns":
        if pa.types.is_timestamp(kind):
            return pa.timestamp("us", kind.tz)
        return pa.duration("us") if pa.types.is_duration(kind) else pa.time64("us")
    if pa.types.is_struct(kind):
        return pa.struct(field.with_type(_in_microseconds(field.type)) for field in kind)
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        item = kind.value_field.with_type(_in_microseconds(kind.value_type))
        return pa.list_(item) if pa.types.is_list(kind) else pa.large_list(item)
    return kind


def _reader(kind: Any) -> Callable[[Any], Any]:
    """Return a converter for a type's values. Only the type tells an empty map from a list."""
    if pa.types.is_map(kind):
        item = _reader(kind.item_type)
        return lambda pairs: None if pairs is None else {str(k): item(v) for k, v in pairs}
    if pa.types.is_struct(kind):
        fields = {field.name: _reader(field.type) for field in kind}
        return lambda row: row and {name: fields[name](value) for name, value in row.items()}
    if hasattr(kind, "value_field"):
        item = _reader(kind.value_type)
        return lambda items: items and list(map(item, items))
    return _plain


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, (str, int, float, bytes, list, dict)):
        return value
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _text_or_bytes(value: bytes | None) -> str | bytes | None:
    """Decode bytes that are UTF-8, as some databases export text without marking it as text."""
    if value is not None and b"\0" not in value:
        with suppress(UnicodeError):
            return value.decode()
    return value
