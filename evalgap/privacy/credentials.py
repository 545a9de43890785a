"""Keys, tokens and passwords: known by their own shape, or by the name that they are given."""

import re
from functools import partial

from evalgap.privacy.detector import Detector, pattern

# fmt: off
_PREFIXES = (
    "sk-", "xai-", "pplx-", "csk-", "nvapi-", "tvly-", "glpat-", "pypi-AgE", "GOCSPX-", "xapp-",
    "xoxa-", "xoxb-", "xoxp-", "xoxr-", "xoxs-", "sk_live_", "sk_test_", "rk_live_", "rk_test_",
    "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "dckr_pat_", "dop_v1_",
    "shpat_", "lsv2_", "pcsk_", "gsk_", "AIza",
)
_SHORT_PREFIXES = ("hf_", "npm_", "ntn_", "r8_", "sk_")
_ORDINARY_WORDS = frozenset({
    "none", "null", "nil", "undefined", "true", "false", "str", "string", "int", "bool", "bytes",
    "optional", "required", "await", "new", "a", "an", "the", "this", "that", "it", "i", "you",
    "your", "my", "we", "if", "is", "use", "do", "don", "never", "always", "not", "no", "please",
    "enter", "choose", "make", "must", "should", "can",
})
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

_SECRET_NAME = r"""
    (?i: pass(?:word|wd|phrase|code) | (?<![a-z])pwd
       | (?: api | secret | access | private | auth | account | subscription | encryption
           | signing ) [ _-]? key
       | (?: api | access | auth | refresh | session | bearer ) [ _-]? token
       | (?: (?:api|app|client)[ ]? | [_-] ) secret | secret (?=[\\"']|[ ]?=) | \btoken(?==) )
  | _PASS | _TOKEN
"""
_ASSIGNED = r"""[\\"'*\]]{0,8}+ [ \t]{0,16}+ (?: := | => | : | =(?!=) ) \*{0,2}+ [ \t]{0,16}+"""
# A quote is closed as it was opened, with as many backslashes as JSON has put before it. One that
# punctuation follows was itself a closing quote. A bare value ends where the next setting begins.
_VALUE = r"""
    (?> (?P<quote> \\{0,7}+ ["'`] )? )
    (?P<hit> (?(quote) (?![\s,;)]) (?: [^\n"'`\\]++ | (?!(?P=quote)) \\?[^\n] ){1,999}
                     | (?: [^\s"'`\\,;&]++ | [,;&](?=[^\s"'`\\,;&=:]{1,64}+(?![=:])) ){1,999} ) )
"""
_NAMED = rf"(?: {_SECRET_NAME} ) {_ASSIGNED} {_VALUE}"
# These names are everyday words too, so the value must look like a credential.
_VAGUELY_NAMED = rf"(?i: secret | token | credentials? | [_-](?:key|pass) ) {_ASSIGNED} {_VALUE}"
# A long random word that a few words join to such a name: "here is my API key 0f3a...".
_NEARBY = r"""
    (?i: \b (?:key|token|secret) ) (?:[ ](?:is|was))? [\s:=`"']{1,8}
    (?P<hit> (?=[A-Za-z_-]{0,40}\d) [\w-]{20,}+ )
"""
_MARKED_UP = r"""
    (?: (?i: <(?:password|api[_-]?key|token|secret)> | \bpass(?:word)?:[ ]?\r?\n | \bpass:[ ] )
      | \bcurl[ ][^\n]{0,200}? (?:-u|--user)[ ]["']?[\w.@-]{1,64}+: )
    (?P<hit> [^\s<"']{6,}+ )
"""
# After "my password is", a plain word is the rest of the sentence.
_TOLD = rf"""
    (?: (?: {_SECRET_NAME} ) (?:[ ]for(?:[ ][\w.@-]{{1,40}}+){{1,3}}?)? [ ](?:is|was):?[ ]
      | --(?:password|api-key|token)[ ] )
    (?= \\*+["'`] | (?=\S{{4}}) [A-Za-z.-]*+ (?:[\d@\#$%^&+=_]|!\w) ) {_VALUE}
"""

# A template, a variable or a call: code that only says where the secret is kept.
_REFERENCE = re.compile(
    r"""[a-z_]++ (?:\.[a-z_]++){1,8} [(\[]
      | (?: [$%]?\{ | [$%]\( | </?[a-z] | \$[a-z_]++$ | \$?[a-z_]++[(\[]
          | (?:self|this|os|process|env|config|settings|args|req|request)\. ) \D*+ $""",
    re.VERBOSE | re.IGNORECASE,
)
_RANDOM = re.compile(r"[A-Za-z]\d|[A-Za-z0-9]{20}")
_MEMBER = re.compile(r"\w+\.[a-z_]+")
_LONG_WORD = re.compile(r"[A-Za-z0-9]{12}")


def _value(hit: str) -> int:
    """Any value but a word of the sentence, a mask or a reference. Closing marks stay."""
    value = hit.rstrip(".)]}")
    ordinary = value.lower() in _ORDINARY_WORDS or not any(map(str.isalnum, value))
    return 0 if ordinary or _REFERENCE.match(value) else len(value)


def _random_value(hit: str) -> int:
    random = len(hit) >= 6 and " " not in hit and _RANDOM.search(hit)
    return _value(hit) if random and not _MEMBER.fullmatch(hit) else 0


def _not_slug(hit: str) -> int:
    return len(hit) if _LONG_WORD.search(hit) else 0


_secret = partial(Detector, "SECRET")
_NAMES = ("pass", "pwd", "key", "token", "secret")
_KEY_CUES = tuple(map(str.lower, (*_PREFIXES, *_SHORT_PREFIXES, "AKIA", "ASIA", "ya29.", "SG.")))
_SELF_EVIDENT = (
    _secret(pattern(_PEM), cues=("private key",)),
    _secret(pattern(_JWT), cues=("eyj",)),
    _secret(pattern(_BEARER), _random_value, cues=("bearer ",)),
    _secret(pattern(_AUTHORIZATION), _value, cues=("authorization",)),
    _secret(pattern(_URL_USER), cues=("://",)),
    _secret(pattern(_URL_QUERY), _value, cues=("=",)),
    _secret(pattern(_WEBHOOK), cues=("hooks",)),
)

CREDENTIALS = (
    _secret(pattern(_PREFIXED), cues=_KEY_CUES),
    *_SELF_EVIDENT,
    _secret(pattern(_NAMED), _value, cues=_NAMES),
    _secret(pattern(_VAGUELY_NAMED), _random_value, cues=(*_NAMES, "credential")),
    _secret(pattern(_TOLD), _value, cues=_NAMES),
    _secret(pattern(_NEARBY), _not_slug, cues=_NAMES),
    _secret(pattern(_MARKED_UP), _random_value, cues=(*_NAMES, "curl ")),
)
# Fine-tune ids and ARNs are full of name:value, and a model may be called sk-support-assistant-v2.
IN_MODEL_NAMES = (_secret(pattern(_PREFIXED), _not_slug, cues=_KEY_CUES), *_SELF_EVIDENT)
