"""The three pages: a comparison, one model's errors, and the project's overview."""

import logging
import math
import shlex
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from harness.comparison.analysis import analyze
from harness.comparison.profile import Profile
from harness.comparison.runs import AnalyzedRun, MeasureChange
from harness.comparison.trends import HistoryEntry, leaderboard
from harness.diagnosis import FAILURE_MODES, diagnose_change
from harness.gate.decision import Decision, Outcome
from harness.measures import MEASURES
from harness.transcripts.errors import plural
from harness.views.destination import StrPath, check_destination, write_atomically
from harness.views.html import HTML_SUFFIXES, Page, leads
from harness.views.html.environment import environment
from harness.views.html.utterances import DEFAULT_COUNT, Listing

MAX_BYTES = 4_500_000
ALL_UTTERANCES = 1500
"""Of all test sets together, so that the page opens quickly."""
ALL_ROWS = 1200
"""Shared by the test sets' tables of slices and of history."""

_FAILURES = [("failure", name) for name in FAILURE_MODES]


def write_comparison(
    out: StrPath, decision: Decision, history: Sequence[HistoryEntry], page: Page | None = None
) -> None:
    outcomes = [_diagnosed(outcome) for outcome in decision.testsets]
    listings = []
    for number, outcome in enumerate(outcomes, 1):
        compared = outcome.comparison
        assert outcome.diagnosis is not None
        parts = [*compared.slices, *compared.contributors, *compared.speakers]
        keys = [*_FAILURES, *(leads.part_key(part.field, part.value) for part in parts)]
        sides = compared.baseline, compared.candidate
        lists = leads.of_change(outcome.diagnosis)
        listings.append(Listing(number, outcome.name, sides, lists, keys))
    subject = replace(decision, testsets=outcomes)
    _write(
        out, "comparison", page, listings, history, decision=subject, measure_change=MeasureChange
    )


def write_profiles(
    out: StrPath,
    profiles: Sequence[Profile],
    history: Sequence[HistoryEntry],
    page: Page | None = None,
) -> None:
    listings = []
    for number, each in enumerate(profiles, 1):
        keys = [*_FAILURES, *(leads.part_key(field, value) for field, value, _ in each.slices)]
        listings.append(Listing(number, each.testset, [each.side], leads.of_side(each.side), keys))
    _write(out, "profile", page, listings, history, profiles=profiles)


def write_overview(out: StrPath, history: Sequence[HistoryEntry], page: Page | None = None) -> None:
    board = leaderboard([step.run for step in history])
    _write(out, "overview", page, [], history, board=board)


def _diagnosed(outcome: Outcome) -> Outcome:
    """A gate skips the diagnosis, since its verdict does not need one."""
    if outcome.diagnosis:
        return outcome
    old, new = (
        replace(side, analysis=analyze(side.run, list(side.score.measures), diagnose=True))
        for side in (outcome.comparison.baseline, outcome.comparison.candidate)
    )
    return replace(
        outcome,
        comparison=replace(outcome.comparison, baseline=old, candidate=new),
        diagnosis=diagnose_change(old.run, old.diagnosis, new.run, new.diagnosis),
    )


def _measures(sides: Sequence[AnalyzedRun]) -> dict[str, list[float | None]]:
    """Each model's value of the measures that were asked for, and of the times that are known."""
    times = [name for name, measure in MEASURES.items() if measure.ratio is None]
    values = [analyze(side.run, times).values | side.score.measures for side in sides]
    rows = {name: [each[name] for each in values] for name in MEASURES if name in values[0]}
    return {name: row for name, row in rows.items() if any(value is not None for value in row)}


def _write(
    out: StrPath,
    kind: str,
    page: Page | None,
    listings: list[Listing],
    history: Sequence[HistoryEntry],
    **subject: Any,
) -> None:
    check_destination(out, suffixes=HTML_SUFFIXES)
    page = page or Page()
    trends: dict[str, list[HistoryEntry]] = {}
    for step in history:
        trends.setdefault(step.run.testset, []).append(step)
    context = subject | {
        "page": page,
        "command": shlex.join(page.command),
        "date": f"{datetime.now(UTC):%Y-%m-%d}",
        "listings": listings,
        "measures": [_measures(listing.sides) for listing in listings],
        "trends": trends,
        "max_rows": min(60, max(3, ALL_ROWS // max(len(listings), len(trends), 1))),
        "part_key": leads.part_key,
    }
    template = environment().get_template(f"{kind}.html.j2")
    if page.text and listings:
        _fill(listings, page.utterances, MAX_BYTES - len(template.render(context).encode()))
    write_atomically(out, template.render(context))
    if page.text and listings:
        shown = plural(sum(len(listing.articles) for listing in listings), "utterance")
        logging.getLogger("harness").warning(
            "%s holds transcript text (%s and word lists); --no-text leaves it out", out, shown
        )


def _fill(listings: list[Listing], count: int | None, room: float) -> None:
    """Small test sets go first, and leave what they do not need to the larger ones."""
    if count is None:
        count = min(DEFAULT_COUNT, max(1, ALL_UTTERANCES // len(listings)))
    else:
        room = math.inf
    by_size = sorted(listings, key=lambda listing: listing.sides[0].score.reference_words)
    for done, listing in enumerate(by_size):
        room -= listing.fill(count, max(room, 0) / (len(listings) - done))
