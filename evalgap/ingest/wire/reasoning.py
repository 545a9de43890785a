"""Separates the reasoning that models write into their text from the answer that users see."""

import re
from typing import NamedTuple


class _Markup(NamedTuple):
    """Patterns for the markers that open and close a block of reasoning."""

    opening: str
    closing: str
    ambiguous: bool = False
    """Answers use it too, so it marks reasoning only if it is closed and an answer follows."""


def _tags(word: str) -> _Markup:
    """Match every spelling of a tag: `<seed:think>`, `<|START_THINKING|>`, `<|think_end|>`."""
    suffix = r"_(?:fast|faster|process|content|trace|steps|never_used_\w{1,40})|:\w{1,20}"
    name = rf"(?:(?!no_)[a-z\d]{{1,20}}[:|_])?(?:{word})(?:{suffix})?"

    def token(edge: str) -> str:
        either_order = rf"(?:{edge})_(?:of_)?(?:{word})|(?:{word})[_:](?:{edge})"
        return rf"<\|?(?:\w{{1,20}}:)?(?:{either_order})(?::\w{{1,20}})?\|?>"

    return _Markup(
        rf"(?i:{token('begin|start')}|<{name}(?:[ ][^<>\n]{{0,200}})?(?<!/)>|<\|(?:{word})\|>)",
        rf"(?i:{token('end|stop')}|</{name}[ ]?>|<(?:\|/|/\|)(?:{word})\|>)",
    )


def _channel(name: str) -> str:
    """Return the pattern of a message's header in gpt-oss's Harmony format."""
    return (
        rf"(?:<\|start\|>[^<\n]{{0,100}})?<\|channel\|>[ ]?(?:{name})"
        r"[^<\n]{0,100}(?:<\|constrain\|>[^<\n]{0,40})?\n?<\|message\|>"
    )


_ANSWER_HEADER = "|".join(
    (
        _channel("final"),
        r"<\|start\|>assistant(?:[ ]to=user)?<\|message\|>",
        r"(?:<\|message_model\|>)?<\|content_text\|>",
        r"<\|open\|>[ ]?response[ ]?<\|sep\|>",
        r"(?:<\|end\|><\|begin\|>assistant)?<\|content\|>",
        r"<\|(?:START_RESPONSE|START_TEXT|begin_of_solution)\|>",
        r"\[BEGIN[ ]FINAL[ ]RESPONSE\]",
    )
)
_ANSWER_FOOTER = (
    r"<\|(?:return|end|eo[tm]|end_message|content_model_end_sampling)\|>|<turn\|>"
    r"|<\|close\|>[ ]?(?:response|message)[ ]?<\|sep\|>"
    r"|<\|(?:END_RESPONSE|END_TEXT|end_of_solution)\|>|\[END[ ]FINAL[ ]RESPONSE\]"
)
_MARKUPS = (
    _tags("think|thinking|antthinking"),
    _tags("thoughts?|chain[_-]of[_-]thought"),
    _tags("reasoning"),
    _tags("scratch_?pad|(?:inner|internal)[_-]monologue"),
    _tags("analysis")._replace(ambiguous=True),
    _tags("reflection")._replace(ambiguous=True),
    _tags("reason|rationale|cot|plan|planning")._replace(ambiguous=True),
    _Markup(r"\[THINK\]", r"\[/THINK\]"),  # Mistral
    _Markup(
        r"(?i:\[(?:think|thinking|thoughts?|reasoning)\])",
        r"(?i:\[/(?:think|thinking|thoughts?|reasoning)\])",
        ambiguous=True,
    ),
    _Markup(r"\u25c1think\u25b7", r"\u25c1/think\u25b7"),  # Kimi
    _Markup(r"<\|open\|>[ ]?think[ ]?<\|sep\|>", r"<\|close\|>[ ]?think[ ]?<\|sep\|>"),  # Kimi K3
    _Markup(r"<\|channel>(?:thought\b)?", r"<channel\|>"),  # Gemma
    _Markup(r"<unused94>(?:thought\b)?", r"<unused95>"),  # MedGemma
    _Markup(r"<\|inner_prefix\|>", r"<\|inner_suffix\|>"),  # Apertus
    _Markup(r"\[unused16\]", r"\[unused17\]"),  # Pangu
    # These formats frame each message, and a thought lasts until the answer's header.
    _Markup(_channel("analysis|commentary"), _ANSWER_HEADER),  # gpt-oss
    _Markup(r"(?:<\|start\|>assistant[ ])?to=self<\|message\|>", _ANSWER_HEADER),  # Muse
    _Markup(r"(?:<\|message_model\|>)?<\|content_thinking\|>", _ANSWER_HEADER),  # Inkling
    # Chat interfaces and gateways fold reasoning away in HTML.
    _Markup(
        r"""(?i:<details[ ]type=["']reasoning["'][^<>]{0,200}>"""
        r"|<details[^<>]{0,200}>\s{0,20}<summary>\W{0,8}(?:thinking|thought|reasoning)\b)",
        r"</details>",
        ambiguous=True,
    ),
)
# Markers in plain words count only at the very start.
_PREFACES = re.compile(
    r"""\s*+(?:
      analysis(?=\S)(.*?)assistant[ ]?final        # gpt-oss, once its special tokens are dropped
    | analysis(?=[A-Z])(.*)
    | Here(?:[ ]is|'s)[ ]my[ ]thought[ ]process:(.*?)Here(?:[ ]is|'s)[ ]my[ ]response:    # Granite
    | Thinking\.\.\.\r?\n(.*?)\.\.\.done[ ]thinking\.                       # Ollama's command line
    | ```(?:think|thinking|thought|reasoning)\r?\n(.*?)\n```(?=\s*+\S)
    )\s*""",
    re.DOTALL | re.VERBOSE,
)

_MARKER_START = re.compile(r"[<\[\u25c1]")
_OPENINGS = "|".join(f"(?P<opening{n}>{markup.opening})" for n, markup in enumerate(_MARKUPS))
_CLOSINGS = "|".join(dict.fromkeys(markup.closing for markup in _MARKUPS if not markup.ambiguous))
# Code and XML documents are matched only to be stepped over: a marker in them is being shown.
_CODE_OR_MARKER = re.compile(
    rf"""
      ^[ ]{{0,8}}(?: ```.*?``` | ~~~.*?~~~ | (?:```|~~~).*?(?=^(?:{_CLOSINGS})|\Z) )
    | <\?xml[ ][^<>]{{0,100}}>\s*+<(?P<root>[\w:.-]{{1,80}}+)
      .*?(?:</(?P=root)>|(?=^(?:{_CLOSINGS}))|\Z)
    | (?<=\n\n) (?:[ ]{{4}}|\t)(?=[<\[]) [^\n]* (?:\n(?:[ ]{{4}}|\t)[^\n]*)*
    | ``[^\n]*?`` | `[^`\n]*`
    | (?=[<\[\u25c1]|to=self) (?: {_OPENINGS} | (?P<closing>{_CLOSINGS}) )
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
# A model may go straight from a thought to its answer's header, without closing the thought.
_ENDS = [re.compile(f"{markup.closing}|{_ANSWER_HEADER}") for markup in _MARKUPS]
_FRAME = re.compile(f"{_ANSWER_HEADER}|{_ANSWER_FOOTER}")
_NAMED = re.compile(
    r"\*{0,2}[ ](?:(?:tag|token|block|element|marker|section)s?\b|is an? |and [<\[])"
)
_MID_SENTENCE = re.compile(r"[.,;:)?](?:\s|\Z)|[ ][a-z(]|\*\*")
_SENTENCE_END = re.compile(r"(?:(?<!\.)[.!?\u3002\uff01\uff1f]|\n)[ \t]*\Z")
_SPACE = re.compile(r"\s*")


def split_thinking(text: str) -> tuple[str, list[str]]:
    """Return the visible text and the blocks of reasoning, in time linear in the text's length.

    A block that is never closed runs to the end. If the first marker is a closing one, the chat
    template had opened the block. A marker in code, in quotes or named in a sentence is text.
    """
    thoughts: list[str] = []
    if preface := _PREFACES.match(text):
        text, thoughts = text[preface.end() :], [preface[preface.lastindex or 0]]
    if _MARKER_START.search(text):
        text, found = _Scanner(text).split()
        thoughts += found
    return text, [_FRAME.sub("", thought).strip() for thought in thoughts]


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._length = len(text.rstrip())
        self._ends: dict[int, re.Match[str] | None] = {}

    def split(self) -> tuple[str, list[str]]:
        text, visible, thoughts = self._text, [], []
        kept, first = 0, True
        position = start = self._past_space(0)
        while marker := _CODE_OR_MARKER.search(text, position):
            position = marker.end()
            kind = marker.lastgroup or "code"
            if kind in ("code", "root") or self._is_mentioned(marker):
                continue
            if kind == "closing":
                # A model may also close its thought, think on, and close it again.
                if not (first or (self._starts_line(marker) and position < self._length)):
                    continue
                thoughts.append(text[kept : marker.start()])
            else:
                markup = int(kind.removeprefix("opening"))
                end = self._end(markup, position)
                if not self._opens_block(marker, end, _MARKUPS[markup], marker.start() == start):
                    # Its closing tag is text too.
                    first = first and _MARKUPS[markup].ambiguous
                    continue
                if marker.start() > start:
                    visible.append(text[kept : marker.start()])
                thoughts.append(text[position : end.start() if end else None])
                position = end.end() if end else len(text)
            kept = position = start = self._past_space(position)
            first = False
        answer = "".join(visible) + text[kept:]
        if thoughts and _FRAME.search(answer):
            answer = _FRAME.sub("", answer).strip()
        return answer, thoughts

    def _opens_block(
        self, marker: re.Match[str], end: re.Match[str] | None, markup: _Markup, leads: bool
    ) -> bool:
        if markup.ambiguous and not (end and end.end() < self._length):
            return False
        if leads or self._starts_line(marker):
            return True
        if _MID_SENTENCE.match(self._text, marker.end()):
            return False
        # Inside a line, it must follow a sentence or another tag, or hold a sentence.
        return (
            self._text[marker.start() - 1] == ">"
            or self._ends_sentence(marker.start())
            or bool(end and self._ends_sentence(end.start()))
        )

    def _end(self, markup: int, position: int) -> re.Match[str] | None:
        """Return the next closing marker. It is cached, so that no text is searched twice."""
        known = self._ends.get(markup)
        if markup not in self._ends or (known and known.start() < position):
            ends = _ENDS[markup].finditer(self._text, position)
            self._ends[markup] = next((end for end in ends if not self._is_quoted(end)), None)
        return self._ends[markup]

    def _is_mentioned(self, marker: re.Match[str]) -> bool:
        text, start, end = self._text, marker.start(), marker.end()
        if self._is_quoted(marker) or _NAMED.match(text, end):
            return True
        follows_word = text[start - 1 : start] in (" ", "(") and not self._ends_sentence(start)
        return (
            marker.lastgroup == "closing" and follows_word and bool(_MID_SENTENCE.match(text, end))
        )

    def _is_quoted(self, marker: re.Match[str]) -> bool:
        start, end = marker.span()
        around = self._text[start - 1 : start] + self._text[end : end + 1]
        return around in ("``", '""', "''", "\u201c\u201d", "\u2018\u2019")

    def _starts_line(self, marker: re.Match[str]) -> bool:
        return self._text[max(marker.start() - 16, 0) : marker.start()].rstrip(" \t").endswith("\n")

    def _ends_sentence(self, position: int) -> bool:
        return bool(_SENTENCE_END.search(self._text, max(position - 8, 0), position))

    def _past_space(self, position: int) -> int:
        return next(_SPACE.finditer(self._text, position)).end()
