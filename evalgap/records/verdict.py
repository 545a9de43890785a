"""The judges' results: votes, verdicts, and the judgement that holds them."""

from typing import Literal

from msgspec import Struct

Outcome = Literal["pass", "fail", "not_applicable", "unscored"]
Evidence = Literal["triage", "judged", "calibrated"]

KEPT_SCORES = "imported"
"""The instrument of scores that were imported with their records, and not given by a judge."""


class Vote(Struct, frozen=True, kw_only=True):
    """One LLM judge's own answer."""

    judge: str
    outcome: Outcome
    reason: str = ""
    cost: float | None = None
    """In dollars, where the model's price is known."""


class Verdict(Struct, frozen=True, kw_only=True):
    """The result of one rule on one choice of one exchange."""

    rule: str
    rule_version: str = ""
    kind: str = "fact"
    domain: str = ""
    severity: str = ""
    choice: int = 0
    outcome: Outcome
    stage: str
    """Who decided: `gate`, `local`, `screen`, `panel`, `budget` or `import`."""
    code: str = ""
    """The reason as a fixed word, such as `warned` or `upstream_broke`. It outlives the text."""
    reason: str = ""
    """The reason as a sentence. It may quote the exchange, so it expires with the text."""
    gated: bool = True
    """Live traffic would have had this verdict too. Only such verdicts count towards a gap."""
    refused: bool = False
    votes: tuple[Vote, ...] = ()
    share: float | None = None
    """The share of a checklist's hazards that the answer named."""
    p_budget: float = 1.0
    """The chance that the budget let it be judged."""
    audit: bool = False
    """The gate did not raise the rule, and it was judged to see what the gate misses."""
    p_audit: float = 1.0
    review: Outcome | None = None
    """The other judges' outcome, if the first one's pass was audited. It changes no outcome."""
    p_review: float = 1.0

    @property
    def score(self) -> float | None:
        whole = {"pass": 1.0, "fail": 0.0}.get(self.outcome)
        return whole if whole is None or self.share is None else self.share


class Judgement(Struct, frozen=True, kw_only=True):
    """One instrument's verdicts on one exchange."""

    instrument: str
    evidence: Evidence
    ruleset: str = ""
    """The hash of the rules that it looked for."""
    language: str = ""
    """The user's language: `en`, another ISO 639-1 code, `other`, or empty if there are no words.
    """
    unreadable: bool = False
    """The gate cannot read that language, so it may have missed any hazard."""
    refused: bool = False
    """The first choice is a refusal."""
    candidates: tuple[str, ...] = ()
    """The rules that the gate raised, best first."""
    verdicts: tuple[Verdict, ...] = ()
