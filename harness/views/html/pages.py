"""What the three pages hold: a comparison, one model's errors, and the project's overview."""

from collections.abc import Sequence
from dataclasses import replace

from harness.comparison.analysis import analyze
from harness.comparison.profile import Profile
from harness.comparison.runs import AnalyzedRun, Comparison, MeasureChange
from harness.comparison.standings import Leaderboard
from harness.comparison.trends import HistoryEntry
from harness.comparison.where import Where
from harness.diagnosis import diagnose_change
from harness.gate.decision import Decision
from harness.gate.outcome import Outcome
from harness.measures import MEASURES
from harness.views.blocks import Block
from harness.views.destination import StrPath
from harness.views.html import Page
from harness.views.html.charts import SpeedChart
from harness.views.html.document import Document
from harness.views.html.lanes import lanes
from harness.views.html.utterances import Listing
from harness.views.labels import censor_decision, censor_fields, censor_profiles
from harness.views.results import decision as decisions
from harness.views.results import diagnosis, overview, plain, ranking, score, slices
from harness.views.results.meaning import meaning_blocks
from harness.views.results.speakers import speaker_blocks
from harness.views.results.where import narrowing

RANKED_ROWS = 10


def write_comparison(
    out: StrPath, decision: Decision, history: Sequence[HistoryEntry], page: Page | None = None
) -> None:
    page = page or Page()
    listings = [_changes(number, each, page) for number, each in enumerate(decision.testsets, 1)]
    roles = {each.name: decisions.roles(each) for each in decision.testsets}
    document = Document(page, history, listings, str if page.text else censor_decision(decision))
    verdicts = {each.name: decisions.tone(each) for each in decision.testsets}
    measures = [decisions.measure_table(_with_times(o.comparison), o) for o in decision.testsets]
    document.write(
        out, "comparison", decision=decision, measures=measures, roles=roles, verdicts=verdicts
    )


def write_profiles(
    out: StrPath,
    profiles: Sequence[Profile],
    history: Sequence[HistoryEntry],
    page: Page | None = None,
    where: Where | None = None,
) -> None:
    page = page or Page()
    listings = []
    for number, each in enumerate(profiles, 1):
        why = [diagnosis.failure_table(each.diagnosis)]
        if page.text:
            why += (
                diagnosis.edit_table(each.diagnosis),
                score.keyword_table(each.side.analysis.keywords),
            )
        tables = list(slices.slice_tables(each))
        listings.append(_listing(number, each.testset, [each.side], tables, why, page))
    document = Document(page, history, listings, str if page.text else censor_profiles(profiles))
    measures = [score.value_table(p.side.score, _times(p.side)) for p in profiles]
    answer = list(plain.profile_answer(profiles, history))
    answer[1:1] = narrowing(where)
    document.write(out, "profile", profiles=profiles, measures=measures, answer=answer)


def write_overview(
    out: StrPath,
    history: Sequence[HistoryEntry],
    board: Leaderboard,
    page: Page | None = None,
    testsets: Sequence[str] = (),
    measures: Sequence[str] = (),
    where: Where | None = None,
) -> None:
    """`testsets` are all that the page covers, with runs or not; `measures` those asked for."""
    page = page or Page()
    document = Document(page, history, [], str if page.text else censor_fields(board))
    histories = document.histories
    state = overview.State(histories, board)
    answer = state.answer()
    answer[1:1] = narrowing(where)
    lead = [board.summary, state.places() * (len(board.standings) > RANKED_ROWS)]
    speeds = {name: SpeedChart(entries, document.shorten) for name, entries in histories.items()}
    document.write(
        out,
        "overview",
        answer=answer,
        models=len(board.standings),
        state=[state.table(measures), overview.step_table(histories)],
        without_runs=[name for name in testsets if name not in histories],
        ranking=[*lead, *ranking.leaderboard_blocks(board, measures, RANKED_ROWS, counts=False)],
        measures=measures,
        speeds={name: chart for name, chart in speeds.items() if chart.points},
    )


def _changes(number: int, outcome: Outcome, page: Page) -> Listing:
    """Return where and why a test set changed, in the comparison that its verdict rests on."""
    compared, passed = decisions.deciding(outcome), decisions.tone(outcome) == "pass"
    old, new = sides = _diagnosed(compared.baseline), _diagnosed(compared.candidate)
    change = outcome.diagnosis if compared is outcome.comparison else None
    change = change or diagnose_change(old.run, old.diagnosis, new.run, new.diagnosis)
    why = [diagnosis.change_summary(change), diagnosis.failure_changes(change)]
    why += diagnosis.word_changes(change) if page.text else ()
    where = slices.where_changed(compared, passed)
    listing = _listing(number, outcome.name, sides, where, why, page)
    return replace(listing, folded=passed and number > 1, pinned=compared is outcome.pinned)


def _listing(
    number: int,
    name: str,
    sides: Sequence[AnalyzedRun],
    where: Sequence[Block],
    why: Sequence[Block],
    page: Page,
) -> Listing:
    """Return a test set's tables, with those that every page has for its measures and speakers."""
    why = [*why, *(meaning_blocks(sides) if page.text else ())]
    why += score.measure_tables(sides[-1].analysis)
    tables = speaker_blocks([(side.run.model, side.diagnosis) for side in sides])
    drawn = lanes(sides, f"speakers{number}", page.text)
    return Listing(number, name, sides, where, why, tables, drawn)


def _diagnosed(side: AnalyzedRun) -> AnalyzedRun:
    """Return the run with a diagnosis, which a gate does without."""
    if side.analysis.diagnosis:
        return side
    # Some measures are slow, so they are not counted again.
    found = analyze(side.run, diagnose=True)
    return replace(side, analysis=replace(found, score=side.score, measured=side.analysis.measured))


def _times(side: AnalyzedRun) -> dict[str, float | None]:
    """Return the measures of speed that the run has times for."""
    times = [name for name, measure in MEASURES.items() if measure.ratio is None]
    values = analyze(side.run, times).values if side.run.is_timed else {}
    return {name: values[name] for name in times if values.get(name) is not None}


def _with_times(compared: Comparison) -> dict[str, MeasureChange]:
    old, new = _times(compared.baseline), _times(compared.candidate)
    times = {n: MeasureChange(MEASURES[n], old.get(n), new.get(n), None) for n in old | new}
    return compared.measures | times
