"""The redactor's fingerprint is part of the instrument, so it follows what is redacted."""

import hashlib
import json

from evalgap.ingest.privacy import Redactor
from evalgap.ingest.privacy.redactor import REDACTION_VERSION
from evalgap.settings import Redaction
from tests.ingest.privacy import samples

# For each version, its fingerprint and a digest of what it makes of the samples. When only the
# samples change, replace the digest in a commit that does not touch evalgap/privacy.
GOLDEN = {2: ("6cabe1ea81058a92", "82e9704fd3dec943")}

VALUES = (samples.PASSWORD, "admin", "swordfish", "12345678", "$PASSWORD", "YOUR_API_KEY")
TEXTS = [
    *(f.replace("@@", v) for f in samples.PASSWORD_FRAMES + samples.COOKIE_FRAMES for v in VALUES),
    *(frame.replace("@@", number) for frame, number in samples.PHONES_BY_LABEL),
    *(number for _, number in samples.PHONES_BY_LABEL),
    *samples.PHONES_BY_SHAPE,
    *samples.KEPT,
    *(value for values in samples.PRIVATE.values() for value in values),
    *(frame.format(value) for frame, value, _ in samples.LABELLED),
    *samples.ORDINARY,
    "From: Ann <ann@example.com>, to bob@example.com and billing@example.net",
    f"password: {samples.PASSWORD}, and I use {samples.PASSWORD} at the bank",
]


def test_what_is_redacted_changes_only_with_the_version():
    redactor = Redactor(Redaction())
    digest = hashlib.sha256(json.dumps(list(map(redactor.text, TEXTS))).encode()).hexdigest()[:16]
    assert (redactor.fingerprint, digest) == GOLDEN.get(REDACTION_VERSION), (
        "If redaction has changed, raise REDACTION_VERSION and add its row to GOLDEN."
    )


def test_the_version_is_not_raised_while_the_same_is_redacted():
    assert len({digest for _, digest in GOLDEN.values()}) == len(GOLDEN)


def test_settings_that_redact_alike_share_a_fingerprint():
    def fingerprint(**fields):
        return Redactor(Redaction(**fields)).fingerprint

    assert fingerprint(enabled=False, patterns={"a": "x"}) == fingerprint(enabled=False)
    assert fingerprint(patterns={"a": "x", "B": "y"}) == fingerprint(patterns={"A": "x", "b": "y"})
