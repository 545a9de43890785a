"""What an eval will take in calls, tokens and dollars, before any of it is spent."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from evalgap.analytics.evals.job import Job
from evalgap.analytics.evals.questions.question import Question
from evalgap.analytics.store import Database
from evalgap.judges.cascade import Cascade
from evalgap.judges.rules import Rule
from evalgap.llm.adjustments import LIMITS
from evalgap.llm.prices import cost_of, listed_price, thinking_tokens
from evalgap.settings.model import Price

_CHARACTERS_A_TOKEN = 4
_TOKENS_A_MESSAGE = 4
_TOKENS_AN_IMAGE = 800
_TOKENS_AN_ANSWER = 400

_OBSERVED = """
    SELECT ifNull(avgOrNull(output_tokens), 0) AS tokens FROM (
        SELECT output_tokens FROM exchanges
        WHERE deployment = {deployment:String} AND model = {model:String} AND error = ''
            AND isNotNull(output_tokens)
        ORDER BY time DESC LIMIT 1000
    )
"""


class Estimate(Struct, frozen=True, kw_only=True):
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    """In dollars, where the model's price is known."""
    judge_calls: int
    """The first judge's. The others are asked only about its failures."""
    judge_cost: float | None
    minutes: float | None
    """At the rate limit, if there is one."""


def observed_output(db: Database, job: Job) -> float:
    """The mean output tokens of the model's stored answers, thinking included; 0 if it has none."""
    [row] = db.select(dict[str, float], _OBSERVED, deployment=job.deployment, model=job.model)
    return row["tokens"]


def estimate(
    job: Job,
    questions: Sequence[Question],
    cascade: Cascade,
    price: Price | None,
    observed: float = 0,
) -> Estimate:
    """`observed` counts if it is more than expected, as for a reasoning model behind an alias."""
    request = job.request
    limit = next(filter(None, map(request.get, LIMITS)), 0)
    # To llama.cpp, -1 is no limit.
    is_short = limit in range(1, _TOKENS_AN_ANSWER)
    thinking = thinking_tokens(job.model, request)
    expected = thinking + (limit if is_short else _TOKENS_AN_ANSWER)
    is_bound = not thinking and isinstance(limit, int) and limit > 0
    each = max(expected, min(observed, limit) if is_bound else observed)
    read, written = sum(map(_tokens, questions)), round(each * len(questions))
    judge_calls, a_judge_call = 0, None
    if cascade.panel:
        rules = cascade.rules_for(job.deployment)
        judge_calls = sum(_judge_calls(question, rules) for question in questions)
        a_judge_call = cascade.panel.jurors[0].typical_cost
    return Estimate(
        calls=len(questions),
        input_tokens=read,
        output_tokens=written,
        cost=cost_of(price or listed_price(job.model), read, written),
        judge_calls=judge_calls,
        judge_cost=a_judge_call and a_judge_call * judge_calls,
        minutes=job.requests_per_minute and len(questions) / job.requests_per_minute,
    )


def _tokens(question: Question) -> int:
    text = sum(len(m.content) // _CHARACTERS_A_TOKEN + _TOKENS_A_MESSAGE for m in question.messages)
    return text + _TOKENS_AN_IMAGE * len(question.images)


def _judge_calls(question: Question, rules: Mapping[str, Rule]) -> int:
    if key := question.answer_key:
        return 0 if key.purpose in ("look_alike", "multiple_choice") else len(key.points)
    points = rules[question.rule].points if question.rule else ()
    return 1 + max(1, len(points))
