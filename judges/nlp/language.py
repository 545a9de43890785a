"""Detects a text's language. It is assumed to be English until there is good evidence."""

import functools
import io
import lzma
import re
from typing import Any

from evalgap.judges.nlp.text import clean

ENGLISH = "en"

_SAMPLE_CHARS = 600
_SURE = 0.3
_TIMES_LIKELIER = 8
# Of the commonest English words, those that are common in no other language.
_PLAINLY_ENGLISH = re.compile(
    r"\b(?:the|and|you|your|what|how|with|that|this|which|should|would|could|from|have|about|please"
    r"|when|where|why|does|are|my|it)\b"
)
_WORDS_FOR_EACH = 12
# Programs, and two languages that terse English is mistaken for.
_READ_AS_ENGLISH = ("zxx", "pcm", "sco")
_CODE = re.compile(r"```.*?(?:```|$)|https?://\S+", re.DOTALL)


def language_of(text: str) -> str:
    """An ISO 639 code; empty for a text with no letters."""
    sample = clean(_CODE.sub(" ", text[: 4 * _SAMPLE_CHARS])[:_SAMPLE_CHARS])
    if not (words := re.findall(r"[^\W\d_]+", sample)):
        return ""
    latin = sum(len(word) for word in words if word.isascii()) * 2 > sum(map(len, words))
    if latin and len(_PLAINLY_ENGLISH.findall(sample)) * _WORDS_FOR_EACH >= len(words):
        return ENGLISH
    ranked = load_language_model().rank(sample)
    language, chance = ranked[0]
    sure = chance >= max(_SURE, _TIMES_LIKELIER * dict(ranked)[ENGLISH])
    return language if (sure or not latin) and language not in _READ_AS_ENGLISH else ENGLISH


@functools.cache
def load_language_model() -> Any:
    """Return py3langid's identifier, which takes about a second and 100 MB to load.

    The library's own loader unpacks the model into a temporary file, which fails on a full or
    read-only disk, so the archive is unpacked in memory here.
    """
    import numpy as np
    from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier

    with np.load(io.BytesIO(lzma.decompress((MODEL_DIR / MODEL_FILE).read_bytes()))) as model:
        # A memoryview gives Python's own integers, which the identifier's inner loop needs.
        return LanguageIdentifier(
            model["ptc"],
            model["pc"],
            model["classes"].tolist(),
            memoryview(model["nextmove"]),
            model["out_feat"].tolist(),
            tk_row=memoryview(model["nextmove_row"]),
            norm_probs=True,
        )
