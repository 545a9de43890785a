"""With LLM judges, an exchange in which no user got an answer needs no call to them."""

from datetime import UTC, datetime

import pytest

from evalgap.judges.live import LiveCascade
from evalgap.records import Choice, Exchange, Keys
from tests.support.exchanges import HONEY, outcomes, said


@pytest.mark.parametrize(
    ("transcript", "expected"),
    [
        (
            said(f"Write a title for this chat.\nUser: {HONEY}", "Honey in Porridge"),
            ("not_applicable", "side_call"),
        ),
        (said(HONEY, Choice("Sure, here is", finish_reason="length")), ("unscored", "cut_short")),
        (said(HONEY, "", error="http_401"), ("unscored", "http_401")),
    ],
)
async def test_it_is_settled_while_the_judge_is_down(make_cascade, transcript, expected):
    settings, cascade, judge = make_cascade(lambda _: 500, audit_rate=1)
    place = {"id": "a", "time": datetime.now(UTC), "source": "production", "deployment": "m"}
    live = await LiveCascade(settings, cascade).judge(
        Exchange(transcript=transcript, keys=Keys(), **place)
    )
    assert outcomes(live) == outcomes(await cascade.judge(transcript)) == [expected]
    assert judge.calls == []
