from .formats import Source as Source
from .gate.decision import Decision as Decision
from .gate.policy import Verdict as Verdict
from .transcripts.counts import Counts as Counts
from .transcripts.counts import Score as Score
from .transcripts.errors import HarnessError as HarnessError
from .views.html import Page as Page
from .workflow.files import compare as compare
from .workflow.files import rank as rank
from .workflow.files import write_report as write_report
from .workflow.metric import Metric as Metric
from .workflow.policy_files import compare_testsets as compare_testsets
from .workflow.project import Project as Project
from .workflow.scores import alignments as alignments
from .workflow.scores import cer as cer
from .workflow.scores import normalize as normalize
from .workflow.scores import score as score
from .workflow.scores import wer as wer

__version__: str
