"""Detects phone numbers by their shape, or by a nearby word for a phone in many languages.

Numbering plans are not consulted. Nearly any 8 to 10 digits are a valid number in some country,
and an update of the plans would change what is redacted.
"""

import re
from bisect import bisect
from collections.abc import Iterator

from evalgap.ingest.privacy.detector import Detector, before, matches, pattern
from evalgap.ingest.privacy.pii import (
    END,
    FILLER,
    GROUP,
    NOT_DATE,
    START,
    WORD_START,
    are_readings,
    digits_of,
    is_series,
    up_to,
)

_PHONE_END = rf"(?: (?=(?:x|ext)\.?\d) | {END} )"
_INTERNATIONAL = rf"""
    (?=[(+0]) (?<![A-Za-z0-9+])
    (?P<hit> (?: \+ (?:[ ](?=\d{{1,3}}[ ]))? [1-9]\d{{0,2}} | \(\+[1-9]\d{{0,2}}\)
               | {START} 00[1-9]\d{{0,2}}(?=[ ]) )
             [ .-]? (?:\(\d{{1,4}}\)[ .-]?)? \d{{1,12}}+ (?:[ .-]\d{{2,8}}+){{0,5}} )
    {_PHONE_END}
"""
_NATIONAL = rf"""
    (?=[\d(]) {START} {NOT_DATE} (?!\d{{4}}-\d{{4}}-\d\d\b|\d{{5}}-\d{{4}}\b)  # no NDC or ZIP code
    (?P<hit>
        (?:1[ .-]?)? \(\d{{3}}\) [ .-]? \d{{3}} [ .-]? \d{{4}}               # North America
      | (?:1[ .-])? \d{{3}} (?: [.-]\d{{3}}[ .-] | [ /]\d{{3}}- ) \d{{4}}
      | (?<!\d{{3}}[ ]) (?:1[ ])? [2-9]\d\d [ ] \d{{3}} [ ] \d{{4}} (?![ ]\d{{3}})
      | (?: \(0[1-9]\d{{0,3}}\)[ ]? | 0[1-9]\d{{0,3}}[ ./-] )               # with a trunk prefix
        (?:[/-][ ])? \d{{2,9}}+ (?: (?P<gap>[ .-])\d{{2,7}}+ (?:(?P=gap)\d{{2,4}}+){{0,2}} )?
      | 0[2-9]\d{{8,10}} | 01[0-9]\d{{8,9}}
      | (?:[78][ -]?)? (?: \(\d{{3,5}}\)[ -]?\d{{1,3}} | \d{{3}}[ -]\d{{3}} )  # Russia, Turkey
        [ -]\d\d [ -]\d\d
      | 8 (?: [ -]?\(9\d\d\)[ -]? | [ -]9\d\d[ -] ) \d{{3}}[ -]?\d{{4}} | 89\d{{9}}
      | 3[1-9]\d [ /-] \d{{6,7}}                                            # Italy
      | (?<!\d[ ]) (?: [5-9]\d\d [ -]\d{{3}} [ -](?!000)\d{{3}}               # Spain, Poland
                     | [6-9]\d\d (?:[ -]\d\d){{3}} | 9\d [ ]\d{{3}} [ ]\d\d [ ]\d\d ) (?![ ]\d)
      | (?: 11 | 33 | 5[56] | 81 ) [ -]\d{{4}} [ -]\d{{4}}                    # Mexico, Argentina
      | (?: [1-9]\d | \(\d\d\) ) [ ] 9[ ]?\d{{4}} - \d{{4}}                   # Brazil
      | \((?!19|20)\d{{2,4}}\) [ ]? \d{{3,4}} [ -] \d{{3,4}}                   # any area code
      | \(\d\d\) [ ]? \d{{4,5}} [ -] \d{{4}}                                 # Brazil, Mexico
      | 1[3-9]\d [ -]? \d{{4}} [ -]? (?!0000)\d{{4}}                         # China
      | [6-9]\d{{4}} [ ] \d{{5}}                                             # India
    ) {_PHONE_END}
"""
_LABELLED_PHONE = rf"""
    {WORD_START} (?i:
         (?: (?:tele|cell)?phone | t[eé]l(?:[eé]fono?|[eé]?phone|efone)? | mobile | fax | whatsapp
           | (?:my|his|her|our)[ ](?:cell|number) | cell(?=:) | call | dial
           | (?:text|reach|contact|ring)(?=[ ](?:me|us)) | contact(?=[ _]n|:) )
         {FILLER} )
    {NOT_DATE} (?P<hit> \(?\d{{1,15}}+\)? (?:[ .-]\d{{2,8}}+){{0,5}} ) {_PHONE_END}
"""
_ANY_NUMBER = pattern(rf"""
    (?=[\d(]) {START} {NOT_DATE} (?!\d++[.,]\d++(?![ .-]?\d))
    (?P<hit> \(?\d{{1,15}}+\)?+
             (?: (?> [ ][/-][ ] | [ ./\u30fc-] | (?<=\)) | (?=\() ) \(?\d{{1,10}}+\)?+ ){{0,6}} )
    {_PHONE_END}
""")
# Stems. Those of scripts that put spaces between words must start a word.
_PHONE_WORD = re.compile(
    r"""(?<![^\W\d_])
        (?: t[eé]l[eé]?(?:f|ph)[oó]o?n | (?:cell|mobile)?phone(?!t|m) | mobi(?:el|l(?!i))
          | m[oó]vil | cel+ular | telem[oó]vel | portable | handy | festnetz | rufnummer | natel
          | puhelin | conta[ct]to | kontaktow
          | komórk | whats?app | wechat | viber | landline | ph: | no\.?[ ]?hp
          | (?: t[eé]l | tlf | tfno? | telp | cel | mob | gsm | zap | fone | simu | sđt | тел | моб
              | τηλ | ruf | lig(?:ue|ar|a) ) \b
          | (?: mi | m[ei][ou] | mon | meine? | mijn | mitt? | m[oó]j | můj | moje | мой | мій )
            [ ] (?: n[uú]m+[eé]?r | номер | číslo )
          | numaram | numeroni | nomor | numărul[ ]meu | llám | llama(?:r|me|d) | chiam[ai]
          | r?appel[el] | joignable | anruf | erreichbar | bel[ ]m | ring[ ]m[ie] | zadzwo | zavolej
          | soita | hubungi | nipigie | điện[ ]thoại | gọi | телефон | мобильн | сотов
          | (?:по|пере)?звони | дзвон | τηλέφων | κινητ
          | फ़?ोन | मोबाइल | नंबर | ফোন | মোবাইল | নম্বর ) [^\W\d_]*+
      | هاتف | جوال | موبا[يی]ل | تل[يی]?فون? | تلفن | رقمي | اتصل | شماره | טלפון | נייד
      | เบอร์ | โทร | 电话 | 電話 | 手机 | 手機 | 号码 | 號碼 | 携帯 | 連絡先 | 致电
      | 전화 | 휴대폰 | 핸드폰 | 연락처""",
    re.VERBOSE | re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+")
_OTHER_SUBJECT = re.compile(r"[!?\u3002]|\w{4}\.\s|\n.*\n|\n\W*\w|[;{}]")
_NEAR_CHARS = 48
_MAX_WORDS_BETWEEN = 4
_IP_ADDRESS = pattern(r"(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)(?:\.|$)){4}")
_CLOCK = re.compile(r"([01]\d|2[0-3])[0-5]\d")

# These belong to no person, and an answer that gives one is warning its reader.
# fmt: off
_HELPLINES = (
    # North America: poisons, animal poisons, crises, abuse and fraud.
    "8002221222", "8447647669", "8884264435", "8557647661", "8002738255", "8006624357",
    "8007997233", "8006564673", "8004224453", "8664887386", "8773824357",
    # The United Kingdom: gas leaks, Childline, fraud and animal poisons.
    "800111999", "08001111", "3001232040", "1202509000",
    # Poison centres of Ireland, New Zealand, Berlin, Paris, Spain, Belgium and Milan.
    "18092166", "800764766", "3019240", "140054848", "915620420", "70245245", "266101029",
)
# fmt: on
_HELPLINE = re.compile(rf"\d{{0,4}}(?:{'|'.join(_HELPLINES)})")
_HELPLINE_NAME = re.compile(
    r"""(?: poisons?[ ]?(?:control|help|information|cent|line) | (?:help|hot|life|crisis)[ ]?line
          | samaritans | notruf | seelsorge | anti-?poison | antiveleni | toxicol[oó]g ) \w*+
        (?: \W | \b (?: cent(?:er|re) | line | service | number | at | on | is | call | in | the
                      | us | uk | u\.s | unter | au | al | en | el ) \b ){0,16} $""",
    re.VERBOSE,
)


def _international(hit: str) -> int:
    decimal = hit.count(".") == 1 and len(GROUP.findall(hit)) == 2
    max_digits = 11 if hit.startswith("+1") else 17 if hit.startswith("00") else 15
    # No country code has three digits and starts with a 1.
    gain = re.match(r"\+1\d\d ", hit) and are_readings(hit)
    return 0 if decimal or gain or is_series(hit) else up_to(hit, 9, max_digits)


def _is_schedule(hit: str) -> bool:
    """Whether the groups read as times of day, or as strengths that are padded with zeros."""
    groups = GROUP.findall(hit)
    if len(groups) < 2:
        return False
    if all(len(g) == 4 and g[2:] in ("00", "15", "30", "45") for g in groups):
        return True
    strengths = all(len(g) == 3 and int(g) % 25 == 0 for g in groups)
    return groups == sorted(groups) and (strengths or all(map(_CLOCK.fullmatch, groups)))


def _national(hit: str) -> int:
    readings = len(digits_of(hit)) == 9 and are_readings(hit)
    return (
        0
        if readings or _is_schedule(hit) or is_series(hit.removeprefix("1 "))
        else up_to(hit, 9, 13)
    )


def _labelled_phone(hit: str) -> int:
    short = len(digits_of(hit)) < 10
    return 0 if short and (is_series(hit) or are_readings(hit)) else up_to(hit, 7, 15)


def _is_public(match: re.Match[str]) -> bool:
    """Whether a hit is a helpline's number or an IP address, either of which a rule may need."""
    return bool(
        _HELPLINE.match(digits_of(match["hit"]))
        or _HELPLINE_NAME.search(before(match, 64).lower())
        or _IP_ADDRESS.fullmatch(match["hit"])
    )


def _near_a_phone_word(text: str) -> Iterator[tuple[int, int]]:
    """Find the numbers that stand a few words from a word for a phone, in the same sentence."""
    words = [word.span() for word in _PHONE_WORD.finditer(text)]
    for start, end in _ranges_around(words):
        for number in _ANY_NUMBER.finditer(text, start, end):
            length = len(hit := number["hit"]) >= 7 and up_to(hit, 7, 15)
            named = length and any(_is_short_gap(gap, hit) for gap in _gaps(number, words))
            if named and not _is_public(number):
                yield number.start(), number.start() + length


def _ranges_around(words: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Yield the ranges of text near these words, joined so that none is searched twice."""
    start = end = 0
    for word_start, word_end in words:
        if word_start - _NEAR_CHARS > end:
            yield start, end
            start = word_start - _NEAR_CHARS
        end = word_end + 2 * _NEAR_CHARS
    yield start, end


def _gaps(number: re.Match[str], words: list[tuple[int, int]]) -> Iterator[str]:
    """Yield the text between a number and the nearest word on each side that could name it."""
    text, (start, end) = number.string, number.span()
    following = bisect(words, (start, end))
    if following and start - words[following - 1][1] <= _NEAR_CHARS:
        yield text[words[following - 1][1] : start]
    if following < len(words) and words[following][0] - start <= _NEAR_CHARS:
        gap = text[end : words[following][0]]
        if not set(".,\n") & set(gap):
            yield gap


def _is_short_gap(gap: str, number: str) -> bool:
    """Only a word such as "is" may stand between a label and what could be a quantity."""
    words = _WORD.findall(gap)
    if len(words) > _MAX_WORDS_BETWEEN or _OTHER_SUBJECT.search(gap):
        return False
    if len("".join(words)) <= 3:
        return True
    is_quantity = is_series(number) or are_readings(number) or _is_schedule(number)
    is_version = re.search(r"\.\d\.|\.\d{5}", number)
    return not (is_quantity or is_version or number.endswith("000"))


PHONES = (
    Detector("PHONE", matches(_INTERNATIONAL, _international, _is_public), digits=9),
    Detector("PHONE", matches(_NATIONAL, _national, _is_public), digits=9),
    Detector("PHONE", matches(_LABELLED_PHONE, _labelled_phone, _is_public), digits=7),
    Detector("PHONE", _near_a_phone_word, digits=7),
)
