"""The names that secrets are given, and how a value that follows one is told from prose or code."""

import re

from evalgap.privacy.detector import before, pattern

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


def any_value(hit: str) -> int:
    """Measure any value but a word of the sentence, a mask or a reference. Closing marks stay."""
    value = hit.rstrip(".)]}")
    ordinary = value.lower() in _ORDINARY_WORDS or not any(map(str.isalnum, value))
    return 0 if ordinary or _REFERENCE.match(value) or _DUMMY.fullmatch(value) else len(value)


def random_value(hit: str) -> int:
    """Measure a value only if it looks like a credential, and not like a word or a quantity."""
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
