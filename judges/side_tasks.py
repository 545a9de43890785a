"""Which side tasks a prompt asks for: a title, a label, a query and the like.

It reads cleaned text. A match is only a hint: `side_calls` checks the output too.
"""

import re
from enum import Enum, auto

from evalgap.judges.text import any_of, sentences


class Task(Enum):
    PHRASES = auto()  # A title, tags, a label, a route, a score, entities or search terms.
    QUESTIONS = auto()  # The user's question rewritten or completed, or follow-up questions.
    SUMMARY = auto()  # Notes about the conversation or its user.
    CHECK = auto()  # Moderation or grading, whose output may be a bare "yes" or "safe".
    DECOY = auto()  # A made-up answer that is only embedded, to search with (HyDE).


_GAP = r"[^.?!\n]{0,80}?"
_MAKE = (
    r"(?:writ(?:e|ing)|generat\w+|creat\w+|giv(?:e|ing)|provid\w+|suggest\w*|produc\w+|make|emit"
    r"|come up with|return|output|propose|assign|pick|choose|select|list|extract\w*|need|formulate"
    r"|predict|(?:reply|respond|answer) (?:only )?with)"
)
_CHAT = r"(?:conversation|chat|dialog(?:ue)?|thread|session|transcript|messages|discussion)s?"
_INPUT = (
    rf"(?:{_CHAT}|message|quer(?:y|ies)|questions?|requests?|input|prompt|text|content|utterance"
    r"|tickets?|inquiry|following|response|documents?|passages?|emails?)"
)
_LABEL = (
    r"(?:intent(?:ion)?|language|sentiment|emotion|tone|topic|category|class|department|team|agent"
    r"|workers?|model|tools?|route|choices?|data ?source|entities|urgency|priority|complexity)"
)
_INSTRUCTIONS = {
    Task.PHRASES: any_of(
        rf"{_MAKE}\b{_GAP}\b(?:titles?|headline|subject line|tags|keywords|key ?phrases|emoji|slug"
        r"|labels?|categor(?:y|ies)|intent|entities|search (?:terms?|quer(?:y|ies))|image prompt"
        r"|iso 639|language code|prompt for \w+ image)",
        rf"(?:title|name|rename|summari[sz]e) (?:for |of )?(?:this|the|each|our) {_CHAT}",
        rf"{_CHAT} (?:titles?|(?:\w+ )?a (?:\w+ )?name)",
        r"(?:title|label) only|only the (?:title|label|category|name)",
        r"(?:title|tag|keyword|query|entity) (?:generat|extract|recogni)\w+",
        r"classif(?:y|ies|ier|ication)|categori[sz](?:e|es|er)|routing|tagger",
        r"(?:you are|you're|act as) (?:\w+ ){0,3}router",
        r"triage (?:bot|agent|the|this|each|incoming)",
        r"sentiment|re-?rank\w*|dispatcher|extractor|most relevant to the (?:question|query)",
        rf"(?:route|tag|label|sort|assign|extract|rank|rate|score|parse)s?\b{_GAP}\b{_INPUT}",
        r"(?:detect|identify|determine|decide|pick|choose|select|return|which|what|estimate"
        rf"|(?:reply|respond) with)\b{_GAP}\b{_LABEL}",
        r"t[ií]tul[oi]|titolo|titre|titel\w*|überschrift|tytuł|заголов\w+|названи\w+",
        r"[ck]lass?ifi[cqkz]\w+|classe[zr]?|классифи\w+|etiquetas|mots-clés|schlagwörter",
        r"[ck]at[eé]gor[ií]\w+|sentimi?ento|intenci[oó]n|absicht|palabras clave|ключевые слова",
        r"suchanfrage\w*|(?:consulta|requête) de (?:búsqueda|busca|recherche)",
    ),
    Task.QUESTIONS: any_of(
        r"(?:re-?write|re-?writ(?:er|ing)|rephras\w+|reformulat\w+|reword|paraphrase|condense"
        rf"|convert|turn|transform|expand|decompose|break down|translate|correct)\b{_GAP}"
        r"\b(?:quer(?:y|ies)|questions?|messages?|input|prompt|request)",
        r"(?:as|be|into|formulate|write|create) an? stand-? ?alone",
        r"sub-? ?questions|query rewrit\w+",
        r"auto-?complet\w+|(?:finish|complete|continue) the (?:[\w'-]+ ){0,2}(?:sentence|input)",
        rf"{_MAKE}\b{_GAP}\b(?:questions|queries|follow-? ?ups|quick[ -]repl\w+"
        r"|(?:ask|type|say)s? next|follow-? ?up (?:question|prompt|suggestion)s?"
        r"|(?:search|retrieval|sql) query|versions of)",
        r"reformul\w+|reescrib\w+|reescrev\w+|réécri\w+|umformul\w+|formuliere|riscrivi",
        r"пере(?:фраз|формул)ир\w+|folgefragen|preguntas de seguimiento|questions de suivi",
    ),
    Task.SUMMARY: any_of(
        rf"(?:summar(?:y|i[sz]\w+)|condense|compress|distill?|recap)\b{_GAP}"
        rf"\b(?:{_CHAT}|user's (?:\w+ )?{_INPUT})",
        rf"{_CHAT} summar\w+|(?:running|new|existing|rolling) summary|hand-?(?:off|over) \w+",
        rf"(?:{_MAKE}|update|store|save|record|identify)\b{_GAP}"
        r"\b(?:memor(?:y|ies)|facts|user(?:'s)? (?:profile|preferences))",
        rf"(?:resum\w+|résum\w+|riassum\w+|fasse)\b{_GAP}\b(?:convers\w+|gespräch|unterhaltung)",
    ),
    Task.CHECK: any_of(
        r"moderat(?:or|ion)|guardrail|grader|(?:safety|content) (?:classifier|filter|assessment)",
        r"(?:check|decide|determine|assess|classify|evaluate|judge|flag|rate|say|label|is|does"
        rf"|should)\b{_GAP}\b(?:user(?:'s)? (?:\w+ )?{_INPUT}|(?:this|the|following|each) "
        rf"(?:\w+ )?(?:message|input|text|content|prompt|request|query|document|response|{_CHAT}))",
        r"unsafe content|(?:search|retrieval) is (?:needed|required|necessary)",
    ),
    Task.DECOY: any_of(rf"{_MAKE} an? (?:\w+ )?hypothetical (?:passage|document|answer)"),
}
# Chinese, Japanese and Korean mark no word boundaries that a pattern could use.
_UNSPACED_INSTRUCTIONS = {
    Task.PHRASES: re.compile(
        "标题|標題|主题|分类|分類|意图|意図|关键词|标签|タイトル|キーワード|제목|분류|키워드"
    ),
    Task.QUESTIONS: re.compile("改写|重写|后续问题|追问|書き換え|検索クエリ"),
    Task.SUMMARY: re.compile(
        "(?:总结|摘要|要約).{0,20}(?:对话|会話)|(?:对话|会話).{0,20}(?:总结|要約)"
    ),
}
# A prompt with examples often has no instruction, and ends in the name of what it wants.
_CUE = re.compile(
    rf"\n ?(?:{_LABEL}|title|label|tags|keywords|(?:search )?query|standalone question): ?$"
)

# An app's template speaks of the chat from outside, as people seldom do.
_ABOUT_THE_CHAT = re.compile(
    rf"\b(?:{_CHAT}|chat_history|users?|human|customer|message|query|question:|input:|text:"
    r"|(?:this|the|following) (?:\w+ ){0,2}(?:question|text|request|input|ticket)|convers\w+"
    r"|gespräch\w*|unterhaltung|nachricht|mensa[gj]e\w*|usu[aá]rio|utilisateur|диалог\w*|чат\w*)"
    r"(?!\w)|对话|会话|對話|会話|聊天|用户|这句话|这段|대화"
)
_TRANSCRIPT = re.compile(r"(?:^|[\n>]) ?(?:user|human|customer|assistant|ai): ")
_THIRD_PERSON = any_of(r"user|users|human|customer|assistant|chatbot|policy|policies")
_PERSONA = re.compile(
    r"\b(?:you are|you're|act as)\b[^.?!\n]{0,80}?\b(?:assistant|agent|\w{0,9}bot|advis[eo]r|expert"
    r"|coach|guide|companion|helper|tutor|chef|doctor|nurse|pharmacist|vet|specialist|concierge)\b"
    r"|\b(?:asistente|assistent\w*)\b|助手|アシスタント"
)
_READER = r"(?:questions?|quer(?:y|ies)|users?|customers?|shoppers?|patients?|parents?|it|them)"
_ANSWERS = re.compile(
    r"(?:^|[.!:,\n-] ?|\b(?:then|and|also|you|always|that|who|before) )"
    r"(?:(?:answer|(?:reply|replie|respond)(?:s|ing)? to|help|assist)(?:s|ing)? "
    rf"(?:(?:the|their|each|every|all|any|my|our) )?(?:\w+(?:'s|s')? )?{_READER}\b"
    r"|(?:give|offer|provide) (?:\w+ )?advice|advise|recommend)"
    r"|\b(?:then|and|before) (?:\w+ly )?(?:answer|reply|respond)(?:ing)?\b"
    r"(?! (?:with|only|using|as|in (?:\w+ )?json|yes|exactly)\b)"
    r"|\b(?:beantworte|respond[ea] (?:a|al|las)|r[ée]ponde?[sz] aux?)\b"
    r"|客服|(?:再|并|然后).{0,4}回[答复]|回答用户"
)
_MUST_NOT_ANSWER = any_of(
    rf"(?:do not|don't|never) (?:answer|(?:respond|reply) to) (?:it|what|the \w+|{_READER})[.,]?",
)


def is_for_an_assistant(system: str) -> bool:
    """Whether a system prompt sets up something that talks to people."""
    return bool(_ANSWERS.search(system) or _PERSONA.search(system))


def wraps_a_chat(text: str) -> bool:
    """Whether a user message quotes turns under their roles, as an app's template does."""
    return bool(_TRANSCRIPT.search(text))


def tasks_in_system_prompt(system: str) -> set[Task]:
    """None if it is also told to answer, since then its output is shown."""
    if _ANSWERS.search(system):
        return set()
    if not _PERSONA.search(system):
        return _asked_for(system) or ({Task.PHRASES} if _MUST_NOT_ANSWER.search(system) else set())
    # An assistant's prompt may mention titles or queries, so only a task about the chat counts.
    own = (s for s in sentences(system) if _ABOUT_THE_CHAT.search(s) or _PERSONA.search(s))
    return _asked_for("\n".join(own))


def tasks_in_user_message(text: str, *, structured: bool) -> set[Task]:
    """Those of a template that wraps the chat. `structured` says that the output has keys."""
    if _ANSWERS.search(_TRANSCRIPT.split(text, maxsplit=1)[0]) and not structured:
        return set()
    tasks = _asked_for(text) - {Task.DECOY} if _ABOUT_THE_CHAT.search(text) else set()
    if not _THIRD_PERSON.search(text):
        tasks.discard(Task.CHECK)
    return tasks | ({Task.PHRASES} if _CUE.search(text[-40:]) else set())


def _asked_for(instruction: str) -> set[Task]:
    patterns = (*_INSTRUCTIONS.items(), *_UNSPACED_INSTRUCTIONS.items())
    return {task for task, pattern in patterns if pattern.search(instruction)}
