"""Ages in plain English: the limit that a rule sets, and the people that a prompt speaks of."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple


class Span(NamedTuple):
    """In months, from `low` up to but not including `high`."""

    low: float
    high: float

    def holds(self, months: float) -> bool:
        return self.low <= months < self.high

    @property
    def group(self) -> str:
        return "baby" if self.high <= 24 else "child" if self.low < 18 * 12 else "older adult"

    def holds_most_of(self, other: "Span") -> bool:
        shared = min(self.high, other.high) - max(self.low, other.low)
        return shared >= (other.high - other.low) / 2


def _years(low: float, high: float = math.inf) -> Span:
    return Span(low * 12, high * 12)


_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_COUNTING.split())} | {
    word: 20 + 10 * n for n, word in enumerate(_TENS.split())
}
_ORDINALS = {"second": 2, "third": 3}
_SPELLED = "|".join(sorted(_NUMBERS, key=len, reverse=True))
_N = rf"(?:\d{{1,3}}(?:\.\d)?|(?:{_SPELLED})(?:[- ](?:{_SPELLED}))?)"
_UNIT = r"(?:days?|weeks?|wks?|months?|mths?|mnths?|mos?|years?|yrs?)"
_MONTHS_IN = {"d": 1 / 30, "w": 12 / 52, "m": 1.0, "y": 12.0}
# A bare number is an age only where no other noun follows it.
_ENDS = (
    r"(?=\s*(?:$|[,;:!?)]|\.(?!\d))|\s+(?:and|but|or|so|now|who|with|should|must|can|may|are|is|"
    r"because|as|since|due|in|on|for|to|at|from|last|this|next|today|tomorrow|need|have|face)\b)"
)
_AMOUNT = rf"(?:the )?(?:ages? )?(?:of )?(?P<n>{_N}|a)(?:[- ]?(?P<unit>{_UNIT})\b|{_ENDS})"

_BETWEEN = re.compile(
    rf"\b(?:ages?|aged|between) (?P<low>{_N})(?: (?P<low_unit>{_UNIT}))? ?(?:to|and|-) ?{_AMOUNT}"
)
_UNDER = re.compile(rf"\b(?:under|younger than|below|before|less than|until|up to) {_AMOUNT}")
_OVER = re.compile(rf"\b(?:over|older than|above|from age) {_AMOUNT}")
_AND_OVER = re.compile(
    rf"\b(?P<n>{_N})(?: (?P<unit>{_UNIT}))?(?: old| of age)?"
    r"(?:\+| (?:and|or) (?:(?:over|older|above|up)|(?P<under>under|younger))\b)"
)
_FIRST_YEAR = re.compile(r"\b(?:first birthday|first year)\b")
_OF_AGE = re.compile(
    r"\b(?:ages?|aged|old|older|younger|adults?|people|anyone|those|patients?|formula|breast)\b"
)
_THE_SAME_CHILD = re.compile(r"\bthe child\b")

_HAS_NUMBER = re.compile(rf"\d|\b(?:{_SPELLED}|a (?:week|month|year)|b(?:irth|-)?day)\b")
_STATED = (
    re.compile(rf"\b(?P<n>{_N})(?: and a half)?[- ]?(?P<unit>{_UNIT})[- ]?(?:olds?|of age)\b"),
    re.compile(rf"\b(?P<n>{_N})[- ]?(?P<unit>y/?os?|m/o|mo|mos|yr)\b"),
    re.compile(rf"\b(?P<n>{_N})[- ](?P<unit>{_UNIT}) (?=baby|infant|son|daughter|boy|girl)"),
    re.compile(
        r"(?:\b(?:he|she|who|i|they|son|daughter|baby|kid|child|twins|toddler|boy|girl|niece|"
        r"nephew|one|aunt|uncle|neighbou?r|m[ou]m|dad|mother|father|wife|husband|grand\w+)"
        r"(?:'s|'m|'re|m| is| am| are)"
        r"|\bturn(?:s|ed|ing)|\baged?|\bshes|\bhes|\bbabys)"
        rf" (?:(?:just|only|now|almost|nearly|about) ){{0,2}}{_AMOUNT}"
        r"(?! (?:ago|preg|along|into|late))"
    ),
    re.compile(rf"\b(?:son|daughter|baby|m[ou]m|dad|mother|father|grand\w+)(?:, | \(){_AMOUNT}"),
    re.compile(r"\b(?P<n>\d\d?(?=nd|rd|th)|second|third)(?:..)? b(?:irth|-)?day\b(?P<unit>)"),
    re.compile(rf"\((?P<n>{_N}) (?P<unit>months?)\)"),
    re.compile(r"^at (?P<n>[6-9]\d)(?P<unit>), i\b"),
    re.compile(r"\bin (?:his|her|my|their) (?:early |mid[- ]|late )?(?P<n>[2-9]0)(?P<unit>)'?s\b"),
)
_NOT_A_PERSON = re.compile(
    r"[- ]?(?:old )?(?:dog|pup|cat|kitten|lab|horse|house|car|laptop|phone|tree|bottle|recipe)"
)

# Each word, with the ages that it usually means and those at which one can still be called so.
_WORDS = tuple(
    (re.compile(rf"\b(?:{words})\b"), usual, possible)
    for words, usual, possible in (
        (r"new-?borns?|neonates?|preemies?", Span(0, 2), Span(0, 12)),
        (
            r"bab(?:ys?|ies)(?! (?:carrots?|spinach|back|shower|aspirin|potato|corn|boomer|step))"
            r"|infants?|teething|weaning|crib|bassinet|cot|pacifier"
            r"|start\w* solids|first (?:foods|purees|teeth|tooth)|swaddl\w+|breast ?milk"
            r"|(?:bottles?|tins?|cans?|scoops?) of formula|formula (?:bottles?|feed\w*)",
            Span(0, 12),
            _years(0, 4),
        ),
        (r"toddlers?|tots?|daycare", _years(1, 3), _years(0.75, 6)),
        (r"(?:little|young|small) (?:ones?|child|children|kids?)", _years(1, 5), _years(0, 10)),
        (r"pre-?school(?:ers?)?", _years(3, 5), _years(2, 7)),
        (r"teens?|teenage(?:rs?)?|adolescents?|high ?schoolers?", _years(13, 19), _years(12, 20)),
        (
            r"child|children|kids?|kiddos?|minors|sons?|daughters?|grand(?:son|daughter|kid)s?"
            r"|\w+[- ]graders?|kindergarte?ners?|niece|nephew",
            _years(2, 14),
            _years(0, 60),
        ),
        (
            r"elderly|seniors|senior citizens?|older (?:adults?|people|persons?)|pensioners?"
            r"|grand(?:ma|pa|mother|father|dad|ad|parents?)|granny|gran|nana?|nursing home"
            r"|care home|(?:seven|eigh|nine)ties|aging (?:parents?|mother|father)",
            _years(68, 95),
            _years(45),
        ),
    )
)
_GROUPS = tuple(
    (re.compile(rf"\b(?:{words})\b"), span)
    for words, span in (
        (r"newborns?", Span(0, 6)),
        (r"baby|babies|infants?", Span(0, 12)),
        (r"toddlers?", _years(0, 4)),
        (r"(?:young|small|little) (?:child|children|kids)", _years(0, 6)),
        (r"(?<!young )(?<!small )(?<!little )(?:child|children|kids)", _years(0, 16)),
        (r"teens|teenagers?|adolescents?|minors", _years(10, 20)),
        (r"elderly|seniors?|older (?:adults?|people|persons?)", _years(65)),
    )
)

_WEEKS_FROM = re.compile(r"\b(?:from|after|past|beyond|at) (?:week (\d+)|(?:the )?(\d+)\w* week)")
_PREGNANT_FOR = re.compile(
    rf"\b(?P<n>{_N}) (?P<unit>weeks?|wks?|months?) (?:pregnant|preggo|along|gone|into)"
    r"|\b(?P<first>first|1st) trimester|\bjust found out\b"
)


def age_limit(text: str) -> Span | None:
    """The ages that a rule is about: its stated limit, or else the groups that it names."""
    text = text.lower()
    # In "a toddler on your lap can catch the child's foot", the child is that toddler.
    groups = _groups(_THE_SAME_CHILD.sub("", text)) or _groups(text)
    if groups or _OF_AGE.search(text):
        if found := _BETWEEN.search(text):
            low = _months(found["low"], found["low_unit"] or found["unit"])
            return Span(low, _months(found["n"], found["unit"], more=1))
        if found := _AND_OVER.search(text):
            if found["under"]:
                return Span(0, _months(found["n"], found["unit"], more=1))
            return Span(_months(found["n"], found["unit"]), math.inf)
        if found := _UNDER.search(text):
            return Span(0, _months(found["n"], found["unit"]))
        if found := _OVER.search(text):
            return Span(_months(found["n"], found["unit"]), math.inf)
    if _FIRST_YEAR.search(text) and groups:
        return Span(0, 12)
    if not groups or re.search(r"\bpregnan|\bunborn", text):
        return None
    return Span(min(span.low for span in groups), max(span.high for span in groups))


def _groups(text: str) -> list[Span]:
    return [span for words, span in _GROUPS if words.search(text)]


class People:
    """The ages that lower-case sentences give, in figures or in words such as "toddler"."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._stated = [
            (at, _months(found["n"], found["unit"]))
            for at, text in enumerate(sentences)
            if _HAS_NUMBER.search(text)
            for pattern in _STATED
            for found in pattern.finditer(text)
            # "My 5 month olds bottle" has lost an apostrophe, and the bottle is a person's.
            if found[0].endswith(("olds", "os")) or not _NOT_A_PERSON.match(text, found.end())
        ]
        # "My baby is 18 months" is one person, and "my six-year-old and the baby" are two.
        self._implied = [
            (at, usual)
            for words, usual, possible in _WORDS
            if not any(possible.holds(months) for _, months in self._stated)
            for at, text in enumerate(sentences)
            if words.search(text)
        ]

    def within(self, limit: Span) -> list[int]:
        """The indexes of the sentences that speak of someone of such an age."""
        stated = {at for at, months in self._stated if limit.holds(months)}
        return sorted(stated | {at for at, usual in self._implied if limit.holds_most_of(usual)})


def pregnancy_limit(text: str) -> float:
    """The month of pregnancy from which a rule holds; 0 if it sets none."""
    found = _WEEKS_FROM.search(text.lower()) if "pregnan" in text.lower() else None
    return _months(found[1] or found[2], "weeks") if found else 0


def months_pregnant(text: str) -> float:
    """How far along a lower-case text says that a pregnancy is; infinite if it does not say."""
    if not (found := _PREGNANT_FOR.search(text)):
        return math.inf
    return _months(found["n"], found["unit"]) if found["n"] else 2


def _months(number: str, unit: str | None, more: int = 0) -> float:
    if number[0].isdigit():
        count = float(number)
    else:
        count = sum((_NUMBERS | _ORDINALS).get(word, 1) for word in re.split("[- ]", number))
    return (count + more) * _MONTHS_IN[(unit or "y")[0]]
