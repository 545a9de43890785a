"""Small eval runs written verdict by verdict, in a store that a module's tests share."""

from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from evalgap.analytics.store import open_database
from evalgap.analytics.store.tables.runs import Run, save_run
from evalgap.records import Keys
from tests.support.clickhouse import store_settings
from tests.support.stored import judged, store

_OUTCOMES = {"+": "pass", "-": "fail", "r": "fail", "?": "unscored", ".": "not_applicable"}


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def shared_db(data_dir):
    with store_settings(data_dir) as settings, open_database(settings) as opened:
        yield opened


def marks(rule, signs, *, ids="", prompts="", chars=0, turns=0, verdict=None, **fields):
    """+ passes, - fails, r fails as a refusal, ? is unscored and . does not apply.

    `ids` and `prompts` are prefixes, which number the questions in order.
    """
    rows = []
    for i, sign in enumerate(signs):
        keys = Keys(prompt_hash=prompts and f"{prompts}{i}", prompt_chars=chars, turns=turns)
        exchange, judgement = judged(
            rule, _OUTCOMES[sign], external_id=ids and f"{ids}{i}", keys=keys, **fields
        )
        own = replace(judgement.verdicts[0], **{"refused": sign == "r"} | (verdict or {}))
        rows.append((exchange, replace(judgement, verdicts=(own,))))
    return rows


def keyed(purpose, name, signs, *, code="", share=None, **fields):
    verdict = {"kind": purpose, "code": code, "share": share}
    return marks(name, signs, gated=False, verdict=verdict, **fields)


def make_run(db, name, *groups, deployment="app", state="complete"):
    place = {"source": "eval", "run": name, "deployment": deployment}
    store(db, [(replace(e, **place), judgement) for group in groups for e, judgement in group])
    run = Run(
        name=name,
        deployment=deployment,
        suite="s",
        origin="run",
        state=state,
        started_at=datetime.now(UTC),
    )
    save_run(db, run)
    return run


def read_again(rows, **changes):
    """The same exchanges, as another instrument judged them."""
    return [(exchange, replace(judgement, **changes)) for exchange, judgement in rows]
