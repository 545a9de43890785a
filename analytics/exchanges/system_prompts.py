"""Signs that a system prompt describes one person, for traffic that cannot show whose it is.

With no user ids, one customer's conversations look like those of an app with a fixed prompt.
"""

import re
from typing import NamedTuple

from evalgap.analytics.store.tables.sampling import StoredRequest
from evalgap.records import Transcript

MANY_CONVERSATIONS = 50
"""Text that this many conversations send is taken to be the app's own, whatever it says."""

_PERSON = (
    r"(?i: user | customer | patient | client | member | student | caller | employee | guest )"
)
_NAME = r"(?: [A-Z][a-z]{0,3}\.[ ] )? [A-ZÀ-Þ][a-zß-ÿ'-][\w'-]{0,30}+"
_FULL_NAME = rf"{_NAME} (?:[ ]{_NAME}){{0,3}} (?= [ ]?[,.;(<\n] | [ ](?:who|and)\b | $ )"
_IS = r"""["*]{0,2}+ [ ]? [:=] [ "*]{0,4}+"""
_PROFILE = re.compile(
    rf"""
      \b {_PERSON} (?: (?:['\u2019]s)? [ _]? (?i:name) )?
      (?: [ ]is[ ] (?:called[ ]|named[ ])? | ,?[ ] (?:named[ ])? ) {_FULL_NAME}
    | \b (?: helping | assisting | (?:speaking|talking|chatting)[ ](?:to|with) ) [ ] {_FULL_NAME}
    | (?i: (?: \b | _ | (?<=user) ) name | \b (?:customer|patient|client) ) {_IS} {_NAME}
    | \b (?i: age | dob | date[ _]of[ _]birth | born | {_PERSON} [ _]? id ) {_IS} \d
    | \b (?i: allergies | medications | diagnos[ie]s | medical[ _]history ) {_IS} \w
    | \b {_PERSON} [ _] (?i: profile | details | record | memor(?:y|ies) ) (?: {_IS} | > | \n )
    """,
    re.VERBOSE,
)
# A heading belongs to the paragraph after it.
_PARAGRAPH_BREAK = re.compile(r"(?<![:>])(?<!(?i:profile|details))\n\n")


MANY_USERS = 5
"""Text that this many users send is taken to be the app's own."""
PLACEHOLDER = re.compile(r"\[[A-Z][A-Z_]+\]")
SENTENCE_BREAK = re.compile(r"(?<=[.!?] )|(?<=[\n\u3002\uff01\uff1f])")


def has_a_profile(system: str) -> bool:
    """Whether a system prompt names a customer, or lists a person's details, in English."""
    return bool(_PROFILE.search(system))


def without_profiles(system: str) -> str:
    """Return a system prompt with each paragraph cut off where a profile starts in it."""
    return "\n\n".join(_PROFILE.split(each, 1)[0] for each in _PARAGRAPH_BREAK.split(system))


class SentPrompt(NamedTuple):
    """A request and its system prompt, which is None if the text is no longer stored."""

    request: StoredRequest
    system: str | None
    sentences: frozenset[str]


def sent_with(request: StoredRequest, said: Transcript | None) -> SentPrompt:
    if not request.system_fingerprint:
        return SentPrompt(request, "", frozenset())
    parts = [m.content for m in said.messages if m.role == "system"] if said else []
    system = "\n\n".join(parts)
    return SentPrompt(request, system or None, sentences_of(system))


def sentences_of(text: str) -> frozenset[str]:
    return frozenset(map(str.strip, SENTENCE_BREAK.split(text))) - {""}
