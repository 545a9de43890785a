import pytest

from evalgap.analytics.store.tables.labels import find_labels
from evalgap.records import Unavailable
from tests.support.labelled import rows


async def test_measuring_stops_when_the_judge_is_down_and_keeps_the_labels(measure, judge, db):
    judge.script = lambda call: 401
    with pytest.raises(Unavailable, match="judge first"):
        await measure(rows(20, "bad", rule="honey", passed=False), repeats=3)
    assert len(find_labels(db, "set")) == 20
