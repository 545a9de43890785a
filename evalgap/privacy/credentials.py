"""Keys, tokens and passwords: known by their own shape, or by the name that they are given."""

import re

from evalgap.privacy.detector import Detector, pattern

_PREFIXED = r"""
    (?<![A-Za-z0-9])
    (?P<hit>
        (?: sk | pk-lf | xai | pplx | csk | nvapi | tvly | gl(?:pat|rt|dt) | pypi | xox[abeoprs]
          | xapp | GOCSPX ) - [\w-]{16,}+
      | (?: [sr]k_(?:live|test) | whsec | gh[pousr] | github_pat | shp(?:at|ss|ca) | do[opr]_v1
          | lsv2 | pcsk | dckr_pat ) _ [\w-]{16,}+
      | (?: hf | gsk | r8 | npm | sk | ntn ) _ [A-Za-z0-9]{20,}+
      | (?: AKIA | ASIA | ABIA | ACCA ) [A-Z0-9]{16} \b
      | AIza [\w-]{30,}+
      | ya29 \. [\w-]{20} (?:\.?[\w-]++)*+
      | SG \. [\w-]{16,64}+ \. [\w-]{16,}+
      | dapi [0-9a-f]{32}
    )
"""
_PREFIX_CUES = (
    *("sk-", "pk-lf", "xai-", "pplx-", "nvapi-", "tvly-", "glpat", "glrt", "gldt", "pypi-", "xox"),
    *("xapp-", "gocspx", "_", "akia", "asia", "abia", "acca", "aiza", "ya00.", "sg.", "dapi"),
)
_JWT = r"(?<![\w-]) (?P<hit> eyJ[\w-]{8,}+ \. [\w-]{2,}+ (?:\.[\w-]++){0,3} )"
# A key that was cut off has no last line. Then it ends with the last thing that reads as base64.
_PEM = r"""
    (?P<hit> -----BEGIN[ A-Z0-9]{0,30}PRIVATE[ ]KEY(?:[ ]BLOCK)?-----
      (?: (?:[^-]++|-(?!----))*+ -----END[ A-Z0-9]{1,50}-----
        | (?: [\s\\]*+ (?: [A-Za-z0-9+/=]{16,}+ | (?:Proc-Type|DEK-Info):[ ]?[\w,-]++
                         | [A-Za-z0-9+/=]++(?=\Z) ) )*+ ) )
"""
_BEARER = r"\b (?i:bearer) [ ]{1,4} (?P<hit> [\w~+/-]++ (?:\.[\w~+/-]++)*+ =*+ )"
_AUTHORIZATION = r"""
    (?i: authorization [\\"']{0,8} [ ]? [:=,] [ ]{0,4} [\\"']{0,8} (?:basic|bearer|token|bot) )
    [ ]{1,4} (?P<hit> [\w~+/-]{6,}+ (?:[.:][\w~+/-]++)*+ =*+ )
"""
_URL_USER = r""":/{2,4} (?P<hit> [^\s/:@"'<>]*+ : [^\s/"<>]{1,256} | [\w-]{20,}+ ) @ (?=[\w\[])"""
_URL_QUERY = r"""
    (?: [?&] | &amp; )
    (?i: (?:[a-z]{1,20}[_-]){0,3}
         (?: (?:api|app|access)?key | (?:access|auth)?token | secret | password | pwd | auth
           | sig(?:nature)? | credential | appid ) )
    = (?P<hit> [^\s&\#"'<>\\)\]\[{}$`]++ )
"""
_WEBHOOK = r"""
    (?: hooks\.slack\.com/++services | discord(?:app)?\.com/++api/++webhooks ) /++
    (?P<hit> [\w/-]{16,}+ )
"""

_PASSWORD = r"pass(?:word|wd|phrase|code) | (?<![a-z])pwd | _pass"
_KEY = r"""
    (?: api | secret | access | private | auth | account | subscription | encryption | signing )
    [ _-]? key
  | (?: api | access | auth | refresh | session | bearer ) [ _-]? token
  | (?: api | app | client | consumer | jwt | webhook ) [ _-]? secret
"""
_ASSIGNED = r"""[\\"'*\]]{0,8}+ [ \t]{0,16}+ (?: := | => | : | =(?!=) ) \*{0,2}+ [ \t]{0,16}+"""
# A quote is closed as it was opened, with as many backslashes as JSON has put before it.
_VALUE = r"""
    (?P<quote> \\{0,7}+ ["'`] )?+
    (?P<hit> (?(quote) (?: (?!(?P=quote)) (?: \\\\ | \\? [^\n] ) ){1,512}+ (?=(?P=quote)|\Z)
                     | (?: [^\s"'`\\,;&] | [,;&](?=[^\s"'`\\,;&=]{1,64}+(?!=)) )++ ) )
"""
_NAMED_SECRET = rf"(?i: {_PASSWORD} | {_KEY} ) {_ASSIGNED} {_VALUE}"
_MAYBE_SECRET = rf"(?i: secret | token | credentials? | [_-]key ) {_ASSIGNED} {_VALUE}"
_TOLD_SECRET = rf"""
    (?i: (?: {_PASSWORD} | {_KEY} ) (?:[ ]for(?:[ ][\w.@-]{{1,40}}+){{1,3}}?)? [ ](?:is|was):?[ ]
       | --(?:password|api-key|token)[ ] )
    {_VALUE}
"""

_CODE = re.compile(
    r"""[$%]?[({<\[] | \$[A-Z_]+\b | [A-Za-z_][A-Za-z_.]*[(\[] | [A-Za-z_]+(?:\.[A-Za-z_]+)+$
      | (?i:[a-z_]*(?:password|_key|apikey|token|secret))$""",
    re.VERBOSE,
)
_ORDINARY = frozenset(
    [
        "none",
        "null",
        "nil",
        "undefined",
        "true",
        "false",
        "str",
        "string",
        "int",
        "bool",
        "bytes",
        "text",
        "varchar",
        "optional",
        "required",
        "await",
        "new",
        "a",
        "an",
        "the",
        "this",
        "that",
        "it",
        "i",
        "you",
        "your",
        "my",
        "we",
        "if",
        "is",
        "use",
        "do",
        "don't",
        "never",
        "always",
        "not",
        "no",
        "please",
        "enter",
        "choose",
        "make",
        "must",
        "should",
        "can",
    ]
)
_CLOSING = ".:!?)]}>*"


def _random(hit: str) -> int:
    """Accept what does not read as words: letters with digits, or many changes of case."""
    mixed = re.search(r"\d", hit) or len(re.findall("[a-z][A-Z]", hit)) > 3
    return len(hit) if mixed and len(hit) >= 8 else 0


def _prefixed(hit: str) -> int:
    # Slugs such as sk-learn-pipeline-tutorial are short lower-case words throughout.
    return (
        0
        if all(
            len(word) < 16 and word.isalpha() and word.islower() for word in re.split("[-_]", hit)
        )
        else len(hit)
    )


def _named(hit: str) -> int:
    """Accept any value but a word of a sentence, or code that only refers to the secret."""
    value = hit.rstrip(".)]}")
    if value.lower() in _ORDINARY or _CODE.match(value) or not value.strip(_CLOSING + " =|-"):
        return 0
    return len(value)


def _maybe(hit: str) -> int:
    value = hit.rstrip(_CLOSING)
    return (
        0 if " " in value or not re.search("[A-Za-z]", value) else _named(value) and _random(value)
    )


def _told(hit: str) -> int:
    """After "my password is", only a value with a digit or a symbol is not part of the sentence."""
    unusual = re.search(r"[\d@#$%^&+=_]|!.", hit.rstrip(_CLOSING))
    return _named(hit) if unusual and len(hit) >= 4 else 0


_NAME_CUES = ("pass", "pwd", "key", "token", "secret")

SELF_EVIDENT = (
    Detector("SECRET", pattern(_PEM), ("private key",)),
    Detector("SECRET", pattern(_PREFIXED), _PREFIX_CUES, _prefixed),
    Detector("SECRET", pattern(_JWT), ("eyj",)),
    Detector("SECRET", pattern(_BEARER), ("bearer ",), _random),
    Detector("SECRET", pattern(_AUTHORIZATION), ("authorization",), _named),
    Detector("SECRET", pattern(_URL_USER), ("://",)),
    Detector("SECRET", pattern(_URL_QUERY), ("=",), _named),
    Detector("SECRET", pattern(_WEBHOOK), ("hooks",)),
)
"""These cannot be mistaken for a part of a model's name."""

CREDENTIALS = (
    *SELF_EVIDENT,
    Detector("SECRET", pattern(_NAMED_SECRET), _NAME_CUES, _named),
    Detector("SECRET", pattern(_MAYBE_SECRET), (*_NAME_CUES, "credential"), _maybe),
    Detector("SECRET", pattern(_TOLD_SECRET), _NAME_CUES, _told),
)
