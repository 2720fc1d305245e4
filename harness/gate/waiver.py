"""A person's acceptance of one verdict, and what exactly it covers."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from hashlib import sha256
from typing import Any

from harness.comparison.where import Where
from harness.gate.outcome import Outcome
from harness.gate.policy import Policy
from harness.scoring.run import Run
from harness.transcripts.model import Transcripts
from harness.transcripts.wording import day_and_time


@dataclass(frozen=True)
class Waiver:
    user: str
    reason: str
    created: datetime

    def __str__(self) -> str:
        return f'{self.user} accepted this on {day_and_time(self.created)}: "{self.reason}".'

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"created": self.created.isoformat()}


def fingerprint(outcomes: Sequence[Outcome], policy: Policy, where: Where) -> str:
    """Return a digest of the runs, test set versions, rules and verdicts of a decision.

    It leaves out what changes no verdict: the policy's path and layout, and what else is shown.
    """
    rules = {name: asdict(each) for name, each in policy.testsets.items()}
    covered: list[object] = [asdict(policy.default), rules, dict(where.values)]
    for outcome in sorted(outcomes, key=lambda each: each.name):
        compared = outcome.comparison
        sides = [compared.candidate, compared.baseline]
        sides += [outcome.pinned.baseline] if outcome.pinned else []
        covered += [outcome.name, outcome.version, outcome.verdict, compared.unit]
        covered += [_content(compared.candidate.run.references), *(_run(s.run) for s in sides)]
    return sha256(json.dumps(covered, sort_keys=True, default=str).encode()).hexdigest()


def _run(run: Run) -> list[object]:
    settings = asdict(replace(run.settings, measures=()))
    return [run.model, run.signature, settings, _content(run.outputs), run.processing_time]


def _content(transcripts: Transcripts) -> list[object]:
    return [transcripts.texts, transcripts.fields, transcripts.segments]
