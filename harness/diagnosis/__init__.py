"""Why a run is wrong, why it changed, and where the reference may be at fault.

`docs/diagnosis.md` gives the rules. NumPy is loaded only when something is diagnosed.
"""

from harness.diagnosis.change import ChangeDiagnosis, diagnose_change
from harness.diagnosis.failures import FAILURE_MODES
from harness.diagnosis.references import Audit, audit
from harness.diagnosis.single import Diagnosis

__all__ = ["FAILURE_MODES", "Audit", "ChangeDiagnosis", "Diagnosis", "audit", "diagnose_change"]
