"""The clips that a page embeds, within its limit on size."""

import base64
import logging
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from harness.align.origins import origins
from harness.audio import MP3_BITS, Clip, as_mp3, find_clips, require_decoder, seconds_of
from harness.scoring.run import Run
from harness.transcripts.errors import HarnessError, plural
from harness.views.destination import StrPath

MAX_BYTES = 20_000_000
"""Of all audio in one page: about 80 minutes."""
_BYTES_A_SECOND = MP3_BITS / 8 * 4 / 3
_LEAD_IN = 0.5
"""Seconds that are played before a word."""


class Player(NamedTuple):
    source: Markup
    """The clip as a data address."""
    times: list[float] | None
    """Where to start playing for each reference word and for the end, if words have times."""


class Players:
    """Makes the players of one page. The clips that are asked for first get the room."""

    def __init__(self, root: StrPath | None) -> None:
        require_decoder()
        self._root, self._room, self._embedded = root, MAX_BYTES, 0
        self._clips: dict[int, list[Clip | None]] = {}
        self._times: dict[tuple[int, int], list[float] | None] = {}
        self._left_out: Counter[str] = Counter()

    def player(
        self, runs: Sequence[Run], row: int, tokens: list[str], part: range | None = None
    ) -> Player | None:
        """Return an utterance's player, or `None` if its clip is left out.

        `tokens` are its normalized reference. Where words have times, `part` cuts the clip to those
        tokens.
        """
        if id(references := runs[0].references) not in self._clips:
            self._clips[id(references)] = find_clips(references, self._root)
        if (clip := self._clips[id(references)][row]) is None:
            return self._leave_out("not found")
        if (key := (id(references), row)) not in self._times:
            self._times[key] = _word_times(runs, row, tokens)
        times = self._times[key]
        if times and part is not None and len(part) < len(tokens):
            start = max(0, times[part.start] - _LEAD_IN)
            clip = clip._replace(start=start, duration=times[part.stop] + _LEAD_IN - start)
        try:
            if seconds_of(clip) * _BYTES_A_SECOND > self._room:
                return self._leave_out(f"past the limit of {MAX_BYTES // 10**6} MB")
            data = base64.b64encode(as_mp3(clip)).decode()
        except HarnessError as error:
            logging.getLogger("harness").warning("%s", error)
            return self._leave_out("not decoded")
        if len(data) > self._room:
            return self._leave_out(f"past the limit of {MAX_BYTES // 10**6} MB")
        self._room, self._embedded = self._room - len(data), self._embedded + 1
        first = (clip.start or 0) + _LEAD_IN
        starts = times and [round(max(0, time - first), 2) for time in times]
        return Player(Markup(f"data:audio/mpeg;base64,{data}"), starts)

    def summary(self) -> str:
        """Return how many clips the page holds and leaves out. Refuse if no audio was found."""
        if not self._embedded and self._left_out.keys() == {"not found"}:
            raise HarnessError("no audio was found. Say where the files lie with --audio-root DIR.")
        causes = ", ".join(f"{count:,} {cause}" for cause, count in self._left_out.items())
        left_out = f"{self._left_out.total():,} left out ({causes})" if causes else "none left out"
        return f"{plural(self._embedded, 'audio clip')} embedded, {left_out}."

    def _leave_out(self, cause: str) -> Player | None:
        self._left_out[cause] += 1
        return None


def _word_times(runs: Sequence[Run], row: int, tokens: list[str]) -> list[float] | None:
    """Return when each token starts and the last one ends, by the first side with timed words."""
    for side in (runs[0].references, *(run.outputs for run in reversed(runs))):
        segments = side.segments[row] if side.segments else []
        timed = [word for each in segments if each.words for word in zip(*each.words, strict=True)]
        if timed:
            texts, starts, ends = zip(*sorted(timed, key=lambda word: word[1]), strict=True)
            found = origins(tokens, texts, runs[0].texts.normalizers[row].words)
            # A word that this side lacks was said after the one before it.
            before = (starts[0], *ends)
            return [*((starts if each else before)[each.start] for each in found), ends[-1]]
    return None
