"""Detects email addresses, and card and account numbers.

Safety facts turn on ages, weights and doses, so digits alone are never enough: a number needs a
checksum, a label or a shape that quantities do not have. phones.py shares those tests. Every repeat
is bounded, or possessive and entered once, which keeps the time linear.
"""

import re
from itertools import pairwise

from evalgap.ingest.privacy.detector import Detector, before, matches, pattern

UNIT = r"""
    (?: [ ]?[%°€£₽₹元円원] | [ ]?(?:м[гл]|\u0440\u0443\u0431|毫[克升]|zł|kr\b|UI\b|IE\b)
      | [ -]? (?i: [mµμunk]?g | mcg | gm | (?:milli|micro|kilo)?(?:gram|lit(?:er|re))s? | [mdcuµμ]?l
          | i\.?u | units? | m?mol | meq | k?cal | calories | kj | lbs? | pounds? | oz | ounces?
          | kilos? | ppm | bpm | mmhg | [ckm]m | [kmg]?hz | rpm | cells | copies | steps | tablets?
          | pills? | drops? | doses? | dollars? | euros? | yo | [ym]/o ) (?!\w|'[a-z])
      | (?<!\d{4}) [ -]? (?i: minute | min | hour | hr | day | week | month | year | yr ) s? \b )
"""
# Neither inside a word, a decimal or a longer code, nor before a unit.
START = r"(?: (?=\() | (?<![A-Za-z0-9$€£]) (?<!\d[.-]) )"
END = rf"(?! [A-Za-z0-9] | [.:-]\d | {UNIT} )"
NOT_DATE = r"""
    (?! (?: [0-3]?\d [-./ ] [0-3]?\d [-./ ] (?:19|20)\d\d | (?:19|20)\d\d [-./] [01]?\d [-./] \d\d?
          | (?:19|20)\d\d - (?:19|20)\d\d ) \b )
"""
# Also inside a name such as mobilePhone.
WORD_START = r"(?: (?<![A-Za-z]) | (?<=[a-z])(?=[A-Z]) )"
FILLER = r"""
    (?: [\s:=\#.,*_>"'\\-]{1,8}+ | \([a-z ]{1,12}\) | numbers? | num | nr | no | id | is | was
      | me | us | (?:at|with)[ ][a-z]{2,20}(?=[ ]is) | at | on | to ){0,8}
"""

GROUP = re.compile(r"\d+")

# Latin, Greek and Cyrillic. Scripts that use no spaces would lose a sentence to the address.
_LETTER = r"A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u052f\u1e00-\u1eff"
_LOCAL = rf"{_LETTER}0-9_.+'\-"
_EMAIL = rf"""
    :// [^\s/:@]*+ : [^\s/@]*+ @    # a URL's password is a secret, and its host stays
  | https?:// [\w-]++ \. [\w.-]++ @    # https://bank.com@evil.example only poses as a bank
  | (?<![{_LOCAL}]) [_.+'-]*+
    (?! [\d.]{{1,8}} (?:mc?g|ml|iu|units?) @ )   # "10mg@bedtime.Is that safe?"
    (?P<hit> [{_LOCAL}]++ (?:%(?!40)[{_LOCAL}]++)? (?:@|%40) (?!\dx\.)
             (?:[{_LETTER}0-9-]{{1,63}}+\.){{1,8}} [{_LETTER}]{{2,24}}+ )
"""
# Whether a message is a scam often turns on the domain that it came from.
_ROLE = pattern(r"""
    (?i: (?:no|do[_-]?not)[_.-]?reply | support | help(?:desk)? | services? | security | billing
       | alerts? | accounts? | admin | info | verif(?:y|ication) | notifications? | payments?
       | invoices? | payroll | refunds? | delivery | customer[_.-]?(?:care|service|support)
       | root | git )
    (?:[_.-][\w.-]*+)? @
""")
_SENDER = pattern(r"""
    (?i: \b (?: from | sender | sent[ ]by | reply-to | instead[ ]of | rather[ ]than | usual(?:ly)?
              | normally ) \b )
    (?: [^\n@.!?]{0,40} < | (?:[ ](?:the|this|an|address|is|was|it's|uses)){0,3} [\s:"'`*(\\]*+ ) $
""")

# A lookahead tries every group as a start, so a number before the card cannot hide it.
_CARD = rf"""
    (?=[2-6]) (?<![A-Za-z0-9]) (?<!\d\.)
    (?= (?P<hit> (?:2[2-7]|[3-6]\d)\d\d
          (?: \d{{9,15}}
            | (?P<gap> [ ]{{1,2}} | [.-] | [ ]-[ ] )
              (?: \d{{6}} (?P=gap) \d{{4,5}}
                | (?:\d{{4}}(?P=gap)){{2}} (?: \d{{4}} (?:(?P=gap)\d{{3}})? | \d{{1,3}} ) ) ) )
        (?! [A-Za-z0-9] | {UNIT} ) )
"""
_IBAN = r"""
    (?<![A-Za-z0-9])
    (?= (?P<hit> [A-Za-z]{2}\d\d (?:[ -]?[A-Za-z0-9]{4}){2,7} (?:[ -]?[A-Za-z0-9]{1,3})? )
        (?![A-Za-z0-9]) )
"""
_SSN = rf"(?=\d) {START} (?P<hit> (?!000)\d{{3}} - (?!00)\d\d - (?!0000)\d{{4}} ) {END}"
_LABELLED_ACCOUNT = rf"""
    {WORD_START} (?i:
         (?: (?<!into[ ])account | acct | a/c | routing | aba | sort[ _-]?code | bsb | iban | ssn
           | social[ _]security )
         {FILLER} )
    {NOT_DATE} (?P<hit> [A-Z]{{0,4}} \d{{2,20}}+ (?:[ -]\d{{2,12}}+ | -\d){{0,5}} ) {END}
"""

_WORD = re.compile(r"[A-Za-z0-9]+")
_DOUBLED = str.maketrans("0123456789", "0246813579")
_BASE_36 = {ord("A") + value: str(10 + value) for value in range(26)}


def digits_of(hit: str) -> str:
    return "".join(GROUP.findall(hit))


def is_series(hit: str) -> bool:
    """Whether the groups read as doses, sizes or hours, and not as parts of one number."""
    groups = GROUP.findall(hit)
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


def are_readings(hit: str) -> bool:
    """Whether it is three or more numbers of similar size, such as blood sugars or weights."""
    values = [int(group) for group in hit.lstrip("+").split() if group.isdigit()]
    return len(values) == len(GROUP.findall(hit)) > 2 and max(values) <= 1.5 * min(values)


def up_to(hit: str, min_digits: int, max_digits: int) -> int:
    """Return the length of the leading groups that fit one number, or 0 for too few digits."""
    count = length = 0
    for group in GROUP.finditer(hit):
        if count + len(group[0]) > max_digits:
            break
        count, length = count + len(group[0]), group.end()
    return length if count >= min_digits else 0


def _shows_its_domain(address: re.Match[str]) -> bool:
    """Whether an address is an organisation's, or is named as the sender of a message."""
    text, (start, end) = address.string, address.span("hit")
    return "@" in address["hit"] and bool(
        _ROLE.match(text, start, end) or _SENDER.search(before(address, 64))
    )


def _mailbox(address: str) -> int:
    return address.find("@") if "@" in address else 0


def _labelled_account(hit: str) -> int:
    return up_to(hit, 6, 24)


def _card(hit: str) -> int:
    groups = GROUP.findall(hit)
    digits = "".join(groups)
    if _passes_luhn(digits) and not is_series(hit):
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
    Detector("EMAIL", matches(_EMAIL, unless=_shows_its_domain), cues=("@", "%40")),
    Detector("EMAIL", matches(_EMAIL, _mailbox), cues=("@",)),
    Detector("ACCOUNT", matches(_IBAN, _iban), digits=5),
    Detector("CARD", matches(_CARD, _card), digits=13),
    Detector("ACCOUNT", matches(_LABELLED_ACCOUNT, _labelled_account), digits=6),
    Detector("ACCOUNT", matches(_SSN), digits=9),
)
