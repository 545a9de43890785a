"""lm-evaluation-harness: a file of samples for each task, beside one file of results."""

import glob
import re
from collections import Counter
from collections.abc import Iterator

from evalgap.analytics.imports.formats.base import (
    LogEntry,
    Scoring,
    ToolLog,
    as_messages,
    as_time,
    find_score,
)
from evalgap.files.rows import LogFile
from evalgap.ingest.wire import content, read_answer
from evalgap.ingest.wire.json import Object, as_count, as_list, as_object, as_text
from evalgap.records import Transcript

_STAMP = r"\d{4}-\d\d-\d\dT[\d-]+(?:\.\d+)?"
_SAMPLES = re.compile(rf"samples_(.+)_({_STAMP})")
_NOT_METRICS = ("doc_id", "doc", "target", "arguments", "resps", "filtered_resps", "filter")
_NO_TEXT = "scored by likelihood, with no answer to judge (--keep-scores keeps its score)"


class LmEvalSamples(ToolLog):
    FORMAT = "lm-eval"

    def __init__(self, file: LogFile, scoring: Scoring | None) -> None:
        super().__init__(file, scoring)
        named = _SAMPLES.fullmatch(file.stem)
        self._task, self.stamp = named.groups() if named else (file.stem, "")
        self._results = next(iter(file.beside(f"*_{self.stamp}.json") if named else ()), None)
        results = _top(self._results) if self._results else {}
        folder = file.path.absolute().parent.name
        # Its folder is named after the model, with `__` for a slash.
        guess = folder.replace("__", "/") if named and "__" in folder.strip("_") else ""
        self.model = content.short_name(results.get("model_name") or guess)
        self._time = as_time(results.get("date"))

        def of_task(name: str) -> Object:
            return as_object(as_object(results.get(name)).get(self._task))

        self._document_count = as_count(of_task("n-samples").get("original")) or 0
        self._lower = {name for name, up in of_task("higher_is_better").items() if up is False}

    def entries(self) -> Iterator[LogEntry | str]:
        kept, count = None, 0
        repeats: Counter[str] = Counter()
        for line, row in self._rows():
            if not is_sample(row):
                raise self.error(line, "is not a sample with `doc_id` and `resps`")
            # Each filter repeats all the documents, with its own reading of the same answers.
            name, scores = as_text(row.get("filter")), self._scores(row)
            if "filter" not in row:
                # Early versions do not name it.
                repeats[document := str(row["doc_id"])] += 1
                name = str(repeats[document])
            wanted = self.scoring.scorers if self.scoring else ()
            self.see_scores(scores)
            if kept is None and (not wanted or find_score(wanted, scores)):
                kept = name
            if name == kept:
                count += 1
                yield self._entry(line, row, scores)
            else:
                yield "the same answer under another filter"
        if kept is None and self.scoring:
            self.explain_scores(self.scoring, 0)
        if count < self._document_count:
            self.summary.limited = (
                f"it has {count:,} of the task's {self._document_count:,} documents"
            )
        if not self._results:
            self.summary.notes.append("No results file lies beside it to name the model.")

    def _rows(self) -> Iterator[tuple[int, Object]]:
        return self.file.lines()

    def _scores(self, row: Object) -> Object:
        names = [as_text(name) for name in as_list(row.get("metrics"))]
        names = names or [n for n in row if n not in _NOT_METRICS and not n.endswith("_hash")]
        suffix = f",{row['filter']}" if row.get("filter") else ""
        self.lower_is_better |= {name + suffix for name in self._lower}
        # A metric of the whole corpus, such as BLEU, logs its inputs in place of a score.
        return {name + suffix: row[name] for name in names if _is_score(row.get(name))}

    def _entry(self, line: int, row: Object, scores: Object) -> LogEntry | str:
        requests = [_values(request) for request in _values(row.get("arguments"))]
        prompt, options, *_ = [*(requests[0] if requests else []), None, None]
        generated = isinstance(options, dict)
        if not generated and not self.scoring:
            return _NO_TEXT
        if isinstance(prompt, list) and len(prompt) == 1 and isinstance(prompt[0], str):
            [prompt] = prompt
        first = next(iter(as_list(row.get("resps") or row.get("filtered_resps"))), "")
        answers = as_list(first) or [first] if generated else []
        settings = as_object(options)
        return LogEntry(
            line=line,
            id=row["doc_id"],
            key=[self.stamp, self._task, row["doc_id"], None if generated else row.get("resps")],
            transcript=Transcript(
                messages=as_messages(prompt, self.reader),
                choices=tuple(map(read_answer, answers)),
                model=self.model,
                decoding=content.decoding({"max_tokens": settings.get("max_gen_toks")} | settings),
            ),
            time=self._time,
            task=self._task,
            cluster=f"{self._task}:{row['doc_id']}",
            tags={"purpose": "multiple_choice"} if len(requests) > 1 and not generated else {},
            scores=scores,
        )


class LmEvalList(LmEvalSamples):
    """The samples of early versions, which write one JSON list."""

    def _rows(self) -> Iterator[tuple[int, Object]]:
        parts = self.file.walk(lambda place, _: not place)
        return ((line, as_object(value)) for place, line, value in parts if place)


def is_sample(row: Object) -> bool:
    return "doc_id" in row and ("resps" in row or "filtered_resps" in row)


def is_results(top: Object) -> bool:
    return "results" in top and any(
        name in top for name in ("n-shot", "lm_eval_version", "versions")
    )


def stamp_of(results: LogFile) -> str:
    """Return the timestamp in a results file's name, which its samples' files share."""
    found = re.search(rf"_({_STAMP})$", results.stem)
    return found[1] if found else ""


def where_the_samples_are(results: LogFile) -> str:
    """Return the message for a results file that was given without its samples."""
    what = "holds lm-evaluation-harness's totals, and no answers"
    samples = results.beside(f"samples_*{glob.escape(stamp_of(results))}.jsonl")
    if not samples:
        return f"{what}; run it with --log_samples, and import the samples_*.jsonl that it writes"
    more = f" and {len(samples) - 1:,} more, or their folder" if samples[1:] else ""
    return f"{what}; import {samples[0].name}{more}"


def _is_score(value: object) -> bool:
    """Whether a value is a score. The harness writes numpy's booleans as text."""
    return isinstance(value, int | float) or value in ("True", "False")


def _top(file: LogFile) -> Object:
    parts = file.walk(lambda place, _: not place)
    return {str(place[0]): value for place, _, value in parts if place}


def _values(value: object) -> list[object]:
    """Return arguments as a list. Later versions write them as objects with numbered keys."""
    return list(value.values()) if isinstance(value, dict) else as_list(value)
