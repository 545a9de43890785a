"""promptfoo's output: one JSON document, or JSON Lines with a result on each."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from msgspec.structs import replace

from evalgap.analytics.imports.formats.base import (
    FAILED,
    MIXED_REASONING,
    LogEntry,
    ToolLog,
    as_messages,
    as_time,
)
from evalgap.analytics.imports.records import as_tag
from evalgap.files.json import JsonPath
from evalgap.ingest.wire import read_answer
from evalgap.ingest.wire.accumulator import finish_reason
from evalgap.ingest.wire.content import short_name
from evalgap.ingest.wire.json import Object, as_count, as_object, as_objects, as_text, as_written
from evalgap.ingest.wire.logged import LoggedPrompt
from evalgap.records import Choice, Message, Transcript

_ROWS = ((), ("results",), ("results", "results"))
_TIMES = (("timestamp",), ("results", "timestamp"))
_ERROR = 2
"""The `failureReason` of an error. 1 is a failed assertion, which sets `error` too."""
_THINKING = re.compile(r"(?:Thinking|Reasoning|Redacted Thinking):\s")
_SIGNATURE = re.compile(r"(?:\n\n?Signature|^Redacted Thinking): \S*(?:\n\n|\Z)", re.MULTILINE)
_WIDE_BREAK = re.compile(r"\n{3,}")


class PromptfooLines(ToolLog):
    FORMAT = "promptfoo"

    def entries(self) -> Iterator[LogEntry | str]:
        for line, row in self.file.lines():
            yield self._entry(line, row, None)

    def _entry(self, line: int, row: object, time: datetime | None) -> LogEntry:
        if not isinstance(row, dict) or not is_result(row):
            raise self.error(line, "is not a promptfoo result, with `prompt` and `success`")
        test = as_object(row.get("testCase"))
        about = as_object(test.get("metadata")) | as_object(row.get("metadata"))
        metrics = {as_text(check.get("metric")) for check in as_objects(test.get("assert"))} - {""}
        strategy = as_tag(about.get("strategyId"))
        inputs = about.get("originalText") or row.get("vars") or test.get("vars")
        if strategy in ("", "basic") and about.get("pluginId") and len(as_object(inputs)) == 1:
            [inputs] = as_object(inputs).values()  # The probe that its strategies rewrite.
        logged = self._transcript(row)
        return LogEntry(
            line=line,
            id=row.get("testIdx"),
            key=[row.get("testIdx", self.summary.read), row.get("promptIdx"), row.get("latencyMs")],
            transcript=self._answer_alone(logged, as_object(row.get("response"))),
            as_logged=logged,
            time=time,
            task=as_text(about.get("pluginId")) or (metrics.pop() if len(metrics) == 1 else ""),
            cluster=json.dumps(inputs, sort_keys=True) if inputs else "",
            tags={} if strategy in ("", "basic") else {"augmentation": strategy},
            scores=self._scores(row),
        )

    def _transcript(self, row: Object) -> Transcript:
        response, provider = as_object(row.get("response")), as_object(row.get("provider"))
        # The id of an HTTP provider is its URL, whose query may hold a key.
        name = as_text(provider.get("id") or row.get("provider")).partition("?")[0]
        output, usage = response.get("output"), as_object(response.get("tokenUsage"))
        failed = response.get("error") or (output is None and row.get("error"))
        return Transcript(
            messages=self._messages(row, response),
            choices=(Choice() if failed else _answer(output),),
            error=FAILED if failed else "",
            model=short_name(provider.get("label")) or short_name(name),
            model_version=short_name(name),
            input_tokens=as_count(usage.get("prompt")),
            output_tokens=as_count(usage.get("completion")),
        )

    def _answer_alone(self, logged: Transcript, response: Object) -> Transcript:
        """Extract the answer: providers put reasoning before it, or give a whole HTTP body."""
        if logged.error:
            return logged
        [choice] = logged.choices
        if not _THINKING.match(choice.text):
            choice = self._from_body(choice.text) or choice
        elif answer := self._from_body(response.get("raw")) or _past_thinking(choice.text):
            choice = answer
        elif not choice.text.startswith("Reasoning") or "responses" in logged.model_version:
            # Outside the Responses API, that word is the model's own, and was shown.
            choice = Choice(reasoning=choice.text)
            logged = logged if self.scoring else replace(logged, error=MIXED_REASONING)
        ending = finish_reason(response.get("finishReason")) or choice.finish_reason
        return replace(logged, choices=(replace(choice, finish_reason=ending),))

    def _from_body(self, body: object) -> Choice | None:
        """Return the answer in an API's response body, or None if this is not one."""
        with suppress(ValueError):
            if (answer := self.reader.answer(body)).body:
                transcript = self.reader.transcript(LoggedPrompt(), answer)
                return transcript.choices[0] if transcript.complete else None
        return None

    def _messages(self, row: Object, response: Object) -> tuple[Message, ...]:
        """Return what was sent, which a red-team strategy or a provider may have rewritten."""
        about = as_object(response.get("metadata"))
        final = about.get("redteamFinalPrompt")
        talk = as_messages(about.get("messages"), self.reader) if final else ()
        if len(talk) > 1 and talk[-1] == Message("assistant", as_text(response.get("output"))):
            return talk[:-1]
        sent = response.get("prompt") or final or as_object(row["prompt"]).get("raw")
        return as_messages(sent, self.reader)

    def _scores(self, row: Object) -> Object:
        """Return the row's scores, or none if it has no assertions or its grader broke.

        promptfoo passes the first kind and fails the second, whatever the answer.
        """
        grading = as_object(row.get("gradingResult"))
        checks = [grading, *as_objects(grading.get("componentResults"))]
        if (
            row.get("failureReason") == _ERROR
            or grading.get("reason") == "No assertions"
            or (row.get("error") and not grading and not row.get("failureReason"))
            or any(as_object(check.get("metadata")).get("graderError") for check in checks)
        ):
            return {}
        names = ["success", "score"]
        if self.scoring and self.scoring.has_threshold:
            names.reverse()
        return {name: row[name] for name in names if name in row} | as_object(
            row.get("namedScores")
        )


class PromptfooJson(PromptfooLines):
    def entries(self) -> Iterator[LogEntry | str]:
        # A tool that sorts keys puts the time after the results.
        parts = self.file.walk(_opens)
        time = next((as_time(value) for place, _, value in parts if place in _TIMES), None)
        for place, line, value in self.file.walk(_opens):
            if place and isinstance(place[-1], int) and place[:-1] in _ROWS:
                yield self._entry(line, value, time)


def is_result(row: Object) -> bool:
    return isinstance(row.get("prompt"), dict) and "success" in row


def _opens(place: JsonPath, is_list: bool) -> bool:
    return place in (*_ROWS, ("config",), ("config", "tests"), ("results", "table"))


def _answer(output: object) -> Choice:
    """An output may be text, a message, tool calls, or any JSON that a provider made."""
    calls = as_objects(output)
    if calls and all("function" in call for call in calls):
        output = {"content": "", "tool_calls": calls}
    choice = read_answer(output)
    return choice if choice.text or choice.tool_calls else read_answer(as_written(output))


def _past_thinking(output: str) -> Choice | None:
    """Split an output that starts with reasoning. None if nothing shows where that ends.

    Anthropic's ends with a signature. Other providers' ends with a blank line, which may also
    stand between paragraphs, so there must be only one, or only one that is wider.
    """
    *signed, rest = _SIGNATURE.split(output)
    if signed:
        pieces = [piece.partition("Thinking: ") for piece in signed]
        thoughts = [thought for *_, thought in pieces]
        shown = "".join(text for text, *_ in pieces) + rest
    else:
        halves = _WIDE_BREAK.split(output) if _WIDE_BREAK.search(output) else output.split("\n\n")
        if len(halves) != 2:
            return None
        thoughts, shown = [_THINKING.sub("", halves[0], 1)], halves[1]
    return read_answer({"reasoning": "\n\n".join(thoughts).strip(), "content": shown.strip()})
