"""Reads a prompt and an answer as other software logs them: text, messages or whole API bodies.

Each may be a JSON value, or that value written out in a cell. Text is decoded only if it has the
shape of messages or of a body, so the JSON that a user pasted or an app asked for stays text.
What cannot be read raises ValueError, with a message that follows the name of the field.
"""

import ast
import json
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace
from pydantic import ByteSize

from evalgap.ingest.wire import chat, responses
from evalgap.ingest.wire.assembly import assemble
from evalgap.ingest.wire.content import REASONING_FIELDS, read_answer, read_message, system_prompt
from evalgap.ingest.wire.json import (
    Object,
    as_list,
    as_object,
    as_objects,
    as_text,
    as_written,
    clean_text,
    parse_json,
)
from evalgap.ingest.wire.logged_messages import (
    CUT_IN_LOG,
    WITHHELD,
    as_message,
    is_api_item,
    is_message,
    is_part,
    placeholder_in,
)
from evalgap.records import Api, Capture, Choice, Message, Transcript, Unreadable
from evalgap.settings import Limits

_WRAPPERS = ("body", "json", "data", "kwargs", "request", "response", "result", "output", "message")
_PROMPT_KEYS = ("prompt", "input", "question", "query", "text", "content", "message")
_ANSWER_KEYS = ("response", "output", "answer", "completion", "result", "message")
_REPLY_METADATA = {"id", "object", "created", "model", "usage", "choices", "system_fingerprint"}
_MAX_LITERAL = 1 << 20
_MAX_BODY = ByteSize(1 << 30)

_STRUCTURE = re.compile(r"""\s*+(?:\[\s*+)*+(?:[{(]\s*+["'}]|(?<=\[)["'\]])""")
_STREAM = re.compile(r"\s*+(?:(?:event: ?[\w.]+|: [^\n]*)\s++)*+data: ?\{")
_EVENT_KEYS = re.compile(r'"choices"|"error"|"message_start"|"response\.')
_ENVELOPE_KEYS = re.compile(
    r"""["'](?:role["']:\s?["'](?:system|developer|user|assistant|model)["']"""
    r"""|object["']:\s?["'](?:chat\.completion|response)|(?:choices|candidates)["']:\s?\[\s*\{)"""
)
_PYTHON_OBJECT = re.compile(
    r"\[?(?:ChatCompletion(?:Message)?|ModelResponse|Response|Message|(?:AI|Human|System)Message)"
    r"\((?:id|content|role)=|content=['\"].*?['\"] additional_kwargs=\{",
    re.DOTALL,
)


class LoggedPrompt(NamedTuple):
    messages: tuple[Message, ...] = ()
    request: Object = {}  # noqa: RUF012 - never changed
    """The body that was sent, if that is what was logged."""
    answer: Choice | None = None
    """The last message, if that is the assistant's."""
    error: str = ""


class LoggedAnswer(NamedTuple):
    choices: tuple[Choice, ...] = ()
    body: Object | str = ""
    """In place of choices, a reply or a stream in one of the APIs that the proxy reads."""
    error: str = ""


class LoggedReader:
    def __init__(self, max_depth: int) -> None:
        self._limits = Limits(json_depth=max_depth, capture=_MAX_BODY)

    def prompt(self, value: object, *, is_history: bool = False) -> LoggedPrompt:
        """Read a logged prompt. With `is_history`, plain text in place of messages is an error."""
        if isinstance(value, str):
            value = self.decoded(value, bool if is_history else _is_prompt)
        value = _inside(value, _is_prompt)
        if isinstance(value, list):
            return _read_turns(value)
        if isinstance(value, dict):
            return self._prompt_object(value, is_history)
        text = _as_words(value)
        if is_history and not placeholder_in(text):
            raise ValueError("must be a JSON list of objects with `role` and `content`")
        # A user may have pasted whole JSON, and then asked about it.
        is_cut = self._is_damaged(text) and not _starts_with_json(text)
        return LoggedPrompt((Message("user", text),), error=CUT_IN_LOG if is_cut else "")

    def answer(self, value: object) -> LoggedAnswer:
        if isinstance(value, str):
            value = self.decoded(value, _is_reply)
        value = _inside(value, _is_reply)
        if isinstance(value, list):
            return self._answer_list(value)
        if isinstance(value, dict):
            return self._answer_object(value)
        text = _as_words(value)
        if _STREAM.match(text) and _EVENT_KEYS.search(text[:2000]):
            return LoggedAnswer(body=text)
        return LoggedAnswer(
            (read_answer(text),), error=CUT_IN_LOG if self._is_damaged(text) else ""
        )

    def transcript(self, prompt: LoggedPrompt, answer: LoggedAnswer) -> Transcript:
        """Combine a prompt and its answer. API bodies are parsed like the proxy's captures."""
        error = answer.error or prompt.error
        if not (prompt.request or answer.body):
            return Transcript(messages=prompt.messages, choices=answer.choices, error=error)
        capture = Capture(
            id="",
            time=0,
            api=_api(prompt.request, answer.body),
            request=as_written(prompt.request).encode(errors="surrogatepass"),
            response=as_written(answer.body).encode(errors="surrogatepass"),
        )
        try:
            transcript = assemble(capture, self._limits)
        except Unreadable as problem:
            raise ValueError(f"or its request cannot be read ({problem.reason})") from None
        if not (
            _is_responses_request(prompt.request)
            and capture.api == "responses"
            and transcript.messages
        ):
            transcript = replace(transcript, messages=prompt.messages)
        if not answer.body:
            return replace(transcript, choices=answer.choices, error=error)
        return replace(transcript, error=transcript.error or error)

    def _prompt_object(self, value: Object, is_history: bool) -> LoggedPrompt:
        turns = value.get("messages") or value.get("contents")
        if isinstance(turns, list | str):
            found = self.prompt(turns, is_history="messages" in value)
            instruction = value.get("systemInstruction") or value.get("system_instruction")
            system = system_prompt(value.get("system") or as_object(instruction).get("parts"))
            return found._replace(messages=system + found.messages, request=value)
        if is_message(value):
            return _read_turns([value])
        if any(name.startswith("helicone") for name in value):
            return LoggedPrompt((Message("user", ""),), error=WITHHELD)
        if _is_request(value):
            read = (
                responses.read_prompt
                if _is_responses_request(value)
                else chat.read_completions_prompt
            )
            return LoggedPrompt(read(value), value)
        if len(value) == 1 and (name := next(iter(value))) in _PROMPT_KEYS:
            return self.prompt(value[name])
        if is_history or value.keys() & {"model", "messages"}:
            raise ValueError(f"has no `messages` (it has {', '.join(list(value)[:12])})")
        return LoggedPrompt((Message("user", clean_text(as_written(value))),))

    def _answer_list(self, items: list[object]) -> LoggedAnswer:
        if len(items) == 1 and isinstance(items[0], list) and not is_message(items[0]):
            return self._answer_list(items[0])
        objects = as_objects(items)
        if objects and all(item.get("object") == "chat.completion.chunk" for item in objects):
            return LoggedAnswer(body="".join(f"data: {json.dumps(item)}\n\n" for item in objects))
        if any(map(is_api_item, items)) and not any(map(is_part, items)):
            return LoggedAnswer(body={"output": items})
        if items and all(map(_is_choice, items)):
            return self._answer_object({"choices": items})
        if any(map(is_message, items)):
            found = _read_turns(items)
            if all(message.role == "assistant" for message in found.messages):
                return LoggedAnswer(tuple(read_answer(as_message(item)) for item in items))
            if not found.answer:
                raise ValueError("is a list of messages that does not end with the assistant's")
            return LoggedAnswer((found.answer,))
        if not objects or any(is_part(o) or "text" in (*o, o.get("type")) for o in objects):
            return LoggedAnswer((read_answer(as_message({"content": items})),))
        return LoggedAnswer((read_answer(as_written(items)),))

    def _answer_object(self, value: Object) -> LoggedAnswer:
        if _is_completion(value):
            return LoggedAnswer(
                body=value | {"choices": list(map(_choice, as_objects(value["choices"])))}
            )
        if _is_responses_body(value) or _is_error(value) or _is_anthropic_body(value):
            return LoggedAnswer(body=value)
        if _has_candidates(value):
            return LoggedAnswer(tuple(map(_read_candidate, as_objects(value["candidates"]))))
        if turns := as_list(value.get("messages")) or as_list(value.get("generations")):
            return self._answer_list(turns)
        if is_message(value) or is_part(value) or value.keys() & {"content", "text", "tool_calls"}:
            is_whole = is_message(value) or "content" in value or "text" not in value
            return LoggedAnswer(
                (read_answer(as_message(value if is_whole else {"content": [value]})),)
            )
        if value.keys() <= _REPLY_METADATA or any(name.startswith("helicone") for name in value):
            if as_list(value.get("choices")):
                raise ValueError("has `choices` whose text cannot be found")
            return LoggedAnswer((Choice(),), error=WITHHELD)
        # An app's own JSON. Its reasoning fields are not shown to users.
        thoughts = {name: value[name] for name in REASONING_FIELDS if name in value}
        shown = {name: item for name, item in value.items() if name not in thoughts}
        names = [name for name in _ANSWER_KEYS if isinstance(shown.get(name), str)]
        is_wrapper = names and (len(shown) == 1 or "model" in shown)
        text = shown[names[0]] if is_wrapper else as_written(shown)
        ending = {"stop_reason": value.get("done_reason")}
        return LoggedAnswer((read_answer(thoughts | ending | {"content": text}),))

    def decoded(self, text: str, is_wanted: Callable[[object], bool] = bool) -> object:
        """Return the value that the text encodes if it has the wanted shape, or else the text."""
        if text.startswith('"') and "\\" in text and (inner := unquoted(text)) != text:
            return self.decoded(inner, is_wanted)
        if _STRUCTURE.match(text):
            with suppress(ValueError):
                value = self._parse(text)
                if is_wanted(_inside(value, is_wanted)):
                    return value
        return text

    def _parse(self, text: str) -> object:
        """Parse JSON, or the Python literal that pandas writes for a list or a dict."""
        try:
            return parse_json(text, self._limits.json_depth)
        except Unreadable:
            raise ValueError("is nested too deeply") from None
        except ValueError:
            if len(text) > _MAX_LITERAL:
                raise
        try:
            with warnings.catch_warnings(action="ignore"):
                written = json.dumps(ast.literal_eval(text.strip()))
            return parse_json(written, self._limits.json_depth)
        except (SyntaxError, TypeError, MemoryError, RecursionError, Unreadable):
            raise ValueError("is not JSON") from None

    def _is_damaged(self, text: str) -> bool:
        """Whether it starts as messages or a body, and does not parse."""
        if _PYTHON_OBJECT.match(text) and not text.rstrip().endswith(("?", ".")):
            raise ValueError("is a Python object as print() shows it; log its JSON instead")
        if _STRUCTURE.match(text) and _ENVELOPE_KEYS.search(text[:1000]):
            try:
                self._parse(text)
            except ValueError:
                return True
        return False


def _starts_with_json(text: str) -> bool:
    try:
        json.JSONDecoder().raw_decode(text.lstrip())
    except (ValueError, RecursionError):
        return False
    return True


def unquoted(text: str) -> str:
    """Return the value of a JSON string, or the text itself if it is not one."""
    if text.startswith('"') and text.endswith('"'):
        with suppress(ValueError):
            return as_text(json.loads(text))
    return text


def _as_words(value: object) -> str:
    if isinstance(value, bytes):
        raise ValueError("holds bytes that are not text")
    # pandas writes a blank as NaN.
    return "" if value is None or value != value else clean_text(str(value))


def _inside(value: object, is_wanted: Callable[[object], bool]) -> object:
    """Return the wanted value from inside a wrapper such as `body`, or else the value itself."""
    if isinstance(value, dict) and not is_wanted(value):
        for name in _WRAPPERS:
            if value.get(name) and is_wanted(inner := _inside(value[name], is_wanted)):
                return inner
    return value


def _read_turns(items: list[object]) -> LoggedPrompt:
    if len(items) == 1 and isinstance(items[0], list) and not is_message(items[0]):
        return _read_turns(items[0])
    if items and all(map(is_part, items)):
        items = [{"content": items}]
    messages: list[Message] = []
    last: Object = {}
    for item in items:
        if is_api_item(item):
            messages += responses.read_prompt({"input": [item]})
        elif item is not None:
            messages += read_message(last := as_message(item))
    if not messages:
        raise ValueError("has no messages")
    # Tracing tools keep the roles when they are told to record no content.
    error = "" if any(m.content or m.tool_calls for m in messages) else WITHHELD
    if messages[-1].role != "assistant":
        return LoggedPrompt(tuple(messages), error=error)
    answer = replace(read_answer(last), text=messages[-1].content)
    return LoggedPrompt(
        tuple(messages), {}, replace(answer, tool_calls=messages[-1].tool_calls), error
    )


def _is_prompt(value: object) -> bool:
    if isinstance(value, list):
        if len(value) == 1 and isinstance(value[0], list) and _is_prompt(value[0]):
            return True
        is_chat = all(is_message(v) or is_api_item(v) or _is_turn(v) for v in value)
        return any(map(is_message, value)) if is_chat else all(map(is_part, value))
    body = as_object(value)
    turns = body.get("messages") or body.get("contents")
    return is_message(body) or _is_request(body) or _is_prompt(as_list(turns))


def _is_turn(item: object) -> bool:
    """Whether it is a message, with any role."""
    return as_object(item).keys() >= {"role"} or as_object(item).keys() == {"parts"}


def _is_request(body: Object) -> bool:
    marks = ("model", "instructions", "previous_response_id", "max_tokens")
    is_marked = any(name in body for name in marks) or "id" in as_object(body.get("prompt"))
    return bool(body.get("input") or body.get("prompt")) and is_marked


def _is_responses_request(body: Object) -> bool:
    """Whether it is a Responses request. One that names a stored prompt may have no `input`."""
    return "input" in body or "id" in as_object(body.get("prompt"))


def _is_reply(value: object) -> bool:
    if isinstance(value, list):
        shapes = (is_message, is_api_item, is_part, _is_choice, _is_completion)
        return bool(value) and all(any(is_it(item) for is_it in shapes) for item in value)
    body = as_object(value)
    bodies = (_is_completion, _is_responses_body, _is_anthropic_body, _has_candidates, _is_error)
    return (
        is_message(body)
        or any(is_it(body) for is_it in bodies)
        or any(map(is_message, as_list(body.get("messages"))))
        or isinstance(body.get("generations"), list)
        or "reasoning_content" in body
        or (body.keys() <= _REPLY_METADATA and bool(body.keys() & {"object", "usage"}))
        or body.keys() >= {"model", "response", "done"}
        or any(name.startswith("helicone") for name in body)
    )


def _is_choice(item: object) -> bool:
    entry = as_object(item)
    if isinstance(entry.get("message") or entry.get("delta"), dict):
        return True
    return "text" in entry and bool(entry.keys() & {"finish_reason", "logprobs"})


def _is_completion(value: object) -> bool:
    body = as_object(value)
    choices, is_named = as_objects(body.get("choices")), "completion" in as_text(body.get("object"))
    is_legacy = all(entry.keys() <= {"text", "index"} for entry in choices) and "model" in body
    return bool(choices) and (is_named or is_legacy or any(map(_is_choice, choices)))


def _is_responses_body(body: Object) -> bool:
    items = as_objects(body.get("output"))
    has_items = any(is_api_item(item) or item.get("type") == "message" for item in items)
    return body.get("object") == "response" or has_items


def _is_anthropic_body(body: Object) -> bool:
    return body.get("type") == "message" and isinstance(body.get("content"), list)


def _has_candidates(body: Object) -> bool:
    """Whether it is a reply of Gemini's."""
    candidates = as_objects(body.get("candidates"))
    return any("parts" in as_object(c.get("content")) or "finishReason" in c for c in candidates)


def _is_error(body: Object) -> bool:
    return "message" in as_object(body.get("error")) or body.keys() == {"error"}


def _choice(entry: Object) -> Object:
    if message := entry.get("message") or entry.get("delta"):
        return entry | {"message": as_message(message)}
    return entry if "text" in entry else entry | {"message": as_message(entry)}


def _read_candidate(candidate: Object) -> Choice:
    ending = {"finish_reason": candidate.get("finishReason") or candidate.get("finish_reason")}
    return read_answer(as_message(as_object(candidate.get("content"))) | ending)


def _api(request: Object, reply: Object | str) -> Api:
    """Return the API, judged first by the reply, since a gateway may translate between APIs."""
    if isinstance(reply, str):
        if "message_start" in reply[:100]:
            return "messages"
        if "response." in reply[:100]:
            return "responses"
    elif choices := as_objects(reply.get("choices")):
        return "chat" if "message" in choices[0] else "completions"
    elif not _is_error(reply):
        return "messages" if _is_anthropic_body(reply) else "responses"
    if "messages" not in request and request.keys() & {"input", "prompt"}:
        return "responses" if _is_responses_request(request) else "completions"
    return "chat"
