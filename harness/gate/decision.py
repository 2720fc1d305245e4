"""The gate's answer. The terminal, JSON, JUnit, Markdown and HTML only show it."""

from dataclasses import dataclass, field
from typing import Any

from harness.comparison.difference import Interval
from harness.comparison.runs import Comparison
from harness.comparison.trends import Drift
from harness.diagnosis import ChangeDiagnosis
from harness.gate.policy import Policy, Role, Rules, Verdict
from harness.transcripts.counts import Score
from harness.transcripts.wording import edits, percent, rate_name, unpaired

FORMAT_VERSION = 1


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
        return notes

    def explanation(self) -> list[str]:
        """Return the scores, reasons and notes as lines of plain text."""
        lines = [
            f"{side.run.model}: {rate_name(side.score.token)} {percent(side.score.wer)} "
            f"({edits(side.score)})"
            for side in (self.comparison.baseline, self.comparison.candidate)
        ]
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
        "contributors": [part.to_dict() for part in compared.contributors],
        "speakers": [part.to_dict() for part in compared.speakers],
        "collapses": [part.to_dict() for part in compared.collapses],
    }


@dataclass(frozen=True)
class Decision:
    """The verdict on all test sets, with the figures of the worst. It is true if it passes."""

    candidate_model: str
    policy: Policy
    testsets: list[Outcome]
    """Those that gate before those that inform, worst first."""
    left_out: list[str] = field(default_factory=list)
    """A sentence for each test set that was not compared."""
    sensitivity: dict[str, "Decision"] = field(default_factory=dict)
    """The same comparison under each built-in normalizer, if asked for."""

    @property
    def verdict(self) -> Verdict:
        return self.testsets[0].verdict

    @property
    def label(self) -> str:
        """The verdict as every output words it."""
        return self.testsets[0].label

    @property
    def let_through(self) -> bool:
        """Whether it passes only because the policy counts an inconclusive result as a pass."""
        return self.testsets[0].let_through

    @property
    def notes(self) -> list[str]:
        """What every output says about the gate as a whole."""
        return [f"Policy: {self.policy.source}.", *self.left_out]

    @property
    def baseline(self) -> Score:
        return self.testsets[0].baseline

    @property
    def candidate(self) -> Score:
        return self.testsets[0].candidate

    @property
    def delta(self) -> float | None:
        compared = self.testsets[0].comparison
        return None if compared.silence else compared.difference.delta

    @property
    def interval(self) -> Interval | None:
        compared = self.testsets[0].comparison
        return None if compared.silence else compared.difference.interval

    @property
    def p_value(self) -> float:
        return self.testsets[0].comparison.difference.p_value

    @property
    def unit(self) -> str:
        return self.testsets[0].comparison.unit

    @property
    def baseline_models(self) -> list[str]:
        return list(dict.fromkeys(each.comparison.baseline.run.model for each in self.testsets))

    @property
    def headline(self) -> str:
        """One sentence to forward: what changed, by how much, and how sure that is."""
        deciding = self.testsets[0]
        action = {
            Verdict.PASS: "may replace",
            Verdict.INCONCLUSIVE: "is not shown to be safe to replace",
            Verdict.REGRESSED: "should not replace",
        }[Verdict.INCONCLUSIVE if self.let_through else self.verdict]
        baselines, reason = " and ".join(self.baseline_models), deciding.findings[0].text
        return f"{self.candidate_model} {action} {baselines}: on {deciding.name}, {reason}"

    @property
    def depends_on_normalizer(self) -> bool:
        return any(other.verdict != self.verdict for other in self.sensitivity.values())

    def __bool__(self) -> bool:
        return self.verdict == Verdict.PASS

    def __repr__(self) -> str:
        return f"<{self.verdict}: {self.headline}>"

    def assert_passed(self) -> None:
        """For a test suite: raise `AssertionError` with the reasons unless the gate passed."""
        __tracebackhide__ = True
        if not self:
            lines = [line for outcome in self.testsets for line in outcome.explanation()]
            raise AssertionError("\n".join([f"{self.label}: {self.headline}", *lines, *self.notes]))

    def to_dict(self) -> dict[str, Any]:
        data = {
            "format_version": FORMAT_VERSION,
            "verdict": self.verdict,
            "let_through": self.let_through,
            "summary": self.headline,
            "candidate_model": self.candidate_model,
            "policy": self.policy.path,
            "testsets": [each.to_dict() for each in sorted(self.testsets, key=lambda o: o.name)],
            "left_out": self.left_out,
        }
        if self.sensitivity:
            data["sensitivity"] = {
                "verdict_depends_on_normalizer": self.depends_on_normalizer,
                "normalizers": {name: other.to_dict() for name, other in self.sensitivity.items()},
            }
        return data
