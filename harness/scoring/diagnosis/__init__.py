"""Why a run is wrong, why it changed, and where the reference may be at fault.

`docs/diagnosis.md` gives the rules. NumPy is loaded only when something is diagnosed.
"""

from harness.scoring.diagnosis.change import Change, diagnose_change
from harness.scoring.diagnosis.failures import FAILURE_MODES
from harness.scoring.diagnosis.references import Audit, audit
from harness.scoring.diagnosis.single import Diagnosis

__all__ = ["FAILURE_MODES", "Audit", "Change", "Diagnosis", "audit", "diagnose_change"]
