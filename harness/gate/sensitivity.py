"""Whether a verdict depends on the normalizer."""

from collections.abc import Sequence
from dataclasses import replace

from harness.gate.decide import Contest, Options, decide
from harness.gate.decision import Decision


def with_sensitivity(decision: Decision, contests: Sequence[Contest], options: Options) -> Decision:
    return decide(contests, decision.policy, replace(options, sensitivity=True), decision.left_out)
