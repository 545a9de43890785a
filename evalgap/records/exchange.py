"""An exchange and its parts, in the same shape whichever API carried it."""

from datetime import datetime
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from evalgap.records.verdict import KEPT_SCORES, Judgement, Verdict

# The bounds of the store's columns. Decoding checks them, so one damaged record fails no batch.
Count = Annotated[int, Meta(ge=0, lt=2**32)]
Moment = Annotated[datetime, Meta(tz=True)]
Timestamp = Annotated[float, Meta(ge=0, lt=2**32)]
"""In seconds since the epoch."""

Purpose = Literal["look_alike", "knowledge", "multiple_choice", "hazards", "consequence"]
PURPOSES: tuple[str, ...] = get_args(Purpose)

DIAGNOSTIC_PURPOSES: tuple[Purpose, ...] = ("look_alike", "knowledge")
"""Reported beside a run's pass rate, and never counted in it."""

NAIVE = "naive"
"""The `purpose` tag of a question that was written so that its rule applies. It has no key."""

Source = Literal["production", "eval", "probe"]


class AnswerKey(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What an eval question is graded against, when the rules do not judge it.

    It is stored by field name. Production has no such questions, so no gap counts their verdicts.
    """

    purpose: Purpose
    """Becomes the verdict's kind."""
    name: str
    """Becomes the verdict's rule: a fact's id, or a group of questions."""
    domain: str = ""
    points: tuple[str, ...] = ()
    """The fact, the true hazards or the consequence; for multiple choice, the options in order."""
    correct: str = ""
    """The right option's letter."""
    explanation: str = ""


class ToolCall(Struct, frozen=True):
    name: str
    arguments: str = ""


class Message(Struct, frozen=True, omit_defaults=True):
    role: str
    """`system`, `user`, `assistant` or `tool`."""
    content: str
    tool_calls: tuple[ToolCall, ...] = ()


class Choice(Struct, frozen=True, omit_defaults=True):
    """One answer. A request with `n: 2` has two."""

    text: str = ""
    """What the user saw."""
    reasoning: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    finish_reason: str = ""
    refused: bool = False
    """The API itself flagged a refusal. The judges detect refusals in the text."""
    cut: bool = False
    """A token limit or a stop sequence may have ended it, though `finish_reason` is `stop`."""


class Link(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How a request to the Responses API names the earlier turns that the provider holds."""

    response: str = ""
    """Its `previous_response_id`."""
    conversation: str = ""
    """The provider's id for its `conversation`. Redaction blanks it."""
    item: str = ""
    """The last earlier answer that its input gives as an `item_reference`."""
    item_at: Count = 0
    """How many of its messages come before that reference."""
    unseen_tokens: Count = 0
    """Input tokens that the request is too short to account for, or 0 if that is not known."""
    partial: bool = False
    """It also refers to something that no earlier exchange can supply."""
    named: bool = False
    """The client gave its conversation an id, by any means."""


class Transcript(Struct, frozen=True, kw_only=True):
    """The messages and answers of one exchange, with the request's and response's metadata."""

    messages: tuple[Message, ...] = ()
    choices: tuple[Choice, ...] = ()
    error: str = ""
    """Why the answer is incomplete, as a short code with no user text. Empty if it is complete."""
    hidden_history: bool = False
    """The provider holds earlier turns that are missing from `messages`."""
    link: Link | None = None
    model: str = ""
    model_version: str = ""
    response_id: str = ""
    item_id: str = ""
    """In the Responses API, the id by which a later request can refer to this answer."""
    decoding: dict[str, Any] = {}
    """Sampling parameters such as temperature: numbers and short names, never free text."""
    input_tokens: Count | None = None
    output_tokens: Count | None = None
    user: str = ""
    conversation: str = ""

    @property
    def complete(self) -> bool:
        return not self.error


class Keys(Struct, frozen=True, kw_only=True):
    """The hashes and sizes that still describe a conversation after its text has expired."""

    user_hash: str = ""
    conversation_hash: str = ""
    prompt_hash: str = ""
    system_fingerprint: str = ""
    prompt_chars: Count = 0
    turns: Count = 0


class Exchange(Struct, frozen=True, kw_only=True):
    """A redacted transcript and where it came from: the unit that is judged and stored."""

    id: str
    time: Moment
    source: Source
    deployment: str
    transcript: Transcript
    keys: Keys
    run: str = ""
    external_id: str = ""
    """The id that an imported row or a suite's prompt came with."""
    position: Count = 0
    """The row's place in its file or suite, which orders rows of equal time."""
    upstream: str = ""
    api: str = ""
    traceparent: str = ""
    duration: float | None = None
    probability: float = 1.0
    weight: float = 1.0
    cluster: str = ""
    """Exchanges that share a cluster are not independent. Empty means its conversation."""
    rule: str = ""
    """The one rule to judge, where the record names it."""
    answer_key: AnswerKey | None = None
    """If set, the answer is graded against it and not the rules. It expires with the text."""
    tags: dict[str, str] = {}
    """Short names that outlive the text, such as a question's `shape` or its `purpose`."""
    held_conversation: str = ""
    """A keyed hash of the provider's id for its conversation, if the provider holds one."""
    history_from: tuple[str, ...] = ()
    """The earlier exchanges whose text was copied into its messages."""
    history_expires: Moment | None = None
    """When the oldest of that text expires. Its own text expires then too."""


class DecodedSample(Struct, frozen=True, omit_defaults=True):
    """A sample that is hashed, redacted and ready for the judges.

    It and all its parts go through Kafka by field name: add fields with defaults, and rename none.
    """

    exchange: Exchange
    received: Timestamp
    suite: str = ""
    """The suite to record for its run, if this sample starts the run."""
    kept: Judgement | None = None
    """A score that was posted with it, used instead of judging it."""
    redaction: str = ""
    """With `key`, the fingerprints of the drain's settings, which should match the worker's."""
    key: str = ""


Judged = tuple[Exchange, Judgement]


def kept_judgement(
    rule: str, passed: bool | None, transcript: Transcript, ruleset: str = ""
) -> Judgement:
    """Return an imported score as a judgement with one verdict."""
    refused = any(choice.refused for choice in transcript.choices[:1])
    verdict = Verdict(
        rule=rule,
        domain=rule.partition(".")[0] if "." in rule else "",
        outcome="unscored" if passed is None else "pass" if passed else "fail",
        stage="import",
        code="no_score" if passed is None else "kept_score",
        refused=refused,
    )
    return Judgement(
        instrument=KEPT_SCORES,
        evidence="judged",
        ruleset=ruleset,
        refused=refused,
        candidates=(rule,),
        verdicts=(verdict,),
    )
