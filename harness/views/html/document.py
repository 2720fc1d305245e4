"""What all pages share: their history, their limit on size, and how they are written."""

import logging
import math
import shlex
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby

from harness.comparison.trends import HistoryEntry
from harness.transcripts.errors import plural
from harness.views.destination import StrPath, check_destination, write_atomically
from harness.views.html import Page
from harness.views.html.audio import Players
from harness.views.html.environment import render
from harness.views.html.names import short_paths
from harness.views.html.timeline import Timeline
from harness.views.html.utterances import Listing, add_players
from harness.views.labels import Censor, replacing
from harness.views.results import decision, plain, runs

MAX_BYTES = 4_500_000
UTTERANCES = 600
ALL_UTTERANCES = 1800
"""Of all test sets together, so that the page opens quickly."""
ALL_ROWS = 1200
"""Of each kind of table, shared by the test sets."""

_log = logging.getLogger("harness")


class Document:
    def __init__(
        self, page: Page, history: Sequence[HistoryEntry], listings: list[Listing], censor: Censor
    ) -> None:
        self._page, self._listings, self._censor = page, listings, censor
        by_testset = groupby(history, lambda entry: entry.run.testset)
        self.histories = {name: list(entries) for name, entries in by_testset}
        models = [entry.run.model for entry in history]
        models += [side.run.model for listing in listings for side in listing.sides]
        self._scores = [listing.sides[-1].score for listing in listings] or [
            entry.run.score for entry in history if entry.run.score
        ]
        self.shorten = replacing(short_paths(models))

    def write(self, out: StrPath, template: str, **subject: object) -> None:
        check_destination(out)
        page, listings = self._page, self._listings
        worded = [listing for listing in listings if listing.has_words]
        players = Players(page.audio_root) if page.audio else None
        context = subject | {
            "scores": self._scores,
            "page": page,
            "command": shlex.join(page.command),
            "date": f"{datetime.now(UTC):%Y-%m-%d}",
            "listings": listings,
            "worded": worded,
            "audio": "",
            "histories": self.histories,
            "anchors": [each.name for each in listings] or list(self.histories),
            "timeline": Timeline(self.histories),
            "max_rows": min(200, max(10, ALL_ROWS // max(len(listings), len(self.histories), 1))),
            "censor": lambda text: self.shorten(self._censor(text)),
            "decisions": decision,
            "runs": runs,
            "plain": plain,
        }
        notes = []
        if page.text and worded:
            self._fill(worded, MAX_BYTES - len(render(template, **context).encode()))
            shown = plural(sum(len(listing.html) for listing in worded), "utterance")
            notes += [
                f"{out} holds transcript text ({shown} and word lists); --no-text leaves it out"
            ]
        if players:
            add_players(worded, players)
            context["audio"] = summary = players.summary()
            notes += [summary]
        write_atomically(out, render(template, **context))
        for note in notes:
            _log.warning("%s", note)

    def _fill(self, listings: Sequence[Listing], room: float) -> None:
        count = self._page.utterances
        if count is None:
            count = min(UTTERANCES, max(1, ALL_UTTERANCES // len(listings)))
        else:
            room = math.inf
        # Small test sets go first, and leave what they do not need to the larger ones.
        by_size = sorted(listings, key=lambda listing: listing.sides[0].score.reference_words)
        for done, listing in enumerate(by_size):
            room -= listing.fill(count, max(room, 0) / (len(listings) - done))
