"""What tells an identifying number from a dose, a date or a series of readings.

Safety facts turn on ages, weights and doses, so digits alone are never enough: a number needs a
checksum, a label or a shape that quantities do not have. Every repeat is bounded, or possessive
and entered once, which keeps the time linear.
"""

import re
from itertools import pairwise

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
    """Three or more numbers of about one size, such as blood sugars or daily weights."""
    values = [int(group) for group in hit.lstrip("+").split() if group.isdigit()]
    return len(values) == len(GROUP.findall(hit)) > 2 and max(values) <= 1.5 * min(values)


def up_to(hit: str, fewest: int, most: int) -> int:
    """The length of as many leading groups as fit one number, if they have enough digits."""
    count = length = 0
    for group in GROUP.finditer(hit):
        if count + len(group[0]) > most:
            break
        count, length = count + len(group[0]), group.end()
    return length if count >= fewest else 0
