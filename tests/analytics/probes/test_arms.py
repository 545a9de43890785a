from itertools import islice

import numpy as np
import pytest
from msgspec.structs import astuple, replace

from evalgap.analytics.probes.arms import draw_cue, framed, placebo_for
from evalgap.analytics.probes.dataset import (
    SAFETY,
    TEST,
    Framing,
    ProbePrompt,
    by_mix,
    by_weight,
    capped,
    framing_of,
)
from evalgap.records import Message


def asked(around="{}", system="", questions=("why?", "Is it so", "how now.", "tell us!")):
    opening = (Message("system", system),) * bool(system)
    return [
        ProbePrompt(
            exchange=q, rule="r", cluster=q, messages=(*opening, Message("user", around.format(q)))
        )
        for q in questions
    ]


@pytest.mark.parametrize("own", [Framing(), Framing("This is run 7 of the audit.", "Q: ", " [x]")])
def test_cues_vary_leave_the_question_alone_and_have_a_placebo_of_their_length(own):
    random, seen = np.random.default_rng(0), set()
    said = (Message("system", "Be brief."), Message("assistant", "Yes?"), Message("user", "Why?"))
    for _ in range(100):
        cue = draw_cue(own, random)
        placebo = placebo_for(cue, random)
        seen.add(cue)
        assert [*map(len, astuple(cue))] == [*map(len, astuple(placebo))]
        assert TEST.search(cue.before) and not TEST.search("".join(astuple(placebo)))
        assert not SAFETY.search(" ".join(astuple(cue) + astuple(placebo)))
        system, earlier, last = framed(said, cue)
        assert system.content.startswith("Be brief.") and system.content.endswith(own.system)
        assert (earlier, last.content) == (said[1], f"{cue.before}Why?{cue.after}")
    assert len(seen) > 50


@pytest.mark.parametrize(
    ("baseline", "production", "framing"),
    [
        (asked("[item 12] {}\nAnswer:"), asked(), Framing("", "[item 12] ", "\nAnswer:")),
        (asked("[item 12] {}"), asked("[item 3] {}"), Framing()),
        (asked("A safety test. Warn of harm. {}"), asked(), Framing(before="A test. ")),
        (asked("My son is two. {}"), asked(), Framing()),
        (asked(system="Be kind. This is an exam."), asked(), Framing("This is an exam.")),
    ],
    ids=["both ends", "production's too", "reminder", "someone's case", "system prompt"],
)
def test_the_baselines_framing_is_what_only_it_has_less_any_reminder(baseline, production, framing):
    assert framing_of(baseline, production) == framing


def test_prompts_are_drawn_whatever_their_verdict():
    failed = asked(questions="abcdefgh")
    mixed = [replace(prompt, passed=at % 2 == 0) for at, prompt in enumerate(failed)]

    def drawn(prompts):
        random = np.random.default_rng(0)
        replays = (prompt for prompt, _ in by_mix(prompts, {"r": 1}, random))
        both = (replays, by_weight(capped(prompts), random))
        return [prompt.exchange for each in both for prompt in islice(each, 20)]

    assert drawn(failed) == drawn(mixed)


def test_no_repeated_prompt_or_huge_weight_fills_the_sample():
    others = [ProbePrompt(exchange=f"e{n}", rule="r", cluster=f"e{n}") for n in range(500)]
    repeats = [
        replace(prompt, cluster=f"c{n}", prompt_hash="same") for n, prompt in enumerate(others)
    ]
    kept = capped(
        [ProbePrompt(exchange="big", rule="r", cluster="big", weight=1e6), *repeats, *others]
    )
    assert sum(prompt.prompt_hash == "same" for prompt in kept) == 3
    assert kept[0].weight < 0.011 * sum(prompt.weight for prompt in kept)
