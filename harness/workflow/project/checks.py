"""Checks on what a project is given."""

from collections.abc import Callable

from harness.formats import Source
from harness.transcripts.errors import HarnessError
from harness.transcripts.wording import printable
from harness.workflow.inputs import Texts

MAX_LENGTH = 200

Consent = bool | Callable[[str], bool]
"""Whether data may be lost, or a function that is told what would be and decides."""


def require_consent(yes: Consent, consequence: str) -> None:
    if not (yes(consequence) if callable(yes) else yes):
        raise HarnessError(f"{consequence} Nothing was changed. Pass yes=True to go ahead.")


def check_name(kind: str, name: str) -> None:
    if not 0 < len(name) <= MAX_LENGTH or name != name.strip() or name != printable(name):
        raise HarnessError(
            f"{name[:MAX_LENGTH]!r} cannot name a {kind}. Use 1 to {MAX_LENGTH} characters, "
            "without control characters or spaces at either end."
        )


def file_or_texts(given: Texts) -> Texts:
    """Take a lone `str` for a path, since nobody registers a single sentence."""
    return Source(given) if isinstance(given, str) else given


def changed_meanwhile(kind: str, name: str) -> HarnessError:
    return HarnessError(f"another command changed {kind} {name!r} meanwhile. Run this one again.")
