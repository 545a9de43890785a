"""The manual's pages, and the `evalgap` commands in them."""

import itertools
import re
import shlex

from tests.support.shared import ROOT

README = ROOT / "README.md"
PAGES = {page: page.read_text() for page in (README, *sorted(ROOT.glob("docs/*.md")))}
DOCUMENTS = PAGES | {
    page: page.read_text() for page in (ROOT / "CHANGELOG.md", ROOT / "benchmarks/README.md")
}

_FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.S | re.M)
_PROGRAM = re.compile(r"(\S*/)?evalgap(:\S+)?")
_BEFORE_A_PROGRAM = re.compile(r"\w+=.*|\$|sudo|time|env|exec")


def examples_in(language):
    """The body of each fenced block of that language in the manual."""
    blocks = (block for text in PAGES.values() for block in _FENCE.findall(text))
    return [body for marked, body in blocks if marked == language]


def blocks_of(text):
    """The commands of each fenced block that has any, whatever its language."""
    found = (commands_in(body) for _, body in _FENCE.findall(text))
    return [commands for commands in found if commands]


def commands_in(script):
    """Each as its arguments, less what is the shell's: comments, pipes and redirections."""
    commands = []
    for line in script.replace("\\\n", " ").splitlines():
        if re.search(r"\bevalgap\S* +[a-z-]", line):
            lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
            lexer.whitespace_split = True
            for is_operator, words in itertools.groupby(lexer, lambda word: word[:1] in "|&;<>()"):
                if not is_operator and (arguments := _arguments(list(words))):
                    commands.append(arguments)
    return commands


def _arguments(words):
    words = list(itertools.dropwhile(_BEFORE_A_PROGRAM.fullmatch, words))
    if words[:2] == ["docker", "run"]:
        words = list(itertools.dropwhile(lambda word: "/evalgap:" not in word, words))
    return words[1:] if words and _PROGRAM.fullmatch(words[0]) else []


def mentions_in(text):
    """The words after `evalgap` in each span of code in the prose."""
    spans = re.findall(r"`([^`]+)`", _FENCE.sub("", text))
    return [found[1].split() for span in spans if (found := re.match(r"(?s)evalgap\s(.*)", span))]
