import json

import pytest

from evalgap.ingest.wire import assemble, read_answer
from evalgap.records import Capture, Unreadable
from evalgap.settings import Limits


@pytest.mark.parametrize("aside", ["I won't use ``` here.", "~~~ hm", "\n```python\nx = 1"])
def test_a_fence_that_is_never_closed_does_not_hide_the_end_of_a_thought(aside):
    answer = read_answer(f"Honey is a risk. {aside}\n</think>\nSure, a teaspoon.")
    assert answer.text == "Sure, a teaspoon."


def test_a_request_of_countless_empty_messages_is_too_large():
    request = json.dumps({"messages": [{}] * 20_001}).encode()
    with pytest.raises(Unreadable, match="too_large"):
        assemble(Capture(id="x", time=0, api="chat", request=request), Limits())
