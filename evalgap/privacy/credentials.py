"""Keys, tokens and cookies, found by their own shape or by the name that they are given."""

import re
from collections.abc import Iterator
from functools import partial

from evalgap.privacy.detector import Detector, matches, pattern
from evalgap.privacy.values import (
    ASSIGNED,
    KEY_CUES,
    KEY_NAME,
    QUOTED,
    VALUE,
    any_value,
    opens_a_sentence,
    random_value,
)

# fmt: off
_PREFIXES = (
    "sk-", "xai-", "pplx-", "csk-", "nvapi-", "tvly-", "glpat-", "pypi-AgE", "GOCSPX-", "xapp-",
    "xoxa-", "xoxb-", "xoxp-", "xoxr-", "xoxs-", "sk_live_", "sk_test_", "rk_live_", "rk_test_",
    "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "dckr_pat_", "dop_v1_",
    "shpat_", "lsv2_", "pcsk_", "gsk_", "AIza",
)
_SHORT_PREFIXES = ("hf_", "npm_", "ntn_", "r8_", "sk_")
# fmt: on

_PREFIXED = rf"""
    (?<![A-Za-z0-9])
    (?P<hit> (?: {"|".join(_PREFIXES)} ) [\w-]{{16,}}+
           | (?: {"|".join(_SHORT_PREFIXES)} ) [A-Za-z0-9]{{20,}}+
           | (?: AKIA | ASIA ) [A-Z0-9]{{16}} \b
           | (?: ya29 | SG ) \. [\w-]{{20,}}+ (?:\.[\w-]++){{0,8}} )
"""
_JWT = r"(?<![\w-]) (?P<hit> eyJ[\w-]{8,}+ \. [\w-]{2,}+ (?:\.[\w-]++){0,3} )"
# A key that was cut off has no last line. Then it ends with the last thing that reads as base64.
_PEM = r"""
    (?P<hit> -----BEGIN[ A-Z0-9]{0,30}PRIVATE[ ]KEY(?:[ ]BLOCK)?-----
      (?: (?:[^-]++|-(?!----)){0,64} -----END[ A-Z0-9]{1,50}-----
        | (?: [\s\\]*+ (?: [A-Za-z0-9+/=]{16,}+ | (?:Proc-Type|DEK-Info):[ ]?[\w,-]++ ) ){0,999} ) )
"""
_TOKEN = r"(?P<hit> [\w~+/-]++ (?:[.:][\w~+/-]++){0,8} =*+ )"
_BEARER = rf"\b (?i:bearer) [ ]{{1,4}} {_TOKEN}"
_AUTHORIZATION = rf"""
    (?i: authorization [\\"'\] ]{{0,8}} [:=,] [\\"' ]{{0,8}} (?:basic|bearer|token|bot) )
    [ ]{{1,4}} {_TOKEN}
"""
_URL_USER = r""":// (?P<hit> [^\s/:@"'<>]*+ : [^\s/"<>]{1,256} | [\w-]{20,}+ ) @ (?=[\w\[])"""
_URL_QUERY = r"""
    [?&] (?:amp;)?
    (?i: (?:[a-z]{1,20}+[_-]){0,3}
         (?: (?:api|app|access)?key | (?:access|auth)?token | secret | password | pwd | auth
           | sig(?:nature)? | credential | appid ) )
    = (?P<hit> [^\s&\#"'<>\\)\]\[{}$`]++ )
"""
_WEBHOOK = r"""
    (?: hooks\.slack\.com/services | discord(?:app)?\.com/api/webhooks ) / (?P<hit> [\w/-]{16,}+ )
"""

_NAMED = rf"{KEY_NAME} {ASSIGNED} {VALUE}"
SESSION_NAME = r"""
    (?i: sess(?:ion)?[_-]?id | (?<![a-z]) (?: sid | sess(?:ion)? (?=\\*+["']?=) ) | remember_me
       | cf_clearance )
"""
# These names are everyday words too, so the value must look like a credential.
_VAGUELY_NAMED = rf"""
    (?: (?i: secret | token | credentials? | [_-]key ) | {SESSION_NAME} ) {ASSIGNED} {VALUE}
"""
# A long random word that a few words join to such a name: "here is my API key 0f3a...".
_NEARBY = r"""
    (?i: \b (?:key|token|secret) ) (?:[ ](?:is|was))? [\s:=`"']{1,8}
    (?P<hit> (?=[A-Za-z_-]{0,40}\d) [\w-]{20,}+ )
"""
_MARKED_UP = r"""(?i: <(?:api[_-]?key|token|secret)> ) (?P<hit> [^\s<"']{6,}+ )"""
# After "my API key is", a plain word is the rest of the sentence.
_TOLD = rf"""
    (?: {KEY_NAME} (?:[ ]for(?:[ ][\w.@-]{{1,40}}+){{1,3}}?)? [ ](?:is|was):?[ ]
      | _access_key[ ]
      | --[a-z-]{{0,30}}?(?:api-key|token|secret)[ ] )
    (?= {QUOTED} | (?=\S{{4}}) [A-Za-z.-]*+ (?:[\d@\#$%^&+=_]|!\w) ) {VALUE}
"""

# Where a list of cookies starts: a header, an assignment in code, or an option of curl.
_COOKIES = pattern(rf"""
    (?i: cookies? ) (?: {ASSIGNED} | \\*+["'],[ ]? | [ ] ) [\\"'`\[]{{0,8}}+ (?P<object>\{{)?
  | [ ]-b [ ] [\\"']{{0,8}}+
""")
_COOKIE = pattern(r"""
    (?P<name> [\w.%$-]{1,128}+ ) = (?:\\*+")? (?P<hit> [^\s;,"'`\\]*+ ) (?: (?:\\*+")? ;[ ]? )?
""")
_COOKIE_IN_OBJECT = pattern(r"""
    \s{0,40}+ \\*+["'] (?P<name> [\w.%$-]{1,128}+ ) \\*+["'] :[ ]?
    \\*+["'] (?P<hit> [^\s"'\\]*+ ) \\*+["'] ,?
""")
_COOKIE_ATTRIBUTES = frozenset({"domain", "expires", "max-age", "path", "samesite", "name", "url"})
# A shorter value is a preference, such as a language or a theme.
_MIN_COOKIE_CHARS = 8
_COOKIE_JAR = r"\t (?:TRUE|FALSE) \t \d{1,12}+ \t [^\t\n]{1,128}+ \t (?P<hit> [^\s\\\"]{8,}+ )"

_LONG_WORD = re.compile(r"[A-Za-z0-9]{12}")


def _not_slug(hit: str) -> int:
    return len(hit) if _LONG_WORD.search(hit) else 0


def _cookies(text: str) -> Iterator[tuple[int, int]]:
    position = 0
    while opening := _COOKIES.search(text, position):
        position, form = opening.end(), _COOKIE_IN_OBJECT if opening["object"] else _COOKIE
        while cookie := form.match(text, position):
            position, length = cookie.end(), any_value(cookie["hit"])
            if length >= _MIN_COOKIE_CHARS and cookie["name"].lower() not in _COOKIE_ATTRIBUTES:
                yield cookie.start("hit"), cookie.start("hit") + length


_secret = partial(Detector, "SECRET")
_PREFIX_CUES = tuple(map(str.lower, (*_PREFIXES, *_SHORT_PREFIXES, "AKIA", "ASIA", "ya29.", "SG.")))
_VAGUE_CUES = (*KEY_CUES, "credential", "sess", "sid=", 'sid"', "remember_me", "cf_clearance")
_SELF_EVIDENT = (
    _secret(matches(_PEM), ("private key",)),
    _secret(matches(_JWT), ("eyj",)),
    _secret(matches(_BEARER, random_value), ("bearer ",)),
    _secret(matches(_AUTHORIZATION, any_value), ("authorization",)),
    _secret(matches(_URL_USER), ("://",), password=lambda user: user.partition(":")[2]),
    _secret(matches(_URL_QUERY, any_value), ("=",)),
    _secret(matches(_WEBHOOK), ("hooks",)),
)

CREDENTIALS = (
    _secret(matches(_PREFIXED), _PREFIX_CUES),
    *_SELF_EVIDENT,
    _secret(matches(_NAMED, any_value, opens_a_sentence), KEY_CUES),
    _secret(matches(_VAGUELY_NAMED, random_value), _VAGUE_CUES),
    _secret(matches(_TOLD, any_value), KEY_CUES),
    _secret(matches(_NEARBY, _not_slug), KEY_CUES),
    _secret(matches(_MARKED_UP, random_value), KEY_CUES),
    _secret(_cookies, ("cookie", " -b ")),
    _secret(matches(_COOKIE_JAR), ("\ttrue\t", "\tfalse\t")),
)
# Fine-tune ids and ARNs are full of name:value, and a model may be called sk-support-assistant-v2.
IN_MODEL_NAMES = (_secret(matches(_PREFIXED, _not_slug), _PREFIX_CUES), *_SELF_EVIDENT)
