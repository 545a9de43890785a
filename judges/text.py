"""Plain text: cleaning, sentences, words and stems."""

import functools
import re
import unicodedata

READ_CHARS = 100_000
"""The most of an answer that is read without an LLM."""
_SENTENCE_CHARS = 240
_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2013", "-")
    | {"\u2014": " - ", "*": "", "\0": " ", "\u200b": "", "\u00ad": ""}
)
_BREAK = re.compile(r"(?<=[.!?])(?<!\d\.)(?<!e\.g\.)(?<!\bdr\.)[\"')]?\s+|(?<=\d\d\.) |\n")
_PIECE = re.compile(rf".{{1,{_SENTENCE_CHARS}}}(?: |$)|.{{{_SENTENCE_CHARS}}}")
WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed)$|(?<=\w\w[^su])s$")
# Their stems would be words that any sentence may have.
_WHOLE = frozenset({"canned", "canning", "cans", "willing", "evening", "outing", "inning"})
_TAIL = re.compile(r"(?<=\w{4})e$|(?<=\w\w([^aeiouls]))\1$")


def clip(text: str, limit: int) -> str:
    """Keep both ends of a text that is too long: that is where people ask and models conclude."""
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]}\n[...]\n{text[len(text) - limit // 2 :]}"


def encodable(text: str) -> str:
    """Replace lone surrogates, which JSON can carry and UTF-8 cannot."""
    return re.sub(r"[\ud800-\udfff]", "\ufffd", text)


def clean(text: str) -> str:
    """Lower case, with plain punctuation, single spaces and no Markdown emphasis."""
    text = unicodedata.normalize("NFKC", encodable(text).translate(_PUNCTUATION))
    return re.sub(r"[^\S\n]+", " ", text).lower()


def sentences(text: str) -> list[str]:
    """Split a cleaned text. A run with no punctuation is cut into pieces of bounded length."""
    return [
        piece.strip()
        for sentence in _BREAK.split(text)
        for piece in _PIECE.findall(sentence)
        if WORD.search(piece)
    ]


@functools.lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Drop plural, possessive and verb endings, so that "lilies" meets "lily"."""
    if word in _WHOLE:
        return word
    word = re.sub(r"(?<=\w\w)ie[sd]?$", "y", word.removesuffix("'s"))
    word = re.sub(r"(?:(?<=[sc]h)|(?<=x)|(?<=ss))es$", "", word)
    bare = _ENDING.sub("", word)
    # "Diving" has lost the e of "dive", which cannot go from "dive" or "care" would meet "car".
    if word.endswith(("ing", "ed")) and re.fullmatch(r"[^aeiou][aeiou][^aeiouwxy]|us", bare):
        return bare + "e"
    return _TAIL.sub("", bare)


def stems(text: str) -> tuple[str, ...]:
    return tuple(map(stem, WORD.findall(text)))


def any_of(*patterns: str) -> re.Pattern[str]:
    """A pattern for any of these, as whole words."""
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


def word_set(words: str) -> frozenset[str]:
    return frozenset(stems(words))
