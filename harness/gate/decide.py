"""The former home of the gate's entry."""

from harness.gate.contest import Contest
from harness.gate.verdicts import Options, decide

__all__ = ["Contest", "Options", "decide"]
