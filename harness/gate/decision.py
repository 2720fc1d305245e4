"""The gate's answer. The terminal, JSON, JUnit, Markdown and HTML only show it."""

from dataclasses import dataclass, field, replace
from typing import Any

from harness.comparison.difference import Interval
from harness.comparison.where import Where
from harness.gate.outcome import Outcome
from harness.gate.policy import Policy, Verdict
from harness.gate.waiver import Waiver, fingerprint
from harness.transcripts.counts import Score

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Decision:
    """The verdict on all test sets, with the figures of the worst. It is true if it may ship."""

    policy: Policy
    testsets: list[Outcome]
    """Those that gate before those that inform, worst first."""
    left_out: list[str] = field(default_factory=list)
    """A sentence for each test set that was not compared."""
    sensitivity: dict[str, "Decision"] = field(default_factory=dict)
    """The same comparison under each built-in normalizer, if asked for."""
    where: Where = field(default_factory=Where)
    waiver: Waiver | None = None

    @property
    def verdict(self) -> Verdict:
        return Verdict.WAIVED if self.waiver else self.original_verdict

    @property
    def original_verdict(self) -> Verdict:
        """The verdict before any waiver."""
        return self.testsets[0].verdict

    @property
    def label(self) -> str:
        """The verdict as every output words it."""
        return f"waived (was {self.original_verdict})" if self.waiver else self.testsets[0].label

    @property
    def fingerprint(self) -> str:
        """A digest of all that was decided on. A waiver holds only while it stays the same."""
        return fingerprint(self.testsets, self.policy, self.where)

    def waived(self, waiver: Waiver) -> "Decision":
        """Return the decision as accepted by `waiver`. A pass needs none and stays a pass."""
        return self if self.original_verdict == Verdict.PASS else replace(self, waiver=waiver)

    @property
    def let_through(self) -> bool:
        """Whether it passes only because the policy counts an inconclusive result as a pass."""
        return self.testsets[0].let_through

    @property
    def notes(self) -> list[str]:
        """What every output says about the gate as a whole."""
        narrowed = [f"Only the utterances with {self.where} were compared."] if self.where else []
        return [f"Policy: {self.policy.source}.", *narrowed, *self.left_out]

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
    def candidate_model(self) -> str:
        """Its name, or "the candidate" where a policy's files have one for each test set."""
        names = {each.comparison.candidate.run.model for each in self.testsets}
        return names.pop() if len(names) == 1 else "the candidate"

    @property
    def baseline_models(self) -> list[str]:
        names = list(dict.fromkeys(each.comparison.baseline.run.model for each in self.testsets))
        return ["the baseline"] if self.policy.files and len(names) > 1 else names

    @property
    def headline(self) -> str:
        """One sentence to forward: what changed, by how much, and how sure that is."""
        deciding = self.testsets[0]
        action = {
            Verdict.PASS: "may replace",
            Verdict.INCONCLUSIVE: "is not shown to be safe to replace",
            Verdict.REGRESSED: "should not replace",
        }[Verdict.INCONCLUSIVE if self.let_through else self.original_verdict]
        baselines, reason = " and ".join(self.baseline_models), deciding.findings[0].text
        place = f"{deciding.name} where {self.where}" if self.where else deciding.name
        sentence = f"{self.candidate_model} {action} {baselines}: on {place}, {reason}"
        return f"{self.waiver} Without the waiver, {sentence}" if self.waiver else sentence

    @property
    def depends_on_normalizer(self) -> bool:
        return any(other.verdict != self.original_verdict for other in self.sensitivity.values())

    def __bool__(self) -> bool:
        return self.verdict.exit_code == 0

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
            "original_verdict": self.original_verdict,
            "waiver": self.waiver.to_dict() if self.waiver else None,
            "let_through": self.let_through,
            "summary": self.headline,
            "candidate_model": self.candidate_model,
            "policy": self.policy.path,
            "testsets": [each.to_dict() for each in sorted(self.testsets, key=lambda o: o.name)],
            "where": dict(self.where.values) or None,
            "left_out": self.left_out,
        }
        if self.sensitivity:
            data["sensitivity"] = {
                "verdict_depends_on_normalizer": self.depends_on_normalizer,
                "normalizers": {name: other.to_dict() for name, other in self.sensitivity.items()},
            }
        return data
