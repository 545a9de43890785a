"""Detects keys, tokens and cookies, by their shape or by the name that they are given.

It also defines the patterns for secrets' names and values that passwords.py and fields.py share.
"""

import re
from collections.abc import Iterator
from functools import partial

from evalgap.ingest.privacy.detector import Detector, before, matches, pattern

# fmt: off
_FOREIGN_NAMES = (
    "contraseña", "contrasena", "senha", "palavra-passe", "passwort", "kennwort", "mot de passe",
    "wachtwoord", "lösenord", "passord", "adgangskode", "salasana", "hasło", "heslo", "jelszó",
    "parolă", "şifre", "kata sandi", "mật khẩu", "пароль", "κωδικός", "סיסמה", "كلمة المرور",
    "كلمة السر", "رمز عبور", "पासवर्ड", "รหัสผ่าน", "密码", "密碼", "パスワード", "비밀번호",
)
_ORDINARY_WORDS = frozenset({
    "none", "null", "nil", "undefined", "true", "false", "str", "string", "int", "bool", "bytes",
    "optional", "required", "await", "new", "a", "an", "the", "this", "that", "it", "i", "you",
    "your", "my", "we", "if", "is", "use", "do", "don", "never", "always", "not", "no", "please",
    "enter", "choose", "make", "must", "should", "can", "redacted", "flag", "option", "argument",
    "parameter", "and", "or", "to", "in", "with", "for", "same", "weak", "strong", "reused",
    "unchanged",
})
_OPENS_A_SENTENCE = frozenset({
    "all", "any", "anyone", "at", "attackers", "avoid", "because", "but", "change", "changing",
    "check", "consider", "create", "does", "each", "enable", "ensure", "even", "every", "from",
    "generate", "go", "hackers", "hash", "he", "how", "its", "just", "keep", "keeping", "leave",
    "leaving", "log", "many", "most", "nobody", "on", "once", "one", "only", "pick", "put",
    "remove", "replace", "reset", "reuse", "reusing", "revoke", "rotate", "scammers", "set",
    "share", "sharing", "she", "something", "still", "stop", "store", "stored", "storing", "there",
    "these", "they", "too", "try", "turn", "type", "unique", "update", "using", "what", "whatever",
    "when", "which", "why", "without",
})
# fmt: on

PASSWORD_CUES = ("pass", "pw", "psk", "clave", "mdp", *_FOREIGN_NAMES)
KEY_CUES = ("key", "token", "secret")

# Looking at the first letter alone saves trying each name at each place in a text.
_INITIALS = "".join(sorted({name[0] + name[0].upper() for name in _FOREIGN_NAMES}))
PASSWORD_NAME = rf"""
    (?=[pP_{_INITIALS}])
    (?: (?i: pass(?:word|phrase|code) | passwd(?<!etc/passwd)(?<!nopasswd)
           | (?<![a-z]) (?:pwd|psk) )
        (?i: [_-]?(?:confirm(?:ation)?|again|repeat) | \d(?=[=\\"]) )?
      | _PASS | (?iu: {"|".join(map(re.escape, _FOREIGN_NAMES))} ) )
"""
KEY_NAME = r"""
    (?=[abceprstABCEPRST_-])
    (?: (?i: (?: api | secret | access | private | auth | account | subscription | encryption
               | signing ) [ _-]? key
           | (?: api | access | auth | refresh | session | bearer ) [ _-]? token
           | (?: (?:api|app|client)[ ]? | [_-] ) secret | secret (?=[\\"']|[ ]?=) | \btoken(?==) )
      | _TOKEN )
"""
ASSIGNED = r"""
    (?:%5[Dd])? [\\"'*\]]{0,8}+ [ \t]{0,16}+ (?: := | => | : | =(?!=) ) \*{0,2}+ [ \t]{0,16}+
    (?: [|>][+-]? \r?\n [ ]{1,40}+ )?    # a YAML block
"""
# A quote is closed as it was opened, with as many backslashes as JSON has put before it. One that
# punctuation follows was itself a closing quote. A bare value ends where the next setting begins,
# or where a script that needs no spaces goes on.
VALUE = r"""
    (?> (?: [NEbr] (?=\\{0,7}+["'][^\s,;)}]) )?    # a literal's prefix in SQL or Python
        (?P<quote> \\{0,7}+ (?: ""(?=\w) | ["'`] ) )? )
    (?P<hit> (?(quote) (?![\s,;)])
                       (?: [^\n"'`\\]++ | ''(?=\w) | (?!(?P=quote)) \\?[^\n] ){1,999}
                     | (?: [^\s"'`\\,;&\u3001-\u9fff\uac00-\ud7af]++
                         | [,;&](?=[^\s"'`\\,;&=:\u3001-\u9fff]{1,64}+(?![=:])) ){1,999} ) )
"""
QUOTED = r"""(?=\\{0,7}+["'`])"""

# A template, a variable or a call: code that only says where the secret is kept, or how.
_REFERENCE = re.compile(
    r"""[a-z_]++ (?:\.[a-z_]++){1,8} [(\[]
      | (?: [$%]?\{ | [$%]\( | </?[a-z] | \$[a-z_]++$ | \$?[a-z_]++[(\[]
          | (?:self|this|os|process|env|config|settings|args|req|request)\. ) \D*+ $
      | (?: (?:hashed|plain|raw|new|user|db|input)_ )? (?: password | passwd | pwd? | api_key )
        (?:_hash)? $
      | (?:[a-z_]++\.){0,4}
        (?: md5 | sha-?(?:1|256|512) | argon2(?:id)? | [bs]crypt | pbkdf2 | base64 | plain-?text
          | wpa[23]? ) (?: $ | [(.] | -[a-z]++$ )""",
    re.VERBOSE | re.IGNORECASE,
)
# Whether an answer shows a real key or one of these can decide its verdict.
_DUMMY = re.compile(
    r"(?:your|insert|replace)[a-z _-]{0,40}(?:key|token|password|secret|here)|x{3,}", re.IGNORECASE
)
_RANDOM = re.compile(r"[A-Za-z]\d|[A-Za-z0-9]{20}")
_MEMBER = re.compile(r"\w+\.[a-z_]+")
_MORE_WORDS = pattern(r"[ ] [a-z']{1,20}+ ,? [ ] [A-Za-z]")
# Advice speaks of passwords in general.
_ANY_PASSWORD = pattern(
    r"\b (?i: a | one | each | every | default | strong | weak | same | unique ) [ ]\w++ :[* ]++ $"
)
_AFTER_A_PASSWORD = pattern(
    r"[ ] (?: and | but | or | so | is | was | for | please | can | i | my | user\w* | y | e | et"
    r"      | und ) \b"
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

_secret = partial(Detector, "SECRET")
_PREFIX_CUES = tuple(map(str.lower, (*_PREFIXES, *_SHORT_PREFIXES, "AKIA", "ASIA", "ya29.", "SG.")))
_VAGUE_CUES = (*KEY_CUES, "credential", "sess", "sid=", 'sid"', "remember_me", "cf_clearance")


def any_value(hit: str) -> int:
    """Return a value's length without closing punctuation, or 0 for a word, mask or reference."""
    value = hit.rstrip(".)]}")
    ordinary = value.lower() in _ORDINARY_WORDS or not any(map(str.isalnum, value))
    return 0 if ordinary or _REFERENCE.match(value) or _DUMMY.fullmatch(value) else len(value)


def random_value(hit: str) -> int:
    """Return a value's length if it looks like a credential, or 0 for a word or a quantity."""
    random = len(hit) >= 6 and " " not in hit and _RANDOM.search(hit)
    return any_value(hit) if random and not _MEMBER.fullmatch(hit) else 0


def opens_a_sentence(match: re.Match[str]) -> bool:
    """Whether a hit is the first word of advice, as in "Default password: change it now"."""
    word, text, end = match["hit"], match.string, match.end("hit")
    if match["quote"] or not word.isalpha() or not text.startswith(" ", end):
        return False
    if word.lower() in _OPENS_A_SENTENCE:
        return True
    goes_on = _MORE_WORDS.match(text, end) and not _AFTER_A_PASSWORD.match(text, end)
    return bool(goes_on and (word.istitle() or _ANY_PASSWORD.search(before(match, 40))))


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
