"""The HTML report."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.transcripts.errors import HarnessError
from harness.views.destination import StrPath


@dataclass(frozen=True)
class Page:
    """What a report holds."""

    text: bool = True
    """Whether any word of a transcript may appear."""
    utterances: int | None = None
    """How many to show for each test set. By default, as many as keep the file small."""
    command: Sequence[str] = ()
    """The words of the command that reproduces it."""
    audio: bool = False
    """Whether each utterance that is shown gets a player."""
    audio_root: StrPath | None = None
    """Where the audio lies on this machine."""

    def __post_init__(self) -> None:
        if self.audio and not self.text:
            raise HarnessError(
                "--audio cannot go with --no-text: the audio holds every word. Leave one out."
            )
