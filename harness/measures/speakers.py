"""Who said what: the measures of `docs/speakers.md`. Their code loads when one is asked for."""

from typing import Any

from harness.measures.measure import Measure
from harness.scoring import speakers


def _errors_in_total(*sums: Any) -> tuple[Any, Any]:
    return sum(sums[:-1]), sums[-1]


def _measure(
    name: str, title: str, needs: str = "at least one reference word", width: int = 2
) -> Measure:
    """Return a measure whose `width` counts are its kinds of errors and then the total."""
    return Measure(
        name,
        title,
        needs,
        ratio=_errors_in_total,
        width=width,
        direct=lambda run: speakers.columns(run, name, width),
        in_all=lambda run: speakers.applies(run, name),
        signature=lambda run: speakers.collar_signature(run, name),
        by_recording=True,
    )


MEASURES = (
    _measure("cpwer", "cpWER"),
    _measure("tcpwer", "tcpWER"),
    _measure("tcorcwer", "tcORC-WER"),
    _measure("wder", "WDER", "a hit or a substitution"),
    _measure("der", "DER", "speech in the scored time of the references", width=4),
)
