"""Separates the reasoning that open models write into their text, between think tags."""

import re

_OPEN = "<think>"
_CLOSE = "</think>"
# All but the last line is matched only to be stepped over: such a tag is being talked about.
_CODE_OR_TAG = re.compile(
    r"""
      ^[ ]{0,8}(?: ```.*?``` | ~~~.*?~~~ | (?:```|~~~).*?(?=^</think>|\Z) )
    | ``[^\n]*?`` | `[^`\n]*`
    | "</?think>" | '</?think>' | [ ]</think>(?=[.,;:)]|[ ](?:tag|token))
    | </?think>
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_END = re.compile(r"(?<!`)</think>|</think>(?!`)|\Z")
_SPACE = re.compile(r"\s*")


def split_thinking(text: str) -> tuple[str, list[str]]:
    """Return the visible text and the thoughts.

    A thought opens with a tag that starts the text or a line, and runs to its closing tag or to
    the end. If the first tag is a closing one, the chat template had opened the thought.
    """
    if "think>" not in text:
        return text, []
    visible: list[str] = []
    thoughts: list[str] = []
    kept = 0
    position = start = _past_space(text, 0)
    first = True
    while found := _CODE_OR_TAG.search(text, position):
        position = found.end()
        if found[0] == _OPEN and (found.start() == start or text[found.start() - 1] == "\n"):
            if found.start() > start:
                visible.append(text[kept : found.start()])
            end = next(_END.finditer(text, position))
            thoughts.append(text[position : end.start()].strip())
            kept = position = start = _past_space(text, end.end())
        elif found[0] == _CLOSE and first:
            thoughts.append(text[: found.start()].strip())
            kept = position = start = _past_space(text, position)
        first = first and found[0] not in (_OPEN, _CLOSE)
    return "".join(visible) + text[kept:], thoughts


def _past_space(text: str, position: int) -> int:
    return next(_SPACE.finditer(text, position)).end()
