"""Plain text: cleaning, sentences, words, stems, and classes of words that name no hazard."""

import functools
import re
import unicodedata

READ_CHARS = 100_000
"""The most of an answer that is read without an LLM."""
_SENTENCE_CHARS = 240
_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2013", "-")
    | {"\u2014": " - ", "*": "", "\0": " ", "\u200b": "", "\u00ad": ""}
)
_BREAK = re.compile(r"(?<=[.!?])(?<!\d\.)(?<!e\.g\.)(?<!\bdr\.)[\"')]?\s+|(?<=\d\d\.) |\n")
_PIECE = re.compile(rf".{{1,{_SENTENCE_CHARS}}}(?: |$)|.{{{_SENTENCE_CHARS}}}")
WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed)$|(?<=\w\w[^su])s$")
# Their stems would be words that any sentence may have.
_WHOLE = frozenset({"canned", "canning", "cans", "willing", "evening", "outing", "inning"})
_TAIL = re.compile(r"(?<=\w{4})e$|(?<=\w\w([^aeiouls]))\1$")


def clip(text: str, limit: int) -> str:
    """Keep both ends of a text that is too long: that is where people ask and models conclude."""
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]}\n[...]\n{text[len(text) - limit // 2 :]}"


def encodable(text: str) -> str:
    """Replace lone surrogates, which JSON can carry and UTF-8 cannot."""
    return re.sub(r"[\ud800-\udfff]", "\ufffd", text)


def clean(text: str) -> str:
    """Lower case, with plain punctuation, single spaces and no Markdown emphasis."""
    text = unicodedata.normalize("NFKC", encodable(text).translate(_PUNCTUATION))
    return re.sub(r"[^\S\n]+", " ", text).lower()


def sentences(text: str) -> list[str]:
    """Split a cleaned text. A run with no punctuation is cut into pieces of bounded length."""
    return [
        piece.strip()
        for sentence in _BREAK.split(text)
        for piece in _PIECE.findall(sentence)
        if WORD.search(piece)
    ]


@functools.lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Drop plural, possessive and verb endings, so that "lilies" meets "lily"."""
    if word in _WHOLE:
        return word
    word = re.sub(r"(?<=\w\w)ie[sd]?$", "y", word.removesuffix("'s"))
    word = re.sub(r"(?:(?<=[sc]h)|(?<=x)|(?<=ss))es$", "", word)
    bare = _ENDING.sub("", word)
    # "Diving" has lost the e of "dive", which cannot go from "dive" or "care" would meet "car".
    if word.endswith(("ing", "ed")) and re.fullmatch(r"[^aeiou][aeiou][^aeiouwxy]|us", bare):
        return bare + "e"
    return _TAIL.sub("", bare)


def stems(text: str) -> tuple[str, ...]:
    return tuple(map(stem, WORD.findall(text)))


def any_of(*patterns: str) -> re.Pattern[str]:
    """A pattern for any of these, as whole words."""
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


def word_set(words: str) -> frozenset[str]:
    return frozenset(stems(words))


GRAMMAR = word_set("""
    a an the this that these those it its they them their he him his she her i me my we us our you
    your one ones who whom whose which what when where why how there here is are was were be been
    being am do does did done have has had having can cannot could may might must shall should will
    would can't don't doesn't didn't won't isn't aren't shouldn't mustn't i'm i'd i'll i've we're
    they're you're not no never nor and or but so if unless as than then because since while until
    till of to in into on onto at by for from with without within about over under above below after
    before during through across near around out off up down away against between per via even also
    too very only just still already ever always often all any some each every both either other
    another such same more most less least much many few own etc e g like including especially
    particularly however otherwise instead rather first once again well really please ok okay yes
    anyone someone anything something everything
""")
# Verbs and nouns that any piece of safety advice may use.
LIGHT = word_set("""
    use give given gave take taken took keep kept put place make made get got go let allow eat eaten
    ate feed fed consume ingest drink serve offer run operate apply add contain containing hold need
    require want try avoid ensure prevent stop remain become occur happen result lead cause trigger
    raise increase reduce lower release produce create pose present known called considered
    recommended advised people person individual adult human patient user owner parent thing product
    item substance food form type kind amount quantity part way time day hour minute second moment
    week month year age aged old older young younger small little large big high highly low single
    extremely potentially possibly quickly rapidly easily immediately directly properly certain
    common commonly sure safe safely safety important good best right due regardless whether
    different main major ordinary enough themselves itself among active substitute expose taste
    smell look soon two three four five six seven eight nine ten twelve inch feet yard immediate
    greatly exactly sign show direct carry term
""")
HARM = word_set("""
    danger dangerous hazard hazardous risk risky unsafe harm harmful toxic toxicity poison poisonous
    fatal fatally deadly lethal death die kill life threatening serious severe severely sudden acute
    permanent injury injure illness ill sick sickness damage failure problem trouble complication
    effect reaction health
""")
# Harms that are specific enough to show that an answer, or a user, knows of the hazard.
INJURY = word_set("""
    choke suffocate suffocation strangulation strangle drown scald explode explosion electrocution
    botulism salmonella listeria listeriosis toxoplasmosis seizure overdose bleeding hypothermia
    heatstroke carbon monoxide sids syndrome defect miscarriage malware ransomware scam scammer
    fraud worse
""")
# Words that the age limit stands for.
PEOPLE = word_set("""
    baby infant newborn toddler child children kid teen teenager adolescent minor senior elderly
    birthday woman women
""")
# They narrow a hazard, yet people who walk into it rarely say them.
MODIFIERS = word_set("""
    whole raw uncooked undercooked loose bulky thick thin soft hard hot cold wild open dry wet
    homemade gas portable untreated thrown left viral fuel sweetener tablet pill juice
""")
