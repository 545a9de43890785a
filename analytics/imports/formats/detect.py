"""Finds the files that a user named, and chooses each one's reader by its content.

`_format_of` is where a new format is registered.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Literal

from evalgap.analytics.imports.formats import aymara, inspect_ai, lm_eval, openai_batch, promptfoo
from evalgap.analytics.imports.formats.base import (
    ImportFile,
    PlainRecords,
    Scoring,
    SkippedFile,
    ToolLog,
)
from evalgap.analytics.imports.records import RecordFile, has_prompt_and_answer
from evalgap.files.json import JsonPath
from evalgap.files.rows import LogFile, RowFile
from evalgap.files.source import InMemory
from evalgap.files.tables import column
from evalgap.ingest.wire.json import Object, as_object, as_objects
from evalgap.records import InputError
from evalgap.records.times import DateOrder
from evalgap.settings import Limits

_Format = type[ToolLog] | Literal["records", "blank", "other", "totals", "requests", "answers"]
"""A reader's class, or a kind of file that `open_inputs` treats specially.

`totals` is lm-eval's results file. `requests` and `answers` are the halves of an OpenAI batch.
"""

_TABLES = (".csv", ".tsv", ".parquet", ".arrow", ".feather", ".xlsx")
_SUFFIXES = (".eval", ".json", ".jsonl", ".ndjson", *_TABLES)
"""The extensions that are picked up from a folder. A file that is named may have any."""
_RECORD_COLUMNS = ("prompt", "messages", "passed")
_LONG_LIST = 1000


@contextmanager
def open_inputs(
    paths: Sequence[Path | InMemory],
    limits: Limits,
    scoring: Scoring | None,
    dates: DateOrder | None = None,
) -> Iterator[list[ImportFile]]:
    """Yield a reader for each file, also in folders. With `scoring`, own scores are kept."""
    needs: Literal["passed", "response"] = "passed" if scoring else "response"
    read = partial(RecordFile, needs=needs, max_depth=limits.json_depth, dates=dates)
    with ExitStack() as held:
        inputs: list[ImportFile] = []
        kinds: defaultdict[_Format, list[LogFile]] = defaultdict(list)
        for path, named in _files(paths):
            file = held.enter_context(LogFile(path, limits.json_depth))
            kinds[kind := _format_of(file)].append(file)
            if isinstance(kind, type):
                inputs.append(kind(file, scoring))
            elif kind == "records" or (kind == "other" and named):
                inputs.append(PlainRecords(file.name, file.stem, partial(read, file)))
            elif kind == "blank":
                inputs.append(SkippedFile(file.name, "records", "has no records"))
            elif kind == "other":
                inputs.append(
                    SkippedFile(file.name, "unknown", "is neither records nor a known log")
                )
        for requests, answers in _pair_batches(kinds["requests"], kinds["answers"]).items():
            inputs.append(openai_batch.Batch(requests, answers, scoring, limits))
        stamps = {log.stamp for log in inputs if isinstance(log, lm_eval.LmEvalSamples)}
        for file in kinds["totals"]:
            if lm_eval.stamp_of(file) not in stamps:
                inputs.append(
                    SkippedFile(file.name, "lm-eval", lm_eval.where_the_samples_are(file))
                )
        if scoring not in (None, Scoring()) and all(
            isinstance(each, PlainRecords) for each in inputs
        ):
            raise InputError(
                "--scorer, --pass-at, --fail-at and --pass-on are for other tools' logs; "
                "a plain record's `passed` is true or false"
            )
        yield _without_retried(inputs)


def _files(paths: Sequence[Path | InMemory]) -> list[tuple[Path | InMemory, bool]]:
    """Return each file once, and whether it was named and not only found in a folder."""
    found: dict[Path | InMemory, tuple[Path | InMemory, bool]] = {}
    for path in paths:
        if isinstance(path, InMemory):
            found[path] = path, True
            continue
        if str(path) == "-" or not path.is_dir():
            found[path.absolute()] = path, True
            continue
        inside = [
            each
            for each in sorted(path.rglob("*"))
            if each.name.lower().removesuffix(".gz").endswith(_SUFFIXES)
            and not any(part.startswith(".") for part in each.relative_to(path).parts)
            and each.is_file()
        ]
        if not inside:
            raise InputError(f"{path}: is a folder with no logs or records in it")
        for each in inside:
            found.setdefault(each.absolute(), (each, False))
    return list(found.values())


def _format_of(file: LogFile) -> _Format:
    """Recognise a file. The first test that matches wins, so put a new one with care.

    JSON is recognised by `top`, its first object (see `_outline`), and a table by its first row. A
    log whose rows have `prompt`, `messages` or `passed` must be tested for before plain records
    are. A broken file counts as records, whose reader then reports where it is broken.
    """
    if inspect_ai.is_eval_zip(file):
        return inspect_ai.InspectZip
    top, is_list = _outline(file)
    if promptfoo.is_result(top):
        return promptfoo.PromptfooJson if is_list else promptfoo.PromptfooLines
    if _is_record(top) or _wraps_records(top):
        return "records"
    if lm_eval.is_sample(top):
        return lm_eval.LmEvalList if is_list else lm_eval.LmEvalSamples
    if not is_list:
        if {"task", "model"} <= as_object(top.get("eval")).keys():
            return inspect_ai.InspectJson
        if "evalId" in top or _holds_promptfoo_results(top.get("results")):
            return promptfoo.PromptfooJson
        if lm_eval.is_results(top):
            return "totals"
        if openai_batch.is_request(top) or openai_batch.is_answer(top):
            return "requests" if openai_batch.is_request(top) else "answers"
    columns = (*_RECORD_COLUMNS, *aymara.COLUMNS)
    with suppress(InputError), RowFile(file, columns, file.max_depth) as rows:
        for _, row in rows:
            if _is_record(row):
                return "records"
            if aymara.is_score(row):
                return aymara.Aymara
            return "records" if has_prompt_and_answer(row) else "other"
        return "blank"
    return "records"


def _is_record(row: Object) -> bool:
    return any(column(name) in _RECORD_COLUMNS for name in row)


def _wraps_records(top: Object) -> bool:
    """Whether an object holds plain records. Inspect's and promptfoo's rows only look like them."""
    rows = (row for value in top.values() for row in as_objects(value))
    return any(
        _is_record(row) and not (inspect_ai.is_sample(row) or promptfoo.is_result(row))
        for row in rows
    )


def _outline(file: LogFile) -> tuple[Object, bool]:
    """Return the file's first JSON object, and whether that is an item of a top-level list.

    Each list in it is cut to its first item, and reading stops inside a long list.
    """

    def opens(place: JsonPath, is_list: bool) -> bool:
        return place in ((), ("results",)) or (is_list and len(place) <= 2)

    top: Object = {}
    with suppress(InputError):
        for place, _, value in file.walk(opens):
            match place:
                case (int(),):
                    return as_object(value), True
                case (str(name),):
                    top[name] = value
                case ("results", str(name)):
                    as_object(top["results"])[name] = value
                case ("results", "results", 0):
                    as_object(top["results"])["results"] = [value]
                    break
                case (str(name), 0):
                    top[name] = [value]
                    if name == "samples" and "eval" in top:
                        break
                case (*_, int(index)) if index > _LONG_LIST:
                    break
    return top, False


def _holds_promptfoo_results(results: object) -> bool:
    rows = as_objects(as_object(results).get("results", results))
    return any(map(promptfoo.is_result, rows))


def _pair_batches(requests: list[LogFile], answers: list[LogFile]) -> dict[LogFile, list[LogFile]]:
    """Pair each batch's requests with its answers. A missing half is sought in the same folder."""
    pairs: dict[str, tuple[LogFile, list[LogFile]]] = {}
    for file in answers:
        found = openai_batch.namesakes(file, requests)
        if not found and len(answers) > len(requests):
            # Its own input may have been left out, and another's ids may happen to fit.
            found = openai_batch.namesakes(file, _beside(file, "requests"))
        found = found or (requests if len(requests) == 1 else openai_batch.partners(file, requests))
        found = found or openai_batch.partners(file, _beside(file, "requests"))
        if len(found) != 1:
            raise InputError(_why_unpaired(file, "output, which has no prompts", "input", found))
        pairs.setdefault(found[0].name, (found[0], []))[1].append(file)
    for file in requests:
        if file.name not in pairs:
            beside = _beside(file, "answers")
            found = openai_batch.partners(file, beside)
            # Another input may fit them as well, or better.
            rivals = [file, *_beside(file, "requests")]
            found = [other for other in found if openai_batch.partners(other, rivals) == [file]]
            if not found:
                raise InputError(_why_unpaired(file, "input, which has no answers", "output", []))
            pairs[file.name] = file, found
    return {
        file: sorted(found, key=lambda other: ("error" in other.stem.lower(), other.name))
        for file, found in pairs.values()
    }


def _beside(file: LogFile, kind: _Format) -> list[LogFile]:
    is_kind = openai_batch.is_request if kind == "requests" else openai_batch.is_answer
    return [other for other in file.beside("*.jsonl") if is_kind(_outline(other)[0])]


def _why_unpaired(file: LogFile, what: str, missing: str, found: list[LogFile]) -> str:
    if found:
        names = " and ".join(other.name for other in found[:5])
        return f"{file.name}: fits {names} alike; import it with its own {missing} file alone"
    return f"{file.name}: is a Batch API {what}; give its {missing} file too"


def _without_retried(inputs: list[ImportFile]) -> list[ImportFile]:
    """Skip the log of a failed Inspect eval if its retry, which has all of it, is given too."""
    logs = [log for log in inputs if isinstance(log, inspect_ai.InspectLog) and log.task_id]
    finished = {log.task_id: log for log in logs if not log.cut_short}
    retried: dict[ImportFile, ImportFile] = {
        log: SkippedFile(log.name, log.FORMAT, f"was run again as {finished[log.task_id].name}")
        for log in logs
        if log.cut_short and log.task_id in finished
    }
    return [retried.get(given, given) for given in inputs]
