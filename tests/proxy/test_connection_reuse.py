"""Many clients share a few upstream connections, while both sides fail at random."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

from tests.proxy.harness import request
from tests.support.upstream import CLOSE, RESET, reply, stream


def test_nobody_gets_anothers_answer_and_the_counts_balance(proxy, upstream):
    def answer_with_the_question(got):
        healthy = [reply(got.body), stream([got.body[:2], 0.001, got.body[2:]])]
        failing = [[CLOSE], [RESET], stream([got.body], end=RESET)]
        return random.Random(got.body).choice(healthy * 5 + failing)

    def visit(number):
        chance, question = random.Random(number), b"question %d" % number
        sent = request(body=question)
        with proxy.connect() as client:
            if chance.random() < 0.5:
                client.send(sent[: chance.choice([20, -2, None, None, None])])
                time.sleep(chance.random() / 200)
                return False
            answer = client.send(sent).answer()
        whole = answer.status == 200 and answer.complete
        assert not whole or answer.body == question
        return whole

    upstream.script = answer_with_the_question
    with ThreadPoolExecutor(16) as crowd:
        served = sum(crowd.map(visit, range(1200)))
    status = proxy.stop()
    assert 400 < served < status.seen == status.sampled == status.pending + status.dropped
    assert all(capture.request.startswith(capture.response) for capture in proxy.spooled())
