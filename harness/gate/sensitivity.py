"""Whether a verdict depends on the normalizer."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec

from harness.gate.decide import Contest, Options, decide
from harness.gate.decision import Decision
from harness.normalizers import NAMES
from harness.pairing.outputs import Paired
from harness.scoring.run import score_runs


def with_sensitivity(decision: Decision, contests: Sequence[Contest], options: Options) -> Decision:
    """Add the same decision under each built-in normalizer."""
    names = list(NAMES)
    if find_spec("whisper_normalizer") is None:
        names.remove("whisper")
        logging.getLogger("harness").info("left out whisper, whose extra is not installed")
    others = {
        name: decide([_under(name, c) for c in contests], decision.policy, Options(options.unit))
        for name in names
    }
    return replace(decision, sensitivity=others)


def _under(normalizer: str, contest: Contest) -> Contest:
    runs = [run for run in (contest.baseline, contest.candidate, contest.pinned) if run]
    outputs = [
        (run.model, Paired(run.outputs, run.absent, run.extra, run.processing_time)) for run in runs
    ]
    settings = replace(contest.candidate.settings, normalizer=normalizer, measures=())
    baseline, candidate, *pinned = score_runs(contest.candidate.references, outputs, settings)
    return Contest(contest.name, baseline, candidate, pinned[0] if pinned else None)
