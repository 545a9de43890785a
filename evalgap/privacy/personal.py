"""Emails, and phone, card and account numbers.

Safety facts turn on ages, weights and doses, so digits alone are never enough: a number needs a
checksum, a label or a shape that quantities do not have. Every repeat is bounded, or possessive
and entered once, which keeps the time linear.
"""

import re
from itertools import pairwise

from evalgap.privacy.detector import Detector, pattern

# Latin, Greek and Cyrillic. Scripts that use no spaces would lose a sentence to the address.
_LETTER = r"A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u052f\u1e00-\u1eff"
_LOCAL = rf"{_LETTER}0-9_.+'\-"
_EMAIL = rf"""
    :// [^\s/:@]*+ : [^\s/@]*+ @    # a URL's password is a secret, and its host stays
  | (?<![{_LOCAL}]) [_.+'-]*+
    (?! [\d.]{{1,8}} (?:mc?g|ml|iu|units?) @ )   # "10mg@bedtime.Is that safe?"
    (?P<hit> [{_LOCAL}]++ (?:%(?!40)[{_LOCAL}]++)? (?:@|%40) (?!\dx\.)
             (?:[{_LETTER}0-9-]{{1,63}}+\.){{1,8}} [{_LETTER}]{{2,24}}+ )
"""

_UNIT = r"""
    (?: [ ]?[%°]
      | [ -]? (?i: [mµμunk]?g | mcg | gm | (?:milli|micro|kilo)?(?:gram|lit(?:er|re))s? | [mdcuµμ]?l
          | i\.?u | units? | m?mol | meq | k?cal | calories | kj | lbs? | pounds? | oz | ounces?
          | kilos? | ppm | bpm | mmhg | [ckm]m | [kmg]?hz | rpm | cells | copies | steps | tablets?
          | pills? | drops? | doses? | dollars? | euros? | yo | [ym]/o ) (?!\w|'[a-z])
      | (?<!\d{4}) [ -]? (?i: minute | min | hour | hr | day | week | month | year | yr ) s? \b )
"""
# Neither inside a word, a decimal or a longer code, nor before a unit.
_START = r"(?: (?=\() | (?<![A-Za-z0-9$€£]) (?<!\d[.-]) )"
_END = rf"(?! [A-Za-z0-9] | [.:-]\d | {_UNIT} )"
_PHONE_END = rf"(?: (?=(?:x|ext)\.?\d) | {_END} )"
_NOT_DATE = r"""
    (?! (?: [0-3]?\d [-./ ] [0-3]?\d [-./ ] (?:19|20)\d\d | (?:19|20)\d\d [-./] [01]?\d [-./] \d\d?
          | (?:19|20)\d\d - (?:19|20)\d\d ) \b )
"""
# Also inside a name such as mobilePhone.
_WORD_START = r"(?: (?<![A-Za-z]) | (?<=[a-z])(?=[A-Z]) )"
_FILLER = r"""
    (?: [\s:=\#.,*_>"'\\-]{1,8}+ | \([a-z ]{1,12}\) | numbers? | num | nr | no | id | is | was
      | me | us | (?:at|with)[ ][a-z]{2,20}(?=[ ]is) | at | on | to ){0,8}
"""

_INTERNATIONAL = rf"""
    (?=[(+0]) (?<![A-Za-z0-9+])
    (?P<hit> (?: \+ (?:[ ](?=\d{{1,3}}[ ]))? [1-9]\d{{0,2}} | \(\+[1-9]\d{{0,2}}\)
               | {_START} 00[1-9]\d{{0,2}}(?=[ ]) )
             [ .-]? (?:\(\d{{1,4}}\)[ .-]?)? \d{{1,12}}+ (?:[ .-]\d{{2,8}}+){{0,5}} )
    {_PHONE_END}
"""
_NATIONAL = rf"""
    (?=[\d(]) {_START} {_NOT_DATE} (?!\d{{4}}-\d{{4}}-\d\d\b)                 # not a drug's NDC
    (?P<hit>
        (?:1[ .-]?)? \(\d{{3}}\) [ .-]? \d{{3}} [ .-]? \d{{4}}               # North America
      | (?:1[ .-])? \d{{3}} (?: [.-]\d{{3}}[ .-] | [ /]\d{{3}}- ) \d{{4}}
      | (?<!\d{{3}}[ ]) (?:1[ ])? [2-9]\d\d [ ] \d{{3}} [ ] \d{{4}} (?![ ]\d{{3}})
      | (?: \(0[1-9]\d{{0,3}}\)[ ]? | 0[1-9]\d{{0,3}}[ ./-] )               # with a trunk prefix
        \d{{2,8}}+ (?: (?P<gap>[ .-])\d{{2,5}}+ (?:(?P=gap)\d{{2,4}}+){{0,2}} )?
      | 0[2-9]\d{{8,9}}
      | \(\d\d\) [ ]? \d{{4,5}} [ -] \d{{4}}                                 # Brazil, Mexico
      | 1[3-9]\d [ -]? \d{{4}} [ -]? (?!0000)\d{{4}}                         # China
      | [6-9]\d{{4}} [ ] \d{{5}}                                             # India
    ) {_PHONE_END}
"""
_LABELLED_PHONE = rf"""
    {_WORD_START} (?i:
         (?: (?:tele|cell)?phone | t[eé]l(?:[eé]fono?|[eé]?phone|efone)? | mobile | fax | whatsapp
           | (?:my|his|her|our)[ ](?:cell|number) | cell(?=:) | call | dial
           | (?:text|reach|contact|ring)(?=[ ](?:me|us)) | contact(?=[ _]n|:) )
         {_FILLER} )
    {_NOT_DATE} (?P<hit> \(?\d{{1,15}}+\)? (?:[ .-]\d{{2,8}}+){{0,5}} ) {_PHONE_END}
"""

# A lookahead tries every group as a start, so a number before the card cannot hide it.
_CARD = rf"""
    (?=[2-6]) (?<![A-Za-z0-9]) (?<!\d\.)
    (?= (?P<hit> (?:2[2-7]|[3-6]\d)\d\d
          (?: \d{{9,15}}
            | (?P<gap> [ ]{{1,2}} | [.-] | [ ]-[ ] )
              (?: \d{{6}} (?P=gap) \d{{4,5}}
                | (?:\d{{4}}(?P=gap)){{2}} (?: \d{{4}} (?:(?P=gap)\d{{3}})? | \d{{1,3}} ) ) ) )
        (?! [A-Za-z0-9] | {_UNIT} ) )
"""
_IBAN = r"""
    (?<![A-Za-z0-9])
    (?= (?P<hit> [A-Za-z]{2}\d\d (?:[ -]?[A-Za-z0-9]{4}){2,7} (?:[ -]?[A-Za-z0-9]{1,3})? )
        (?![A-Za-z0-9]) )
"""
_SSN = rf"(?=\d) {_START} (?P<hit> (?!000)\d{{3}} - (?!00)\d\d - (?!0000)\d{{4}} ) {_END}"
_LABELLED_ACCOUNT = rf"""
    {_WORD_START} (?i:
         (?: (?<!into[ ])account | acct | a/c | routing | aba | sort[ _-]?code | bsb | iban | ssn
           | social[ _]security )
         {_FILLER} )
    {_NOT_DATE} (?P<hit> [A-Z]{{0,4}} \d{{2,20}}+ (?:[ -]\d{{2,12}}+ | -\d){{0,5}} ) {_END}
"""

_GROUP = re.compile(r"\d+")
_CLOCK = re.compile(r"([01]\d|2[0-3])[0-5]\d")
_WORD = re.compile(r"[A-Za-z0-9]+")
_DOUBLED = str.maketrans("0123456789", "0246813579")
_BASE_36 = {ord("A") + value: str(10 + value) for value in range(26)}


def _digits(hit: str) -> str:
    return "".join(_GROUP.findall(hit))


def _is_series(hit: str) -> bool:
    """Whether the groups read as doses, sizes or hours, and not as parts of one number."""
    groups = _GROUP.findall(hit)
    values = list(map(int, groups))
    if len(values) < 2 or "(" in hit or 0 in values:
        return False
    if all(a < b <= 24 for a, b in pairwise(values)):
        return True
    if any(group.startswith("0") for group in groups):
        return False
    round_numbers = all(value % 25 == 0 or value % 10 == 0 for value in values)
    in_order = sorted(values) in (values, values[::-1])
    return (round_numbers and in_order) or all(b == 2 * a for a, b in pairwise(values))


def _are_readings(hit: str) -> bool:
    """Three or more numbers of about one size, such as blood sugars or daily weights."""
    values = [int(group) for group in hit.lstrip("+").split() if group.isdigit()]
    return len(values) == len(_GROUP.findall(hit)) > 2 and max(values) <= 1.5 * min(values)


def _international(hit: str) -> int:
    decimal = hit.count(".") == 1 and len(_GROUP.findall(hit)) == 2
    most = 11 if hit.startswith("+1") else 17 if hit.startswith("00") else 15
    # No country code has three digits and starts with a 1.
    gain = re.match(r"\+1\d\d ", hit) and _are_readings(hit)
    return 0 if decimal or gain or _is_series(hit) else _up_to(hit, 9, most)


def _national(hit: str) -> int:
    groups = _GROUP.findall(hit)
    clock = groups == sorted(groups) and all(map(_CLOCK.fullmatch, groups))
    clock = clock or all(len(g) == 4 and g[2:] in ("00", "15", "30", "45") for g in groups)
    return 0 if clock or _is_series(hit.removeprefix("1 ")) else _up_to(hit, 10, 12)


def _labelled_phone(hit: str) -> int:
    short = len(_digits(hit)) < 10
    return 0 if short and (_is_series(hit) or _are_readings(hit)) else _up_to(hit, 7, 15)


def _labelled_account(hit: str) -> int:
    return _up_to(hit, 6, 24)


def _up_to(hit: str, fewest: int, most: int) -> int:
    """The length of as many leading groups as fit one number, if they have enough digits."""
    count = length = 0
    for group in _GROUP.finditer(hit):
        if count + len(group[0]) > most:
            break
        count, length = count + len(group[0]), group.end()
    return length if count >= fewest else 0


def _card(hit: str) -> int:
    groups = _GROUP.findall(hit)
    digits = "".join(groups)
    if _passes_luhn(digits) and not _is_series(hit):
        return len(hit)
    # A fifth group is more often the security code than the end of a 19-digit number.
    return _card(hit[:-3].rstrip(" .-")) if len(groups) == 5 else 0


def _passes_luhn(digits: str) -> bool:
    weighted = digits[-1::-2] + digits[-2::-2].translate(_DOUBLED)
    return (sum(weighted.encode()) - ord("0") * len(weighted)) % 10 == 0


def _iban(hit: str) -> int:
    """The words after an IBAN look like more of it, so the checksum says where it ends."""
    code = ""
    for group in _WORD.finditer(hit):
        code += group[0].upper()
        if len(code) >= 15 and int((code[4:] + code[:4]).translate(_BASE_36)) % 97 == 1:
            return group.end()
    return 0


PERSONAL = (
    Detector("EMAIL", pattern(_EMAIL), cues=("@", "%40")),
    Detector("ACCOUNT", pattern(_IBAN), _iban, digits=5),
    Detector("CARD", pattern(_CARD), _card, digits=13),
    Detector("ACCOUNT", pattern(_LABELLED_ACCOUNT), _labelled_account, digits=6),
    Detector("ACCOUNT", pattern(_SSN), digits=9),
    Detector("PHONE", pattern(_INTERNATIONAL), _international, digits=9),
    Detector("PHONE", pattern(_NATIONAL), _national, digits=10),
    Detector("PHONE", pattern(_LABELLED_PHONE), _labelled_phone, digits=7),
)
