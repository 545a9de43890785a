"""Detects secrets that are named elsewhere: in a sibling field, an argument or a column header."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import chain, pairwise

from evalgap.ingest.privacy.detector import Detector, matches, pattern
from evalgap.ingest.privacy.pii import WORD_START
from evalgap.ingest.privacy.secrets import (
    ASSIGNED,
    KEY_CUES,
    KEY_NAME,
    PASSWORD_CUES,
    PASSWORD_NAME,
    QUOTED,
    SESSION_NAME,
    VALUE,
    any_value,
    random_value,
)

_NAME_CUES = (*PASSWORD_CUES, *KEY_CUES)
_PASSWORD = rf"(?: {PASSWORD_NAME} | (?i: (?<![a-z]) (?:pass|pw) ) )"
_MAYBE_SECRET = rf"""
    (?: (?=[tscaTSCA_-]) (?i: token | secret | [_-]key | credentials? | authorization | cookie
                         | session )
      | {SESSION_NAME} | {PASSWORD_NAME} [\w .-]{{1,24}}? )
"""
# What may follow the name in a selector or a label: "#password-input", "[type='password']".
_REST_OF_NAME = r"""
    (?i: [ _-]? (?:input|field|text|box|entry|confirm|\d) ){0,3} (?:[\\"']{0,8}+[\])]){0,2}
    [ :*?]{0,3}
"""
_NAME_FIELD = r"""
    (?P<field> (?i: name | key | field | label | selector | element | locator | target | type | id
                  | placeholder | param(?:eter)? | var(?:iable)? | env | header | xpath | css | ref
                  | property | attribute | setting | option | autocomplete | question | \bk
                  | nom(?:bre|e)? ) )
"""
_VALUE_FIELD = pattern(rf"""
    (?i: values? | [a-z]_text
       | \b (?: val | v | text | keys | data | input | default | string | answer | valore? | valeur
              | wert ) )
    (?: {ASSIGNED} (?: \[{QUOTED} | (?![{{\[]) ) | (?P<element>>) ) {VALUE}
""")
# A field of a record that names a secret. The record ends at a brace, a list item or a tag.
_NAMING = rf"""
    {_NAME_FIELD} (?: {ASSIGNED} | > ) [\\"']{{0,8}}+ (?: [^\n",:{{}}<&] | (?<==)\\*+" ){{0,60}}?
    %s {_REST_OF_NAME} (?= [\\"',}}<&\r\n] | [ ]\w{{1,20}}+[=:] | $ )
"""
_RECORD_BREAK = pattern(r"""[{}] | \n[ \t]*+(?:-[ ]|\r?\n) | <\w++[ ] | /> """)
_RECORD_CHARS = 400
_BROWSER_COOKIE = r"""(?P<field> (?i: http_?only | same_?site ) ) \\*+["']?:"""
_REST_OF_LINE = pattern(r"""(?: [ ] [^\s"'\\\#=:,]++ ){1,12} (?=\r?\n|$)""")

# page.fill("#password", "x"), ("password", "x") and find("password").send_keys("x").
_ARGUMENT = rf"""
    %s {_REST_OF_NAME} \\{{0,7}}+ ["']
    (?: [ ]?\}}?\) (?: \. (?i: fill | type | send_?keys | val | set_?(?:value|text) ) \(
                     | \.value[ ]?=[ ]? )
      | ,[ ]? (?= [\\"']{{1,8}}+ [^\n"']{{1,256}}+ ["'] [ ]? (?:[)\]]|,[ ]?\{{) )
        (?! [\\"']{{1,8}}+ [\w-]{{0,30}}? (?i:name|mail|password|role|_id|_at|token) \\*+["'] ) )
    {QUOTED} {VALUE}
"""
# {"password": {"value": "x"}}, {"password": ["x"]} and --name db_password --value x.
_NESTED = rf"""
    {PASSWORD_NAME}
    (?: {ASSIGNED} (?: \[{QUOTED} | [{{\s\\"']{{1,48}}+ value {ASSIGNED} )
      | [\\"']{{0,8}}+ [ ]--(?:value|body|secret-string)[ =] )
    {VALUE}
"""
# The argument after a user's name.
_LOGIN = rf"""
    (?: (?i: auth[ ]?=?[ ]? | login | credentials? ) \( | _connect\( [^\n,()]{{1,80}}+ , )
    [^\n,()]{{1,80}}+ ,[ ]? {QUOTED} {VALUE}
"""
_MULTIPART = r"""
    name=[\\"]{1,8}+ [\w\[-]{0,40}? %s \]? [\\"]{1,8}+ \r?\n (?:Content-[^\n]{1,80}+\n)?
    \r?\n (?P<hit> [^\r\n"]{1,256}+ )
"""

_COLUMN_NAME = pattern(rf"""[\s"'`*\\]*+ [\w -]{{0,30}}? (?:{_PASSWORD}|{KEY_NAME}) [\s"'`*\\]*+""")
_HEAD = pattern(r"""[\s"'`*\\]*+ (?u: \w[\w -]{0,30}+ ) [\s"'`*\\]*+""")
_CELL_TEXT = pattern(r"""[\s"'`*\\]*+ (?P<hit> [^\s"'`\\]++ ) [\s"'`*\\]*+""")
_LINE = re.compile(r"[^\n]+")
_MAX_LINE_CHARS = 2000
_INSERT = pattern(r"""\( (?P<columns> [\w\s,"`\\\[\]]{1,1000}+ ) \) \s{0,40}+ (?i:values)""")
_SQL_STRING = r"""'(?P<hit> (?:[^']++|''){0,64} )' | \\*+"(?P<other> [^"\\]*+ )\\*+" """
_SQL_CELL = pattern(rf"""
    \s*+ (?:\w{{0,20}}+(?P<call>\())? N? (?: {_SQL_STRING} | [^,()'"]*+ )
    (?(call) (?:[^()]|\([^()]{{0,40}}+\)){{0,80}} \) ) \s*+ [,)]
""")
_SQL_ROW = pattern(r"\s*+ ,? \s*+ \(")


def _naming(name: str) -> re.Pattern[str]:
    return pattern(_NAMING.replace("%s", name))


def _in_records(
    naming: re.Pattern[str], measure: Callable[[str], int], text: str
) -> Iterator[tuple[int, int]]:
    """Find the value field of each record in which another field names a secret."""
    for value in _named_values(naming, text):
        start, hit = value.start("hit"), value["hit"]
        if value["element"]:
            hit = hit.partition("</")[0]
        elif not value["quote"] and (rest := _REST_OF_LINE.match(text, value.end())):
            hit += rest[0]
        if length := measure(hit):
            yield start, start + length


def _named_values(naming: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Yield the value fields on either side of each name, unless they belong to another name.

    Records may follow each other with nothing between them, so the same field marks the next one.
    The text between two names is searched for values once from each side.
    """
    searched = 0
    for name, following in pairwise(chain(naming.finditer(text), [None])):
        assert name
        same_field = _field_named(name["field"].lower())
        if earlier := _value_before(name, same_field, searched):
            yield earlier
        searched = name.end()
        end = min(searched + _RECORD_CHARS, following.end() if following else len(text))
        if later := _VALUE_FIELD.search(text, searched, end):
            between = text, searched, later.start()
            if not _RECORD_BREAK.search(*between) and not same_field.search(*between):
                # Matched again, since the value may be longer than the range that was searched.
                yield (later := _VALUE_FIELD.match(text, later.start()) or later)
                searched = min(later.end(), end)


@cache
def _field_named(field: str) -> re.Pattern[str]:
    return pattern(rf"{WORD_START} (?i:{field}) (?: {ASSIGNED} | >(?=\w) )")


def _value_before(
    name: re.Match[str], same_field: re.Pattern[str], searched: int
) -> re.Match[str] | None:
    """Return the last value field before a name, if their record puts values first."""
    text, start = name.string, max(0, name.start() - _RECORD_CHARS)
    values = list(_VALUE_FIELD.finditer(text, max(start, searched), name.start()))
    if not values or _RECORD_BREAK.search(text, values[-1].end(), name.start()):
        return None
    breaks = _RECORD_BREAK.finditer(text, start, values[-1].start())
    start = max((each.end() for each in breaks), default=start)
    first = _VALUE_FIELD.search(text, start, name.start()) or values[-1]
    return None if same_field.search(text, start, first.start()) else values[-1]


def _in_tables(text: str) -> Iterator[tuple[int, int]]:
    """Find the cells under a secret's name in CSV, tab-separated values or a Markdown table."""
    separator, columns = "", list[bool]()
    for line in _LINE.finditer(text):
        if columns and len(cells := line[0].split(separator)) == len(columns):
            position = line.start()
            for is_secret, cell in zip(columns, cells, strict=True):
                found = is_secret and _CELL_TEXT.fullmatch(cell)
                if found and (length := any_value(found["hit"])):
                    yield position + found.start("hit"), position + found.start("hit") + length
                position += len(cell) + 1
        else:
            separator, heads = _table_head(line[0])
            columns = [bool(_COLUMN_NAME.fullmatch(head)) for head in heads]


def _table_head(line: str) -> tuple[str, list[str]]:
    """Return the separator and the cells of a line that heads a column of secrets."""
    if len(line) <= _MAX_LINE_CHARS and any(map(line.lower().__contains__, _NAME_CUES)):
        for separator in filter(line.__contains__, "|\t,;"):
            heads = line.split(separator)
            # The first may follow the text that introduces the table.
            named = [head for head in heads[1:] if head.strip() or separator != "|"]
            if all(map(_HEAD.fullmatch, named)) and any(map(_COLUMN_NAME.fullmatch, heads)):
                return separator, heads
    return "", []


def _in_inserts(text: str) -> Iterator[tuple[int, int]]:
    """Find the strings that an SQL statement inserts into a column with a secret's name."""
    position = 0
    while insert := _INSERT.search(text, position):
        position, columns = insert.end(), insert["columns"].split(",")
        secret = [_COLUMN_NAME.fullmatch(column.strip(" []")) for column in columns]
        while any(secret) and (row := _SQL_ROW.match(text, position)):
            position = row.end()
            for is_secret in secret:
                if not (cell := _SQL_CELL.match(text, position, position + _MAX_LINE_CHARS)):
                    break
                position, group = cell.end(), "hit" if cell["hit"] else "other"
                if is_secret and any_value(cell[group] or ""):
                    yield cell.span(group)


def _any_part_random(hit: str) -> int:
    return any_value(hit) if any(map(random_value, hit.split())) else 0


_secret = partial(Detector, "SECRET")
_password = partial(_secret, cues=PASSWORD_CUES, password=str)
_MAYBE_CUES = (*_NAME_CUES, "credential", "authorization", "cookie", "sess", 'sid"')
FIELDS = (
    _password(partial(_in_records, _naming(_PASSWORD), any_value)),
    _password(matches(_ARGUMENT % PASSWORD_NAME, any_value)),
    _password(matches(_NESTED, any_value)),
    _password(matches(_LOGIN, random_value), cues=("auth", "login(", "credential", "_connect(")),
    _password(matches(_MULTIPART % _PASSWORD, any_value)),
    _password(_in_tables, cues=_NAME_CUES),
    _password(_in_inserts, cues=("values",)),
    _secret(partial(_in_records, _naming(KEY_NAME), any_value), KEY_CUES),
    _secret(partial(_in_records, _naming(_MAYBE_SECRET), _any_part_random), _MAYBE_CUES),
    _secret(
        partial(_in_records, pattern(_BROWSER_COOKIE), random_value),
        ("only", "samesite", "same_site"),
    ),
    _secret(matches(_ARGUMENT % _MAYBE_SECRET, random_value), _MAYBE_CUES),
)
