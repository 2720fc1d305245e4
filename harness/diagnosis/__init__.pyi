from .change import ChangeDiagnosis as ChangeDiagnosis
from .change import diagnose_change as diagnose_change
from .failures import FAILURE_MODES as FAILURE_MODES
from .references import Audit as Audit
from .references import audit as audit
from .single import Diagnosis as Diagnosis
from .single import Examiner as Examiner
