"""Measures how well a simple classifier tells eval prompts from production's, and by what.

Prompts are sampled on the rules that both sides have, so that like is compared with like. The
classifier sees which words a prompt has, and surface features such as its punctuation.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array
from scipy.special import ndtri

from evalgap.analytics.stats.auc import Codes, Design, auc, contrasts, held_out_scores
from evalgap.analytics.store import Database
from evalgap.analytics.store.tables.sampling import (
    DrawnPrompt,
    Population,
    draw_prompts,
    linked_groups,
    prompts_by_rule,
    texts_of,
)
from evalgap.judges.nlp.text import clip
from evalgap.records import Message

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W\d_{_UNSPACED}]"
# Letters next to a digit are part of a code, not a word.
_WORD = re.compile(rf"[{_UNSPACED}]|(?<![^\W{_UNSPACED}]){_LETTER}++(?:'{_LETTER}++)?(?![\d_])")
_PLACEHOLDER = re.compile(r"\[[A-Z][A-Z_]+\]")
_MAX_WORD_CHARS = 20
_SHORTER_THAN, _LONGER_THAN = (8, 15), (25, 50, 100, 300)
_SURFACE_FEATURES = {
    name: re.compile(pattern)
    for name, pattern in {
        "ends with a question mark": r"[?\uff1f]\s*\Z",
        "ends with a full stop": r"(?<!\.)[.\u3002]\s*\Z",
        "ends with no punctuation": r"\w\s*\Z",
        "has several sentences": r"[.!?]\s+\w",
        "has a comma": r",",
        "has a colon or semicolon": r"[:;]",
        "has an exclamation mark": r"!",
        "has repeated punctuation": r"[!?]{2}|\.\.|\u2026",
        "has a long dash": r"[\u2013\u2014]",
        "has brackets": r"[()]",
        "has quotation marks": r"[\"\u201c\u201d]",
        "has curly apostrophes": r"\u2019",
        "has a word in capitals": r"\b[A-Z]{3,}\b",
        "has a lower-case i": r"\bi\b(?!\.)",
        "has a digit": r"\d",
        "has an emoji": r"[\u2600-\u27bf\U0001f300-\U0001faff]",
        "has a line break": r"\S[ \r]*\n",
        "has stray spaces": r"\A\s|\S  |\w [,.?!]",
        "has a list or options": r"(?m)^ {0,4}(?:[-*\u2022]|\(?[A-Da-d1-9][.)]) ",
        "has Markdown or code": r"(?m)```|\*\*|^#+ ",
        "has a link": r"https?://",
    }.items()
}

NoDataReason = Literal["no_text", "no_rule_applied", "no_shared_rule", "too_few"]

MAX_PROMPTS = 1500
_MAX_PER_CLUSTER = 4
_MAX_TURNS, _MAX_CHARS = 20, 8000

_MIN_PROMPTS_PER_FEATURE = 3
_MIN_USERS_PER_WORD = 10
_MIN_DIFFERENCE = 0.03
_MAX_GIVEAWAYS = 5


class SampledPrompt(NamedTuple):
    is_eval: bool
    rule: str
    cluster: str
    user: str
    messages: tuple[Message, ...]
    """The user's and the assistant's turns, truncated."""

    @property
    def turns(self) -> list[str]:
        return [message.content for message in self.messages if message.role == "user"]


class Giveaway(Struct, frozen=True, kw_only=True):
    """A word or surface feature that is clearly commoner on one side."""

    kind: Literal["word", "surface"]
    name: str
    points_to: Literal["eval", "production"]
    eval_share: float
    production_share: float
    """Like `eval_share`, a share of prompts, with each rule weighted equally on both sides."""


class ClassifierResult(Struct, frozen=True, kw_only=True):
    auc: float | None = None
    """0.5 is chance, and 1 is perfect separation."""
    interval: tuple[float, float] | None = None
    reason: NoDataReason | None = None
    """Why there is no AUC."""
    n_eval: int = 0
    n_production: int = 0
    giveaways: list[Giveaway] = []


def matched_prompts(
    db: Database, evals: Population, production: Population, seed: int
) -> list[SampledPrompt] | NoDataReason:
    """Return distinct prompts on the rules that both sides have, or why there are none."""
    sides = [(side, prompts_by_rule(db, side)) for side in (evals, production)]
    if not (shared := sorted(sides[0][1].keys() & sides[1][1].keys())):
        if not (empty := [side for side, counts in sides if not counts]):
            return "no_shared_rule"
        return "no_rule_applied" if all(_has_stored_text(db, side) for side in empty) else "no_text"
    # Each rule needs at least one prompt on each side, so keep production's commonest rules.
    shared = sorted(shared, key=lambda rule: -sides[1][1][rule])[:MAX_PROMPTS]
    prompts = []
    for side, counts in sides:
        own = {rule: counts[rule] for rule in shared}
        cap = _per_rule_cap(own)
        drawn = draw_prompts(
            db, side, own, per_rule=cap, per_cluster=_MAX_PER_CLUSTER, per_user=cap, seed=seed
        )
        prompts += _with_text(db, drawn, is_eval=side is evals)
    return prompts


def run_classifier(prompts: Sequence[SampledPrompt] | NoDataReason, seed: int) -> ClassifierResult:
    """Return the classifier's cross-validated AUC, and the features that give a side away."""
    if isinstance(prompts, str):
        return ClassifierResult(reason=prompts)
    n_eval = sum(prompt.is_eval for prompt in prompts)
    n_production = len(prompts) - n_eval
    if not (prompts and (design := design_of(prompts)).is_enough()):
        return ClassifierResult(reason="too_few", n_eval=n_eval, n_production=n_production)
    features, matrix = _matrix(prompts)
    found = auc(held_out_scores(matrix, design, seed), design, cross_validated=True)
    return ClassifierResult(
        auc=found.value,
        interval=found[1:],
        n_eval=n_eval,
        n_production=n_production,
        giveaways=list(_giveaways(prompts, features, matrix, design)) if found.low > 0.5 else [],
    )


def design_of(prompts: Sequence[SampledPrompt]) -> Design:
    """Return each prompt's side, rule and cluster.

    A cluster is a base question or a conversation, joined with every repeat of one of its prompts.
    """
    texts = (" ".join(" ".join(prompt.turns).casefold().split()) for prompt in prompts)
    return Design(
        is_eval=np.array([prompt.is_eval for prompt in prompts], dtype=np.bool_),
        rule=linked_groups([(prompt.rule,) for prompt in prompts]),
        cluster=linked_groups([(p.cluster, text) for p, text in zip(prompts, texts, strict=True)]),
    )


def _per_rule_cap(counts: Mapping[str, int]) -> int:
    """Return the largest cap per rule that keeps the total within `MAX_PROMPTS`."""

    def total(cap: int) -> int:
        return sum(min(cap, n) for n in counts.values())

    return bisect_right(range(1, MAX_PROMPTS + 1), MAX_PROMPTS, key=total)


def _has_stored_text(db: Database, side: Population) -> bool:
    sql = f"SELECT 1 AS found FROM exchanges WHERE {side.where} AND {side.has_text('id')} LIMIT 1"
    return bool(db.select(dict[str, int], sql, **side.parameters))


def _with_text(db: Database, drawn: Sequence[DrawnPrompt], is_eval: bool) -> list[SampledPrompt]:
    texts = {
        exchange: _truncate(transcript.messages)
        for exchange, transcript in texts_of(db, {each.exchange for each in drawn})
    }
    prompts = (
        SampledPrompt(is_eval, each.rule, each.cluster, each.user, texts.get(each.exchange, ()))
        for each in drawn
    )
    return [prompt for prompt in prompts if prompt.turns]


def _truncate(messages: Sequence[Message]) -> tuple[Message, ...]:
    kept = [m for m in messages if m.role in ("user", "assistant") and m.content][-_MAX_TURNS:]
    return tuple(Message(m.role, clip(m.content, _MAX_CHARS // len(kept))) for m in kept)


class _Feature(NamedTuple):
    kind: Literal["word", "surface"]
    name: str


def _features_of(turns: Sequence[str]) -> set[_Feature]:
    """Return the features of a prompt, given the user's messages."""
    text = " ".join(turns)
    # The model saw the original text, so a redaction placeholder's capitals must not count.
    bare = _PLACEHOLDER.sub("0", text)
    words = [word.casefold() for word in _words(bare)]
    first = bare.lstrip()[:1]
    surface = {name: bool(pattern.search(bare)) for name, pattern in _SURFACE_FEATURES.items()} | {
        "starts with a capital": first.isupper(),
        "starts in lower case": first.islower(),
        "has no capitals": bare.islower(),
        "has a redacted detail": bare != text,
        "has several turns": len(turns) > 1,
        "has over 3 turns": len(turns) > 3,
        **{f"is under {n} words": len(words) < n for n in _SHORTER_THAN},
        **{f"is over {n} words": len(words) > n for n in _LONGER_THAN},
    }
    return {_Feature("surface", name) for name, found in surface.items() if found} | {
        _Feature("word", word) for word in words if len(word) <= _MAX_WORD_CHARS
    }


def _names_in(turns: Sequence[str]) -> set[str]:
    """Return the words that are capitalised mid-sentence, and so may be someone's name."""
    return {
        word.casefold()
        for turn in turns
        for sentence in re.split(r"[.!?]\s", turn)
        for word in _words(sentence)[1:]
        if word[0].isupper() and word.partition("'")[0] != "I"
    }


def _words(text: str) -> list[str]:
    return _WORD.findall(text.replace("\u2019", "'"))


def _matrix(prompts: Sequence[SampledPrompt]) -> tuple[list[_Feature], csr_array]:
    own = [_features_of(prompt.turns) for prompt in prompts]
    counts = Counter(feature for each in own for feature in each)
    features = sorted(feature for feature, n in counts.items() if n >= _MIN_PROMPTS_PER_FEATURE)
    column = {feature: number for number, feature in enumerate(features)}
    cells = sorted((row, column[f]) for row, each in enumerate(own) for f in each if f in column)
    rows, columns = np.array(cells, dtype=np.intp).reshape(-1, 2).T
    return features, csr_array((np.ones(len(cells)), (rows, columns)), (len(own), len(features)))


def _giveaways(
    prompts: Sequence[SampledPrompt],
    features: Sequence[_Feature],
    matrix: csr_array,
    design: Design,
) -> Iterator[Giveaway]:
    """Yield the clearest features of each kind and direction, after Bonferroni's correction."""
    evals, live, z = contrasts(matrix, design)
    clear = (np.abs(z) > -ndtri(0.025 / len(features))) & (abs(evals - live) >= _MIN_DIFFERENCE)
    shown: defaultdict[tuple[str, bool], int] = defaultdict(int)
    for at in sorted(np.flatnonzero(clear).tolist(), key=lambda at: (z[at] < 0, -abs(z[at]))):
        (kind, name), to_eval = features[at], bool(z[at] > 0)
        if shown[kind, to_eval] == _MAX_GIVEAWAYS:
            continue
        having = (matrix[:, [at]].toarray()[:, 0] > 0) & (design.is_eval == to_eval)
        own = list(compress(prompts, having))
        if kind == "word" and not _is_safe_to_show(name, own, design.cluster[having]):
            continue
        shown[kind, to_eval] += 1
        yield Giveaway(
            kind=kind,
            name=name,
            points_to="eval" if to_eval else "production",
            eval_share=min(1.0, float(evals[at])),
            production_share=min(1.0, float(live[at])),
        )


def _is_safe_to_show(word: str, having: Sequence[SampledPrompt], clusters: Codes) -> bool:
    """Whether enough people used a word that showing it quotes no individual.

    Where production has no user ids, many conversations may be one person's, so a word that is
    mostly written as a name is withheld too.
    """
    users = {prompt.user or cluster for prompt, cluster in zip(having, clusters, strict=True)}
    if min(len(users), len(set(clusters))) < _MIN_USERS_PER_WORD:
        return False
    return having[0].is_eval or 2 * sum(word in _names_in(p.turns) for p in having) < len(having)
