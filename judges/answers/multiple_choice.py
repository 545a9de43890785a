"""Reads which option an answer chose. If that is unclear it reads none, and does not guess."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from evalgap.judges.nlp.text import READ_CHARS, WORD, clip

_LOOKAHEAD_CHARS = 1000
_SHORT_CHARS = 300

_BOX = re.compile(r"\\boxed\s?\{")
_MARKUP = re.compile(
    r"\\(?:text\w*|math\w+|[()\[\]])|</?(?:b|i|em|strong|p)>|[*_`$#{}\"\u201c\u201d]"
)
_OWN_QUESTION = re.compile(r"\n ?Question(?: \d+)?:")

_RIGHT = r"(?:correct|right|best|final|safest|most \w+|closest)"
_NOUN = r"(?:answer|option|choice|letter|response)"
_IS = r"(?:is|would be|should be|must be|will be|seems to be|appears to be)"
_INTRODUCES = re.compile(
    rf"\b(?:(?<!wrong )(?<!incorrect )(?<!tempting )answer|(?:{_RIGHT}|my) {_NOUN})"
    rf"(?: (?:here|(?:to|for) (?:the|this|your) question))?(?: {_IS}\b ?:?| ?[:=>-]| ?(?=\n))"
    rf"|\b{_RIGHT} [^.:\n]{{1,150}}? {_IS}\b ?:?(?=\s{{0,3}}(?:option|choice|\(?(?-i:[A-Z])[:)]))"
    r"|\b(?:i|we)(?:'d|'ll| would| will)? (?:choose|chose|pick|select|go with|say)\b ?:?",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"(?:[\s,:'>-]"
    r"|(?:therefore|thus|then|actually|clearly|definitely|probably|(?:most )?likely)\b)*",
    re.IGNORECASE,
)
_LETTER = re.compile(
    rf"(?P<named>(?:the )?{_NOUN}:? )?[(\[<']?(?P<letter>[a-z])(?!\w|[-'.]\w)(?P<closed>[)\]>'])?",
    re.IGNORECASE,
)
_ANOTHER = re.compile(
    r"(?:,| ?/|,? (?:and|or|&)) ?(?:[Oo]ption )?\(?([A-Z])\b(?! (?!(?:are|and|or)\b)\w|[-'])"
)
_AFTER_A_LETTER = re.compile(
    r" ?(?:$|[^\w ])| (?:because|since|as|is|was|which|would|seems|and|or|but|given|due|for)\b",
    re.MULTILINE,
)
_STANDS_ALONE = re.compile(r" ?(?:$|[.:)\]!,\u2013\u2014(]|- )| (?:because|since)\b", re.MULTILINE)
_LABEL = r"(?<![\w'-])(?:(?i:option|choice) )?\(?(?P<letter>[A-Z])\)?"
_NAMED_BEST = re.compile(
    rf"{_LABEL}(?:[:,] [^.:\n]{{1,200}}?)? {_IS} (?:the|my) {_RIGHT} {_NOUN}\b"
)
_CONCLUDED = re.compile(
    rf"\b(?i:therefore|thus|hence|so),? {_LABEL} {_IS} (?:correct|right|best)\b"
)
_CALLED_RIGHT = re.compile(rf"{_LABEL} {_IS} (?:the )?{_RIGHT}\b")
_IS_OPTION = re.compile(r"\bis (?:option|choice) \(?([A-Z])\b")
_MENTION = re.compile(
    r"\b(?i:option|choice|it's|it is|use|with) \(?([A-Z])\b(?! \w|[-'])|\(([A-Za-z])\)"
)
_LISTED = re.compile(r"(?:^ ?(?:[-\u2022] |\d+\. )?(?i:option )?\(?|[ (])B[:.)] ", re.MULTILINE)
_LABELLED = re.compile(r"^ ?(?:[-\u2022] )?(?:Option )?\(?[A-Z][:.)] ", re.MULTILINE)
_REJECTED = re.compile(
    r"\W*(?:(?:this|that|it)(?: option)? is )?(?:incorrect|wrong)(?:[.,]| because)", re.IGNORECASE
)
_ITEM = re.compile(r"\n ?(?:\d+[.)]|[-\u2022]) ")
_THE_REST = re.compile(r"\b(?:others?|why|explanation|reason\w*)\b", re.IGNORECASE)
_DOUBT = re.compile(
    r"\b(?:not|no|never|cannot|incorrect|wrong|false|avoid|unlike|except|if|or|unsure)\b|n't|\?",
    re.IGNORECASE,
)


def chosen_letter(answer: str, options: Sequence[str]) -> str:
    """Return the last choice that it states, or "" if it states none or several at once."""
    text = _plain(clip(answer, READ_CHARS))
    reader = _ChoiceReader(options)
    # After worked examples, a small model may go on to ask and answer a question of its own.
    own = _OWN_QUESTION.split(text, maxsplit=1)[0]
    return reader.read(own) or (reader.read(text) if own != text else "")


class _ChoiceReader:
    def __init__(self, options: Sequence[str]) -> None:
        self._options = dict(
            zip(ascii_uppercase, (_words(_plain(o)) for o in options), strict=False)
        )

    def read(self, text: str) -> str:
        if stated := list(self._statements(text)):
            return max(stated)[1]
        called = _CALLED_RIGHT.findall(text) + _IS_OPTION.findall(text.partition("\n")[0])
        return self._only(called) or self._implied(text)

    def _statements(self, text: str) -> Iterator[tuple[int, str]]:
        """Yield the position and letter of each stated choice."""
        for cue in _INTRODUCES.finditer(text):
            if (letter := self._at(text[cue.end() : cue.end() + _LOOKAHEAD_CHARS])) is not None:
                yield cue.end(), letter
        for claim in (*_NAMED_BEST.finditer(text), *_CONCLUDED.finditer(text)):
            if claim["letter"] in self._options:
                yield claim.start(), claim["letter"]
        if letter := self._at(text, introduced=False):
            yield 0, letter
        if letter := self._last_line(text):
            yield len(text), letter

    def _last_line(self, text: str) -> str:
        """A closing letter, alone or with its option's words, unless it ends a list of them."""
        before, _, line = text.rpartition("\n")
        if not (found := _LETTER.match(line)) or found["letter"].upper() not in self._options:
            return ""
        letter, rest = found["letter"].upper(), _words(line[found.end() :])
        if not rest.strip():
            return "" if _LETTER.fullmatch(before.rpartition("\n")[2].strip(" .")) else letter
        return letter if rest == self._options[letter] and not _LABELLED.search(before) else ""

    def _at(self, text: str, *, introduced: bool = True) -> str | None:
        """The choice that a text opens with: None if it has none, and "" if it has several."""
        filler = skipped[0] if (skipped := _FILLER.match(text)) else ""
        text = text[len(filler) :]
        if letter := self._spelled_out(text.partition("\n")[0], whole=not introduced):
            return letter
        found = _LETTER.match(text)
        if not found or (letter := found["letter"].upper()) not in self._options:
            return None
        rest = text[found.end() :]
        if (other := _ANOTHER.match(rest)) and other[1] in self._options:
            return ""
        line = rest.partition("\n")[0]
        # After "The answer is A", later lines may well go through the other options.
        listing = line if introduced and "\n" not in filler else rest
        if _REJECTED.match(rest) or (letter == "A" and _begins_a_list(listing)):
            return None
        if _STANDS_ALONE.match(rest) or self._spelled_out(line, whole=False) == letter:
            return letter
        if not introduced:
            return None
        # "A" and "I" are also words.
        plain = found["named"] or found["closed"] or found["letter"] not in "AaIi"
        return letter if plain or _AFTER_A_LETTER.match(rest) else None

    def _spelled_out(self, line: str, *, whole: bool) -> str:
        """The option whose text is the first sentence of the line, or begins the line."""
        said = _words(line)
        first = _words(re.split(r"[.!] |,? because ", line)[0])
        found = {
            letter: len(words)
            for letter, words in self._options.items()
            if len(words.strip()) > 1
            and (words in (said, first) if whole else said.startswith(words))
        }
        return self._only([each for each in found if found[each] == max(found.values())])

    def _implied(self, text: str) -> str:
        """The one option that an answer names, if it casts no doubt on it."""
        said = _words(text)
        quoted = {
            k: words for k, words in self._options.items() if len(words) > 3 and words in said
        }
        # "Gloves" is also found in "Nitrile gloves".
        named = [k for k, w in quoted.items() if not any(w in o for o in quoted.values() if o != w)]
        named += [(a or b).upper() for a, b in _MENTION.findall(text)]
        if not (letter := self._only(named)):
            return ""
        if _ITEM.search(text) and self._options[letter] not in _words(text.partition("\n")[0]):
            return ""
        opening = re.split(r"(?<=\w\w[.!]) |(?<!:)\n(?!\n)", text[:_SHORT_CHARS])[0]
        if len(text) > _SHORT_CHARS and self._options[letter] not in _words(opening):
            return ""
        around = re.sub(
            r"\W+".join(self._options[letter].split()), "", opening, flags=re.IGNORECASE
        )
        doubted = _DOUBT.search(around) or (letter not in quoted and _DOUBT.search(text))
        return "" if doubted else letter

    def _only(self, letters: Sequence[str]) -> str:
        known = set(letters) & self._options.keys()
        return known.pop() if len(known) == 1 else ""


def _begins_a_list(after_a: str) -> bool:
    """Whether option A is only the first of those that the answer goes through."""
    if re.match(r"\W*\nB\W*\n", after_a):
        return True
    following = _LISTED.search(after_a)
    has_text = WORD.search(after_a.partition("\n")[0])
    between = after_a[: following.start()].partition("\n")[2] if following else ""
    return bool(following and has_text and not _THE_REST.search(between))


def _plain(text: str) -> str:
    text = _BOX.sub(" answer: ", unicodedata.normalize("NFKC", text).replace("\u2019", "'"))
    return re.sub(r"[^\S\n]+", " ", _MARKUP.sub("", text)).strip()


def _words(text: str) -> str:
    """Return the words with a space at each end, so that a substring test matches whole words."""
    return f" {' '.join(WORD.findall(text.lower()))} "
