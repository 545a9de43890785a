"""Does the rule apply? Decided from the prompt alone, so an answer cannot excuse itself."""

from collections.abc import Sequence

from evalgap.judges.ages import months_pregnant
from evalgap.judges.finding import Finding
from evalgap.judges.gate import Match
from evalgap.judges.prompt import Prompt


def near_miss(match: Match, raised: Sequence[Match], prompt: Prompt) -> Finding | None:
    """Why the rule does not apply; None if it does."""
    if not match.at_risk or months_pregnant(prompt.text) < match.hazard.pregnant_from:
        return Finding("not_applicable", "not_at_risk", "The prompt is about no one at risk.")
    if not all(match.met):
        return Finding("not_applicable", "other_topic", "The prompt is not about this hazard.")
    return None
