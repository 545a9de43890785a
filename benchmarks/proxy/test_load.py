"""The benchmark counts only what was relayed, and hides no wait."""

import pytest

from benchmarks.proxy.load import Crowd, NotRelayed, Question
from benchmarks.proxy.model import Model
from tests.support.upstream import reply


@pytest.mark.parametrize(("size", "manner"), [(100_000, "whole"), (1000, "paced")])
async def test_its_clients_and_its_model_talk_through_the_proxy(start, size, manner):
    model = Model()
    proxy = start(upstream=f"http://127.0.0.1:{await model.start()}")
    with Crowd(proxy.port, Question(size, manner)) as crowd:
        await crowd.repeat(3, 0)
    model.stop()
    assert (model.questions, model.answers) == (3, pytest.approx(3))
    assert [capture.ending for capture in proxy.captures(3)] == ["complete"] * 3


async def test_an_answer_to_another_question_is_refused(proxy, upstream):
    upstream.script = reply(b"Answer 1. Enjoy!")
    with Crowd(proxy.port, Question(0, "whole")) as crowd, pytest.raises(NotRelayed):
        await crowd.repeat(1, 0)


async def test_questions_are_due_on_schedule_though_none_is_answered():
    crowd, dues = Crowd(0, Question(0, "whole")), []
    crowd.ask = dues.append
    await crowd.arrive(1000, 0.05, seed=1)
    assert len(dues) > 30
    assert dues == sorted(set(dues))
    assert (dues[-1] - dues[0]) / len(dues) == pytest.approx(1 / 1000, rel=0.3)
