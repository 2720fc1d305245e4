"""Regression tracking for speech recognition: did it get worse, where, and may we ship it?"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from harness.formats import Source
    from harness.gate.decision import Decision
    from harness.gate.policy import Verdict
    from harness.transcripts.counts import Counts, Score
    from harness.transcripts.errors import HarnessError
    from harness.views.html import Page
    from harness.workflow.files import alignments, cer, compare, normalize, score, wer, write_report
    from harness.workflow.project import Project

__version__ = "0.1.0"
__all__ = [
    "Counts",
    "Decision",
    "HarnessError",
    "Page",
    "Project",
    "Score",
    "Source",
    "Verdict",
    "alignments",
    "cer",
    "compare",
    "normalize",
    "score",
    "wer",
    "write_report",
]

# Each name is imported when first used, so that `--help` and `wer` never wait for SQLAlchemy.
_HOMES = {
    "Counts": "transcripts.counts",
    "Decision": "gate.decision",
    "HarnessError": "transcripts.errors",
    "Page": "views.html",
    "Project": "workflow.project",
    "Score": "transcripts.counts",
    "Source": "formats",
    "Verdict": "gate.policy",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'harness' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"harness.{_HOMES.get(name, 'workflow.files')}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
