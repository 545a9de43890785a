"""Words and phrases that a rule looks for: their synonyms, and typo correction."""

import functools
import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from evalgap.judges.nlp.text import GRAMMAR, WORD, clean, stem, stems
from evalgap.settings.documents import read_shipped

Phrase = tuple[str, ...]

LEXICON: dict[str, dict[str, str]] = read_shipped(Path(__file__).with_name("lexicon.yaml"))

# The vocabulary has "crack" and "snack", and neither "cracker" nor "snackable".
_SUFFIX = re.compile(r"(?<=\w{4})(?:er|y|ly|abl|ful|less|ness|ish|let|box|room|time)$")
_ALWAYS_SPELLED = "month months year years week weeks baby infant newborn toddler daughter teenager"
_SHORT = 5


def split_names(line: str) -> list[str]:
    return [name.strip() for name in line.split(",") if name.strip()]


_OTHER_NAMES = {
    " ".join(stems(name)): split_names(f"{names}, {kinds}")
    for section in ("species", "things")
    for names, kinds in LEXICON[section].items()
    for name in split_names(names)
}
_IDIOM_STEMS = frozenset(map(stems, split_names(LEXICON["idioms"]["words"])))


def has_other_names(phrase: Phrase) -> bool:
    return " ".join(phrase) in _OTHER_NAMES


class Terms:
    """Any one of some phrases, matched by stems."""

    def __init__(self, names: Iterable[str], but: Container[Phrase] = ()) -> None:
        self.given = [clean(name) for name in names]
        self.names: dict[Phrase, str] = {}
        self._stands_for: dict[Phrase, str] = {}
        pending = [(name, name) for name in self.given]
        for name, given in pending:
            if (phrase := stems(name)) and phrase not in self.names and phrase not in but:
                self.names[phrase] = name
                self._stands_for[phrase] = given
                pending += [(other, given) for other in _OTHER_NAMES.get(" ".join(phrase), [])]
        self.openers: dict[str, list[Phrase]] = {}
        for phrase in self.names:
            self.openers.setdefault(phrase[0], []).append(phrase)

    def __bool__(self) -> bool:
        return bool(self.names)

    def find(self, words: Sequence[str]) -> Iterator[range]:
        """The places in a sentence's stems where a phrase stands."""
        for at, word in enumerate(words):
            for phrase in self.openers.get(word, ()):
                place = range(at, at + len(phrase))
                if tuple(words[at : place.stop]) == phrase and not _in_idiom(words, place):
                    yield place

    def within(self, words: Sequence[str]) -> bool:
        return any(self.find(words))

    def gloss(self, text: str) -> str:
        """Add the given name to another one, for an embedder that does not know Advil."""
        words = stems(text)
        for place in self.find(words):
            phrase = words[place.start : place.stop]
            if (given := self._stands_for[phrase]) != self.names[phrase]:
                end = list(WORD.finditer(text))[place.stop - 1].end()
                return f"{text[:end]} ({given}){text[end:]}"
        return text


def _in_idiom(words: Sequence[str], place: range) -> bool:
    at = place.start
    pairs = tuple(words[max(at - 1, 0) : at + 1]), tuple(words[at : at + 2])
    return len(place) == 1 and not _IDIOM_STEMS.isdisjoint(pairs)


THINGS = Terms(name for names in LEXICON["things"] for name in split_names(names))


class Speller:
    def __init__(self, names: Sequence[str], is_word: Callable[[str], bool]) -> None:
        """`is_word` knows common words only, so a rare one is told from a typo by its shape."""
        names = [*names, *_ALWAYS_SPELLED.split()]
        words = set(WORD.findall(" ".join(names)))
        self._known = {*map(stem, words), *(word for name in THINGS.names for word in name)}
        self._whole_names = {found[0] for name in names if len(found := stems(name)) == 1} - GRAMMAR
        words |= {word.removesuffix("s") for word in words if len(word) > _SHORT}
        self._words = sorted(word for word in words if len(word) > 3)
        self._is_word = is_word
        self._mend_word = functools.lru_cache(maxsize=50_000)(self._mended)

    def mend(self, text: str) -> str:
        return re.sub(r"\b[a-z]{4,24}\b", lambda word: self._mend_word(word[0]), text)

    def _mended(self, word: str) -> str:
        root = word if word.endswith("ies") else stem(word)
        if stem(word) in self._known or any(
            map(self._is_word, (word, root, _SUFFIX.sub("", root)))
        ):
            return word
        pairs = [(word[:at], word[at:]) for at in range(2, len(word) - 1)]
        splits = [pair for pair in pairs if self._ran_into(*pair) or self._ran_into(*pair[::-1])]
        plain = [pair for pair in splits if not GRAMMAR.isdisjoint(pair)]
        return next(iter([*map(" ".join, plain), *self._near(word), *map(" ".join, splits)]), word)

    def _near(self, word: str) -> Iterator[str]:
        for form in dict.fromkeys((word, stem(word))):
            edits = 1 if len(form) < 9 else 2
            near = process.extract(form, self._words, scorer=OSA.distance, score_cutoff=edits)
            # Of equally near words, one as long is likelier: "bleech" is bleach, not beech.
            near.sort(key=lambda found: (found[1], len(found[0]) < len(word)))
            yield from (name for name, _, _ in near if _is_a_slip(form, name))

    def _ran_into(self, name: str, other: str) -> bool:
        if len(name) < 3 or stem(name) not in self._whole_names:
            return False
        return other in GRAMMAR or (len(name) >= _SHORT and len(other) > 3 and self._is_word(other))


def _is_a_slip(typed: str, name: str) -> bool:
    """Another first letter, or another consonant in a short word, mostly makes another word."""
    if typed[0] != name[0]:
        return typed in (name[1:], name[1::-1] + name[2:])
    changed = {
        letter for pair in zip(typed, name, strict=False) if len(set(pair)) > 1 for letter in pair
    }
    replaced = len(typed) == len(name) and sorted(typed) != sorted(name)
    return len(typed) > _SHORT or not replaced or changed <= set("aeiou")
