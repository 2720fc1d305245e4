"""Noticing that the right words go to the wrong speaker, which WER cannot see."""

from harness.comparison.runs import Comparison
from harness.measures import MEASURES
from harness.scoring.run import Run
from harness.transcripts.wording import percent

ATTRIBUTION_MEASURES = "cpwer", "wder"
NOTABLE_RISE = 0.01
"""Of WDER. A few recordings can never show a rise to be significant."""


def has_attribution(run: Run) -> bool:
    """Return whether both the references and the output say who said which words."""
    applies = MEASURES["wder"].in_all
    return applies is not None and applies(run)


def attribution_note(compared: Comparison) -> str:
    """Return a sentence if the candidate attributes words worse than the baseline, or else ""."""
    old, new = compared.baseline.run, compared.candidate.run
    if has_attribution(old) and not has_attribution(new):
        return (
            f"Speaker attribution got worse: {new.model} names no speakers, and {old.model} does."
        )
    change = compared.measures["wder"].difference if "wder" in compared.measures else None
    if change is None or (change.p_value > compared.level and change.loss < NOTABLE_RISE):
        return ""
    moves = " and ".join(
        f"{each.measure.title} from {percent(each.baseline)} to {percent(each.candidate)}"
        for each in (compared.measures[name] for name in ATTRIBUTION_MEASURES)
    )
    return f"Speaker attribution got worse: {moves}. To gate it, set measures.cpwer = true."
