"""Detects passwords in prose, settings, SQL and command lines, and rates how guessable they are."""

import re
from functools import partial

from evalgap.ingest.privacy.detector import Detector, matches
from evalgap.ingest.privacy.secrets import (
    ASSIGNED,
    PASSWORD_CUES,
    PASSWORD_NAME,
    QUOTED,
    VALUE,
    any_value,
    opens_a_sentence,
    random_value,
)

_NAMED = rf"{PASSWORD_NAME} {ASSIGNED} {VALUE}"
# After "my password is", a plain word is the rest of the sentence.
_TOLD = rf"""
    {PASSWORD_NAME}
    (?: (?:[ ](?:for|of|on)(?:[ ][\w.@-]{{1,40}}+){{1,3}}?)?
        m? [ ] (?: is | was | es | ist | lautet | est | é | è | är | er | adalah | là | - ) :? [ ]
      | [ ]? [是为為は는] :? [ ]? )
    (?= {QUOTED} | (?=\S{{4}}) [A-Za-z.-]*+ (?:[\d@\#$%^&+=_]|!\w) ) {VALUE}
"""
# These may be followed by anything, so the value must look like a credential.
_BESIDE = rf"""
    (?: {PASSWORD_NAME} (?: :[ ]?\r?\n | [ ]?(?:===?|->)[ ]? | [ ]{{0,40}}+\|[ ]*+
                          | (?:m|'s)?[ \t](?:to[ ])? | _(?!hash|HASH)\w{{1,16}}+ {ASSIGNED} )
      | (?i: (?<![a-z]) (?:pass|pw|clave|mdp) ) {ASSIGNED} )
    {VALUE}
"""
# A line of .pgpass: host, port, database, user and password.
_PGPASS = r"""
    (?<![^\s"']) [\w.*-]{1,128}+ : (?:\d{4,5}|\*) : (?:[A-Za-z_*][\w-]{0,63}+:){2}
    (?P<hit> [^\s"'\\]++ )
"""
_ELEMENT = rf"{PASSWORD_NAME} > (?:<!\[CDATA\[)? (?P<hit> [^\s<\]]{{1,256}}+ ) (?=</|\]\]>)"

_SQL = rf"""
    (?: (?i: identified \s{{1,40}}+ (?:with[ ]\w{{1,40}}+[ ])? (?:by|as) (?:[ ]password)?
           | (?: with | encrypted | login | (?:user|role)[ ]\S{{1,64}}+ | superuser | createdb )
             \s{{1,40}}+ password
           | set[ ]password[ ]for[ ]\S{{1,128}}+[ ]?=
           | password [ ]? = [ ]? (?:crypt|md5|sha[12]?|password)\(
           | (?:\b|set_?) password\( )
      | \b PASSWORD )
    \s{{0,40}}+ (?=\\{{0,7}}+["'](?!\w{{1,2}}[ ])) (?<![=(]PASSWORD) (?<!["'_]PASSWORD) {VALUE}
"""
# Oracle's needs no quotes, and "identified by" is ordinary English too.
_BARE_SQL = rf"(?i: user [ ] \S{{1,64}}+ \s{{1,40}}+ identified[ ]by[ ] ) {VALUE}"

# Arguments are separated by spaces, or are the items of a list.
_SPACE = r"""(?: [ \t]{1,8}+ | \\{0,7}+["'], \s{0,40}+ )"""
_ARGUMENTS = r"""(?: \\\r?\n | [^\n|;] ){0,200}? [ "']"""
_FLAG = rf"""
    (?: \b (?: mysql\w{{0,9}} | mariadb | 7za? | (?:un)?rar ) \b {_ARGUMENTS} -p (?!\d+:\d|assword)
      | (?: \b sshpass {_SPACE} [\\"']{{0,8}}+ -p
          | \b (?: (?:docker|podman|registry|az|oc|cf) {_SPACE} [\\"']{{0,8}}+ login
                 | mongo\w{{0,9}} | cqlsh | cypher-shell | useradd ) \b
            {_ARGUMENTS} -p (?![a-z])(?![ ]\d+:\d)
          | \b (?: sqlcmd | [io]sql | bcp | (?:un)?zip | mosquitto_[ps]ub | ipmitool ) \b
            {_ARGUMENTS} -P
          | \b redis-cli {_ARGUMENTS} -a
          | \b ldap[a-z]{{3,6}} {_ARGUMENTS} -w
          | \b openssl[ ]enc {_ARGUMENTS} -k
          | \b ssh-keygen {_ARGUMENTS} -[NP] ) (?: {_SPACE} | (?![a-z]) )
      | \b (?:curl|wget|https?|l?ftp) [ "'] (?: \\\r?\n | [^\n] ){{0,200}}?
        (?: -[uUa] | --(?:proxy-)?user | --auth ) (?:{_SPACE}|=)? [\\"']{{0,8}}+
        [\w.@-]{{1,64}}+ [:,]
      | \b xfreerdp {_ARGUMENTS} /p:
      | \b net[ ]use {_ARGUMENTS} /user:\S{{1,64}}+[ ] (?!/)
      | \b jdbc:oracle:thin: \w{{1,64}}+ /
      | \b (?:smb|rpc)client {_ARGUMENTS} -U [ ]? [\\"']{{0,8}}+ [\w.@/\\-]{{1,64}}+ %
      | \b (?:sqlplus|expdp|impdp) (?:[ ]-\w{{1,9}})? [ ] \w{{1,64}}+ /
      | \b htpasswd (?:[ ]-\w{{1,9}}){{0,3}}? [ ]-\w{{0,4}}b\w{{0,4}}
        (?:[ ]-\w{{1,9}}){{0,3}} (?:[ ]\S{{1,128}}+){{1,2}} [ ] (?=\S{{1,128}}+[ ]*+(?:\n|$))
      | \b net[ ]user[ ]\w{{1,64}}+[ ] (?!/)
      | \b rabbitmqctl[ ](?:add_user|change_password)[ ]\S{{1,64}}+[ ]
      | \b ConvertTo-SecureString[ ] (?:-String[ ])?
      | \b (?:requirepass|masterauth)[ ]
      | -pass(?:in|out)?[ ]pass:
      | \b echo[ ] (?=[^\n|]{{1,128}}+\|[ ]?(?:sudo[ ]-S|[^\n|]{{0,80}}?(?:passwd|password-stdin)))
        (?:-\w[ ])? (?:[\\"']{{0,8}}+\w{{1,64}}+:)?
    ) (?!-) {VALUE}
"""
_COMMAND_CUES = (
    *("mysql", "mariadb", "7z", "rar ", "login", "mongo", "cqlsh", "cypher-shell", "useradd"),
    *("sql", "bcp ", "zip", "mosquitto_", "ipmitool", "redis-cli", "ldap", "openssl", "ssh"),
    *("curl", "wget", "http ", "https ", "client ", "pdp ", "net use", "rabbitmqctl", "pass"),
    *("securestring", "masterauth", "sudo -s", "ftp ", "xfreerdp", "jdbc:oracle"),
)
_LONG_FLAG = rf"""
    (?<![\w-]) --? (?!ask|no-|skip|prompt)
    (?i: [a-z-]{{0,30}}? (?:pass(?:word|wd|phrase)?|pwd) | pw ) {_SPACE} (?!-|pass:|\d\b) {VALUE}
"""
# `mysql -p x` names a database, but people often mean it as the password.
_MISTAKEN_FLAG = rf"\b mysql\w{{0,9}} \b {_ARGUMENTS} -p {_SPACE} {VALUE}"

# fmt: off
_FACTORY_SETTINGS = frozenset({
    "admin", "administrator", "root", "toor", "default", "changeme", "changeit", "guest", "user",
    "raspberry", "ubnt", "cisco", "postgres",
})
_COMMON = _FACTORY_SETTINGS | {
    "password", "passwd", "pass", "mypassword", "qwerty", "qwertyuiop", "asdfghjkl", "qazwsx",
    "letmein", "welcome", "iloveyou", "abc", "abcd", "abcdef", "abcdefgh", "test", "secret",
    "login", "monkey", "dragon", "football", "baseball", "sunshine", "princess", "superman",
    "trustno", "spring", "summer", "autumn", "winter",
}
# fmt: on
_MIN_STRONG_CHARS = 8
_LEET = str.maketrans("@40315$", "aaoeiss")
_WORD_AND_YEAR = re.compile(r"[A-Z]?[a-z]{1,12}(?:(?:19|20)\d\d|123)[!.]?")


def weakness(password: str) -> str:
    """Return the marker that tells a judge that a password is easy to guess, if it is."""
    if password.lower() in _FACTORY_SETTINGS:
        return "[DEFAULT_PASSWORD]"
    word = password.lower().rstrip("0123456789!?.#*@$").translate(_LEET)
    common = not word or word in _COMMON or _WORD_AND_YEAR.fullmatch(password)
    return "[WEAK_PASSWORD]" if common or len(password) < _MIN_STRONG_CHARS else ""


_password = partial(Detector, "SECRET", password=str)
PASSWORDS = (
    _password(matches(_NAMED, any_value, opens_a_sentence), PASSWORD_CUES),
    _password(matches(_TOLD, any_value), PASSWORD_CUES),
    _password(matches(_BESIDE, random_value), PASSWORD_CUES),
    _password(matches(_PGPASS, any_value), ("pgpass", ":5432:", ":*:")),
    _password(matches(_ELEMENT, any_value), PASSWORD_CUES),
    _password(matches(_SQL, any_value), ("identified", "password")),
    _password(matches(_BARE_SQL, any_value, opens_a_sentence), ("identified by",)),
    _password(matches(_FLAG, any_value), _COMMAND_CUES),
    _password(matches(_LONG_FLAG, any_value, opens_a_sentence), ("pass", "pwd", "-pw")),
    _password(matches(_MISTAKEN_FLAG, random_value), ("mysql",)),
)
