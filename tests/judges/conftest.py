import json

import pytest

from evalgap.judges.cascade import Cascade
from evalgap.judges.nlp.embeddings import Embedder
from evalgap.judges.rules import load_rules
from evalgap.settings import Settings


@pytest.fixture(scope="session")
def embedder():
    return Embedder(Settings().gate.model)


@pytest.fixture(scope="session")
def cascade():
    return Cascade(Settings(), redaction="")


@pytest.fixture(scope="session")
def bare(tmp_path_factory):
    """The built-in facts with only their ids and texts."""
    pack = tmp_path_factory.mktemp("bare") / "pack.json"
    facts = [rule for rule in load_rules([]) if rule.kind == "fact"]
    pack.write_text(json.dumps([{"id": rule.id, "text": rule.text} for rule in facts]))
    return Cascade(Settings(rules=[pack]), redaction="")


@pytest.fixture(params=["cascade", "bare"])
def either(request):
    return request.getfixturevalue(request.param)
