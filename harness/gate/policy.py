"""What a team demands of a release. `docs/gate.md` explains each key."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import Any


class Verdict(StrEnum):
    """The gate's answers, in rising order of severity."""

    PASS = "pass"
    WAIVED = "waived"
    """Only a whole decision is waived, never one test set."""
    INCONCLUSIVE = "inconclusive"
    REGRESSED = "regressed"

    @property
    def severity(self) -> int:
        return list(Verdict).index(self)

    @property
    def exit_code(self) -> int:
        return {Verdict.REGRESSED: 1, Verdict.INCONCLUSIVE: 3}.get(self, 0)


class Role(StrEnum):
    GATE = "gate"
    INFORM = "inform"
    SKIP = "skip"


@dataclass(frozen=True)
class Amount:
    """A change in a rate: the larger of a share of the baseline's rate and a fixed step."""

    relative: Fraction = Fraction(0)
    absolute: Fraction = Fraction(0)

    def of(self, baseline: Fraction) -> Fraction:
        return max(self.relative * baseline, self.absolute)

    def __str__(self) -> str:
        parts = [f"{float(100 * self.relative):g}% relative"] if self.relative else []
        parts += [f"{float(100 * self.absolute):g} points"] if self.absolute else []
        return f"the larger of {' and '.join(parts)}" if len(parts) > 1 else "".join(parts) or "0"


@dataclass(frozen=True)
class MeasureRule:
    tolerance: Amount | None = None
    """This and `margin` default to those of WER."""
    margin: Amount | None = None
    min: Fraction | None = None
    max: Fraction | None = None

    def __str__(self) -> str:
        limits = {
            name: float(v) if isinstance(v, Fraction) else v for name, v in vars(self).items()
        }
        return ", ".join(f"{name} {v}" for name, v in limits.items() if v is not None) or "gated"


@dataclass(frozen=True)
class Cap:
    """How many utterances may show a failure mode."""

    utterances: int = 0
    share: Fraction = Fraction(0)

    def of(self, total: int) -> Fraction | int:
        return self.share * total or self.utterances

    def __str__(self) -> str:
        return f"{float(100 * self.share):g}%" if self.share else str(self.utterances)


@dataclass(frozen=True)
class Rules:
    """The policy's rules for one test set."""

    significance: float = 0.05
    tolerance: Amount = Amount(relative=Fraction(1, 100))
    margin: Amount = Amount(Fraction(10, 100), Fraction(1, 1000))
    max_wer: Fraction | None = None
    inconclusive: Verdict = Verdict.INCONCLUSIVE
    collapse: Verdict = Verdict.INCONCLUSIVE
    allow_copy: bool = False
    slices: tuple[str, ...] = ()
    unit: str | None = None
    pinned: str | None = None
    role: Role = Role.GATE
    measures: dict[str, MeasureRule] = field(default_factory=dict)
    failures: dict[str, Cap] = field(default_factory=dict)

    def describe(self) -> dict[str, str]:
        """Return each rule that is in force, in words."""
        shown: dict[str, Any] = vars(self) | {
            "max_wer": None if self.max_wer is None else f"{float(100 * self.max_wer):g}%",
            "slices": ", ".join(self.slices),
            "measures": "; ".join(f"{name}: {rule}" for name, rule in self.measures.items()),
            "failures": "; ".join(f"{name}: at most {cap}" for name, cap in self.failures.items()),
        }
        return {key: str(value) for key, value in shown.items() if value}


@dataclass(frozen=True)
class TestSetFiles:
    """A test set that a policy describes, so that it needs no database."""

    reference: Path
    baseline: Path
    candidate: Path
    metadata: Path | None = None
    uem: Path | None = None
    missing: str = "refuse"
    extra: str = "refuse"
    processing_time: float | None = None
    scoring: dict[str, Any] = field(default_factory=dict)
    """Options such as `language`, by their names in Python."""


@dataclass(frozen=True)
class Policy:
    source: str = "the default policy"
    """What to call it in a message or on a page. It is never an absolute path."""
    default: Rules = field(default_factory=Rules)
    testsets: dict[str, Rules] = field(default_factory=dict)
    path: str | None = None
    """Its file, if it came from one."""
    files: dict[str, TestSetFiles] = field(default_factory=dict)

    def rules(self, testset: str) -> Rules:
        return self.testsets.get(testset, self.default)

    def locate(self, file: str) -> Path:
        """Return the path of a file that the policy names, starting from the policy's folder."""
        return Path(self.path or "").parent / file
