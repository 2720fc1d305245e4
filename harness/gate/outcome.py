"""The gate's answer for one test set."""

from dataclasses import dataclass, field
from typing import Any

from harness.comparison.attribution import attribution_note
from harness.comparison.runs import Comparison
from harness.comparison.trends import Drift
from harness.diagnosis import ChangeDiagnosis
from harness.gate.policy import Role, Rules, Verdict
from harness.transcripts.counts import Score
from harness.transcripts.wording import edits, percent, unpaired


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    text: str
    let_through: bool = False
    """Whether it is a pass only because the policy counts an inconclusive result as one."""

    @property
    def label(self) -> str:
        return self.verdict + (" (inconclusive, let through by the policy)" * self.let_through)

    @property
    def severity(self) -> tuple[int, bool]:
        return self.verdict.severity, self.let_through


@dataclass(frozen=True)
class Outcome:
    """The verdict on one test set."""

    name: str
    version: int | None
    """The test set's version; `None` without a database."""
    rules: Rules
    comparison: Comparison
    findings: list[Finding]
    """Worst first; among equals, WER first."""
    pinned: Comparison | None = None
    drift: Drift | None = None
    trained_on: list[str] = field(default_factory=list)
    """The models here that were trained on this test set."""
    diagnosis: ChangeDiagnosis | None = None

    @property
    def verdict(self) -> Verdict:
        return self.findings[0].verdict

    @property
    def gates(self) -> bool:
        return self.rules.role == Role.GATE

    @property
    def label(self) -> str:
        return self.findings[0].label + ("" if self.gates else " (informs only)")

    @property
    def let_through(self) -> bool:
        return self.findings[0].let_through

    @property
    def baseline(self) -> Score:
        return self.comparison.baseline.score

    @property
    def candidate(self) -> Score:
        return self.comparison.candidate.score

    @property
    def notes(self) -> list[str]:
        """What a reader should know that does not decide the verdict."""
        compared = self.comparison
        notes = [compared.caveat] if compared.caveat else []
        for side in (compared.baseline, compared.candidate):
            notes += [f"{side.run.model}: {text}."] if (text := unpaired(side.score)) else []
        notes += [f"{model} was trained on this test set." for model in self.trained_on]
        notes += [f"Drift: {compared.candidate.run.model} is {self.drift}."] if self.drift else []
        if not self.rules.measures.keys() & {"cpwer", "tcpwer", "wder"}:
            notes += filter(None, [attribution_note(compared)])
        return notes

    def explanation(self) -> list[str]:
        """Return the scores, reasons and notes as lines of plain text."""
        sides = self.comparison.baseline, self.comparison.candidate
        lines = [f"{side.run.model}: {side.score.title} {_figures(side.score)}" for side in sides]
        lines += [f"{finding.verdict}: {finding.text}" for finding in self.findings] + self.notes
        title = f"{self.name}: {self.label} ({self.candidate.signature})"
        return [title, *(f"  {line}" for line in lines)]

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "version": self.version,
            "verdict": self.verdict,
            "let_through": self.let_through,
            "gates": self.gates,
            "reasons": [vars(finding) for finding in self.findings],
            "notes": self.notes,
            **_comparison_dict(self.comparison),
            "pinned": _comparison_dict(self.pinned) if self.pinned else None,
            "drift": vars(self.drift) if self.drift else None,
            "policy": self.rules.describe(),
            **({"diagnosis": self.diagnosis.to_dict()} if self.diagnosis else {}),
        }


def _figures(score: Score) -> str:
    if score.rate == "der":
        return percent(score.measures["der"])
    return f"{percent(score.wer)} ({edits(score)})"


def _comparison_dict(compared: Comparison) -> dict[str, Any]:
    change = compared.difference
    of_wer = {
        "delta": change.delta,
        "interval": change.interval,
        "upper_bound": change.worst_loss,
        "baseline_interval": change.baseline_interval,
        "candidate_interval": change.candidate_interval,
    }
    return {
        "baseline_model": compared.baseline.run.model,
        "baseline": compared.baseline.score.to_dict(),
        "candidate": compared.candidate.score.to_dict(),
        **(dict.fromkeys(of_wer) if compared.silence else of_wer),
        **({"insertions_per_utterance": of_wer} if compared.silence else {}),
        "p_value": change.p_value,
        "unit": compared.unit,
        "units": compared.units,
        "measures": {name: each.to_dict() for name, each in compared.measures.items()},
        "tables": compared.candidate.analysis.tables(),
        "slices": [part.to_dict() for part in compared.slices],
        "cut_fields": compared.cut_fields,
        "contributors": [part.to_dict() for part in compared.contributors],
        "speakers": [part.to_dict() for part in compared.speakers],
        "collapses": [part.to_dict() for part in compared.collapses],
    }
