"""Models ranked, with their intervals and ties."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from harness.comparison.field_table import FieldTable
from harness.comparison.ranking import Placing, Ranking
from harness.comparison.standings import Leaderboard, Standing
from harness.comparison.where import Where
from harness.transcripts.counts import Score
from harness.transcripts.records import RunRecord
from harness.transcripts.wording import percent, span, tokens
from harness.views.blocks import Block, TableBlock, TableRow
from harness.views.results.records import NO_RUNS, measure_cell, rate_cells, signatures
from harness.views.results.where import narrowing
from harness.views.terminal.screen import show

COLUMNS = 6
"""Test sets or models side by side. More go in a further table, so that each fits on paper."""

_TIES = {True: "tied with the best", False: "significantly behind", None: ""}
_NOTE = (
    "The true rate very likely lies within the interval. Models tied with the best may differ from "
    "it by chance alone. Ties come from a test on the same utterances, so intervals can overlap "
    "where one model is still significantly behind."
)


def show_ranking(ranking: Ranking, title: str = "WER") -> None:
    """Print the ranking of several outputs, after their scores."""
    show([ranking_table(ranking, title), ranking.summary], continued=True)


def show_field_table(table: FieldTable, score: Score | None = None) -> None:
    """`score` is any of the models', and names the rate."""
    show(field_tables(table, score), continued=True)


def show_leaderboard(
    board: Leaderboard, measures: Sequence[str] = (), where: Where | None = None
) -> None:
    if not board.standings:
        show([NO_RUNS])
        return
    records = [run for standing in board.standings for run in standing.runs.values()]
    show(
        [
            *narrowing(where),
            board.summary,
            *leaderboard_blocks(board, measures),
            "Signatures",
            signatures(records),
        ]
    )


def ranking_table(
    ranking: Ranking, title: str, first: int | None = None, marks: Mapping[str, str] | None = None
) -> TableBlock:
    rows = []
    for place in ranking.places:
        bar = (*place.interval, place.rate) if place.interval and place.rate is not None else None
        cells = place.model, *_standing(place, ranking), (marks or {}).get(place.model, "")
        rows.append(TableRow(cells, bar=bar))
    header = "model", title, "rank", "95% interval", "standing", ""
    return TableBlock("Ranking", header, rows, "lrrr", first, _NOTE)


def leaderboard_blocks(
    board: Leaderboard, measures: Sequence[str] = (), first: int | None = None, counts: bool = True
) -> Iterator[Block]:
    """Yield the ranking and the rates behind it. `counts` adds those of a single test set."""
    several = len(board.testsets) > 1
    marks = {each.model: "; ".join(_common_marks(each)) for each in board.standings}
    yield ranking_table(board.ranking, "average " * several + board.rate_name, first, marks)
    if several:
        yield f"The average weighs these alike: {', '.join(board.averaged) or 'none'}."
    yield from (f"{name} is left out for all models: {r}." for name, r in board.left_out.items())
    runs = [run for each in board.standings for run in each.runs.values()]
    scores = {run.testset: run.score for run in runs if run.score}
    by_rate: dict[str, list[str]] = {}
    for name in board.testsets if several or counts or board.left_out else ():
        by_rate.setdefault(scores[name].title if name in scores else "WER", []).append(name)
    tables: list[tuple[str, str | None, list[str]]] = [(t, None, own) for t, own in by_rate.items()]
    for title, measure, testsets in tables + [(each, each, board.testsets) for each in measures]:
        for names in _side_by_side(testsets):
            rows = [_by_testset(each, names, measure, not several) for each in board.standings]
            header, align = ("model", *names), "l" + "r" * len(names)
            yield TableBlock(f"{title} on each test set", header, rows, align, first)
    for name, own in board.tables.items():
        for table in own:
            yield from field_tables(table, scores.get(name), f" on {name}")


def field_tables(table: FieldTable, score: Score | None, place: str = "") -> Iterator[Block]:
    """Yield the table of models against a field's values. A star marks a tie with the best."""
    errors: dict[str, float] = defaultdict(float)
    for row in table.rows:
        for each in row.ranking.places:
            errors[each.model] += (each.rate or 0) * row.reference_words
    models = sorted(errors, key=lambda model: (errors[model], model))
    cut = f", the worst {len(table.rows)} of {table.values:,}" * (table.values > len(table.rows))
    title = f"By {table.field}{place}{cut}" + (f" ({score.title})" if score else "")
    scale = 10**6 if score and score.rate == "der" else 1  # Speech is counted in microseconds.
    for names in _side_by_side(models):
        rows = []
        for row in table.rows:
            places = map(row.ranking.place, names)
            rates = ("* " * bool(each.tied_with_best) + percent(each.rate) for each in places)
            name = f"{table.field} {'(none)' if row.value is None else row.value}"
            rows.append(TableRow((name, f"{row.reference_words / scale:,.0f}", *rates)))
        header = "", tokens(score) if score else "N", *names
        yield TableBlock(title, header, rows, "lr" + "r" * len(names))
    if len(models) > 1:
        units = " or ".join(dict.fromkeys(row.ranking.unit for row in table.rows))
        yield [f"* the best in its row, or tied with it (paired test by {units})"]


def _side_by_side(names: Sequence[str]) -> list[Sequence[str]]:
    return [names[start : start + COLUMNS] for start in range(0, len(names), COLUMNS)]


def _standing(place: Placing, ranking: Ranking) -> tuple[str, ...]:
    if place.rate is None:
        return "incomplete", "", "", "cannot be ranked"
    tie = "best" if place.model == ranking.winner else _TIES[place.tied_with_best]
    return percent(place.rate), str(place.rank or ""), span(place.interval, percent), tie


def _common_marks(standing: Standing) -> list[str]:
    first, *others = standing.runs.values()
    return [mark for mark in first.marks if all(mark in run.marks for run in others)]


def _by_testset(
    standing: Standing, testsets: Sequence[str], measure: str | None, counts: bool
) -> TableRow:
    common = _common_marks(standing)

    def cell(run: RunRecord) -> str:
        rate = "  ".join(rate_cells(run)[: 1 + counts]).strip()
        own = [mark for mark in run.marks if mark not in common]
        return _marked(measure_cell(run, measure) if measure else rate, own)

    runs = map(standing.runs.get, testsets)
    return TableRow((_marked(standing.model, common), *(cell(r) if r else "no run" for r in runs)))


def _marked(text: str, marks: Sequence[str]) -> str:
    return f"{text} ({'; '.join(marks)})" if marks else text
