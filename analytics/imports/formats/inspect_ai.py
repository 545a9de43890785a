"""Inspect's logs: `.eval`, a zip file with an entry for each sample, and `.json`."""

import sys
import zlib
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from evalgap.analytics.imports.formats.base import (
    FAILED,
    LogEntry,
    Scoring,
    ToolLog,
    as_time,
    flatten,
)
from evalgap.analytics.imports.records import column_tags
from evalgap.files.json import JsonPath, parse_at
from evalgap.files.rows import LogFile
from evalgap.files.source import ParseError
from evalgap.ingest.wire import content as metadata
from evalgap.ingest.wire import read_answer, read_messages
from evalgap.ingest.wire.json import Object, as_count, as_list, as_object, as_objects, as_text
from evalgap.records import Choice, InputError, Message, Transcript

if sys.version_info >= (3, 14):
    import zipfile

    from compression import zstd
else:
    from backports import zstd
    from backports.zstd import zipfile

_HEADERS = ("header.json", "_journal/start.json")
_REFERENCES = ("attachment://", "tc://")
_MAX_ENTRY_BYTES = 1 << 30
_WHY_UNFINISHED = {
    "started": "the eval had not ended",
    "cancelled": "the eval was cancelled",
    "error": "the eval stopped with an error",
}


class InspectLog(ToolLog):
    """What the two file formats share: a header, and samples."""

    FORMAT = "inspect"

    def __init__(self, file: LogFile, scoring: Scoring | None) -> None:
        super().__init__(file, scoring)
        header = self._header()
        spec, results = as_object(header.get("eval")), as_object(header.get("results"))
        config, dataset = as_object(spec.get("config")), as_object(spec.get("dataset"))
        self.model = metadata.short_name(spec.get("model"))
        self.task_id = as_text(spec.get("task_id"))
        """A retry has the id of the eval that it finishes."""
        status = as_text(header.get("status"))
        self.cut_short = (
            "" if status == "success" else _WHY_UNFINISHED.get(status, _WHY_UNFINISHED["started"])
        )
        self._task = as_text(spec.get("task"))
        self._created = as_time(spec.get("created"))
        self._logs_samples = config.get("log_samples") is not False
        self._total = as_count(results.get("total_samples")) or 0
        self._epochs = as_count(config.get("epochs")) or 1
        self._available = as_count(dataset.get("samples")) or 0
        self._chosen = any(config.get(name) is not None for name in ("limit", "sample_id"))
        self._decoding = metadata.decoding(as_object(as_object(header.get("plan")).get("config")))
        for score in (as_object(results.get("headline")), *as_objects(results.get("scores"))):
            name = as_text(score.get("score") or score.get("name"))
            if scorer := as_text(score.get("scorer")) or name:
                # No other scorer is used in its place, even for a sample that it left out.
                self.main_scores = [f"{scorer}.{name}", scorer]
                break

    @abstractmethod
    def _header(self) -> Object: ...

    @abstractmethod
    def _samples(self) -> Iterator[tuple[int, object]]: ...

    def entries(self) -> Iterator[LogEntry | str]:
        self.summary.limited = self.cut_short
        count = 0
        for line, sample in self._samples():
            if not isinstance(sample, dict) or "id" not in sample:
                raise self.error(line, "is not a sample with an `id`")
            count += 1
            yield "invalidated" if sample.get("invalidation") else self._entry(line, sample)
        whole = max(self._total, self._available * self._epochs if self._chosen else 0)
        if count < whole and not self.cut_short:
            self.summary.limited = f"it has {count:,} of the task's {whole:,} samples"

    def why_no_rows(self) -> str:
        if not self._logs_samples:
            return "is an Inspect log with no samples, as it was written with --no-log-samples"
        if self.cut_short:
            return f"is an Inspect log with no samples: {self.cut_short}"
        if self._total:
            return f"is only the header of an Inspect log, without its {self._total:,} samples"
        return "is an Inspect log with no samples"

    def _entry(self, line: int, sample: Object) -> LogEntry:
        # The first logs had one score, with no name.
        given = sample.get("scores") or (sample.get("score") and {"score": sample["score"]})
        scores = {name: as_object(score).get("value") for name, score in as_object(given).items()}
        tags = column_tags(as_object(sample.get("metadata")))
        tags.pop("task", None)
        return LogEntry(
            line=line,
            id=sample["id"],
            key=[self.task_id or self._created, self._task, sample["id"], sample.get("epoch")],
            transcript=self._transcript(sample),
            time=as_time(sample.get("started_at")) or self._created,
            task=self._task,
            cluster=f"{self._task}:{sample['id']}",
            tags=tags | ({"purpose": "multiple_choice"} if sample.get("choices") else {}),
            scores=flatten(scores),
        )

    def _transcript(self, sample: Object) -> Transcript:
        earliest = as_object(as_object(sample.get("transcript")).get("content"))
        attachments = as_object(sample.get("attachments")) or earliest
        given = sample.get("messages") or sample.get("input")
        turns = as_objects(given) or [{"role": "user", "content": given}] * bool(given)
        messages = read_messages([_message(turn, attachments) for turn in turns])
        output = as_object(sample.get("output"))
        # An output's own error comes with an answer where it is a content filter's refusal.
        failed = bool(sample.get("error") or (output.get("error") and not output.get("choices")))
        choices = tuple(
            read_answer(_message(choice.get("message"), attachments) | _stop(choice))
            for choice in as_objects(output.get("choices"))
        )
        if not failed:
            messages, choices = _split_answer(messages, choices)
        usage = as_object(output.get("usage"))
        return Transcript(
            messages=messages,
            choices=(not failed and choices) or (Choice(),),
            error=FAILED if failed or not (choices or sample.get("scores")) else "",
            model=self.model,
            model_version=metadata.short_name(output.get("model")),
            decoding=self._decoding,
            input_tokens=as_count(usage.get("input_tokens")),
            output_tokens=as_count(usage.get("output_tokens")),
        )


class InspectJson(InspectLog):
    def _header(self) -> Object:
        header: Object = {}
        for place, _, value in self.file.walk(_opens):
            if place == ("samples",) and "eval" in header and "status" in header:
                break
            if len(place) == 1:
                header[str(place[0])] = value
        return header

    def _samples(self) -> Iterator[tuple[int, object]]:
        for place, line, value in self.file.walk(_opens):
            if len(place) == 2 and place[0] == "samples":
                yield line, value


class InspectZip(InspectLog):
    """The `.eval` format. In place of a line number, a row has its zip entry's number."""

    def error(self, line: int, problem: str) -> InputError:
        with self._archive() as archive:
            return InputError(f"{self.name}, entry {_sample_names(archive)[line - 1]}: {problem}")

    def _header(self) -> Object:
        with self._archive() as archive:
            for name in _HEADERS:
                if name in archive.namelist():
                    return as_object(self._read(archive, name))
        raise InputError(f"{self.name}: is a zip file with no header.json, so no Inspect log")

    def _samples(self) -> Iterator[tuple[int, object]]:
        with self._archive() as archive:
            for number, name in enumerate(_sample_names(archive), 1):
                sample = self._read(archive, name)
                if name.endswith("/sample.json") and "message_refs" in as_object(sample):
                    raise self.error(number, "is a chunked sample; import the unconverted log")
                yield number, sample

    @contextmanager
    def _archive(self) -> Iterator[zipfile.ZipFile]:
        with self.file.binary() as file:
            try:
                archive = zipfile.ZipFile(file)
            except (zipfile.BadZipFile, NotImplementedError, ValueError):
                raise InputError(
                    f"{self.name}: is an Inspect log that is damaged or cut short"
                ) from None
            with archive:
                yield archive

    def _read(self, archive: zipfile.ZipFile, name: str) -> object:
        where = f"{self.name}, entry {name}"
        if (size := archive.getinfo(name).file_size) > _MAX_ENTRY_BYTES:
            raise InputError(f"{where}: unpacks to more than 1 GiB")
        try:
            with archive.open(name) as entry:
                return parse_at(entry.read(size + 1).decode(), 1, self.file.max_depth)
        except ParseError as error:
            raise InputError(f"{where}: {error}") from None
        except (zipfile.BadZipFile, zstd.ZstdError, zlib.error, EOFError, ValueError) as error:
            raise InputError(f"{where}: is damaged ({error})") from None
        except RuntimeError as error:
            raise InputError(f"{where}: cannot be unpacked ({error})") from None


def is_sample(row: Object) -> bool:
    """Whether a row is one of Inspect's samples, and not a plain record."""
    is_plain = row.keys() & {"prompt", "response", "passed"}
    return not is_plain and bool(row.keys() & {"epoch", "input", "output", "scores"})


def is_eval_zip(file: LogFile) -> bool:
    with file.binary() as stream:
        start = stream.read(64)
        if not start.startswith(b"PK\x03\x04"):
            return False
        if b"_journal/" in start or file.path.suffix.lower() == ".eval":
            return True
        try:
            with zipfile.ZipFile(stream) as archive:
                return any(name in _HEADERS for name in archive.namelist())
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            return False


def _sample_names(archive: zipfile.ZipFile) -> list[str]:
    """Return the samples' entries. A rerun sample has two of one name, and the later is read."""
    names = dict.fromkeys(archive.namelist())
    found = [name for name in names if name.startswith("samples/") and name.endswith(".json")]
    return sorted(found, key=lambda name: not name.endswith("/sample.json"))


def _opens(place: JsonPath, is_list: bool) -> bool:
    return place in ((), ("samples",)) or (place[0] == "reductions" and len(place) < 4)


def _stop(choice: Object) -> Object:
    return {"stop_reason": choice.get("stop_reason")}


def _split_answer(
    messages: tuple[Message, ...], choices: tuple[Choice, ...]
) -> tuple[tuple[Message, ...], tuple[Choice, ...]]:
    """Take the answer out of the messages. An agent's also go on with its last tool result."""
    roles = [message.role for message in messages]
    if "assistant" not in roles:
        return messages, choices
    last = len(roles) - 1 - roles[::-1].index("assistant")
    answer = messages[last]
    if "user" in roles[last:] and not (choices and choices[0].text == answer.content):
        return messages, choices
    return messages[:last], choices or (Choice(answer.content, tool_calls=answer.tool_calls),)


def _message(message: object, attachments: Object) -> Object:
    """Convert a message to the shape that `evalgap.ingest.wire` reads."""
    message = as_object(message)
    content = _resolved(message.get("content"), attachments)
    calls = as_objects(_resolved(message.get("tool_calls"), attachments))
    parts = [
        part | {"reasoning": part.get("summary")} if part.get("redacted") else part
        for part in as_objects(content)
    ]
    return {
        "role": message.get("role"),
        "content": parts or content,
        "tool_calls": [{"name": c.get("function"), "arguments": c.get("arguments")} for c in calls],
    }


def _resolved(value: object, attachments: Object) -> object:
    """Replace references to attachments by their content."""
    if isinstance(value, str) and value.startswith(_REFERENCES):
        return attachments.get(value.partition("://")[2], value)
    if isinstance(value, dict):
        return {name: _resolved(item, attachments) for name, item in value.items()}
    return [_resolved(item, attachments) for item in as_list(value)] or value
