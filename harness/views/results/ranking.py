"""Models ranked, with their intervals and ties."""

from collections.abc import Iterator, Sequence

from harness.comparison.field_table import FieldTable
from harness.comparison.ranking import Place, Ranking
from harness.comparison.standings import Leaderboard, Standing
from harness.comparison.where import Where
from harness.transcripts.records import RunRecord
from harness.transcripts.wording import percent, span
from harness.views.blocks import Block, TableBlock, TableRow
from harness.views.results.records import NO_RUNS, measure_cell, narrowing, rate_cells, signatures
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


def show_field_table(table: FieldTable) -> None:
    show(field_tables(table), continued=True)


def show_leaderboard(
    board: Leaderboard, measures: Sequence[str] = (), where: Where | None = None
) -> None:
    if not board.standings:
        show([NO_RUNS])
        return
    records = [run for standing in board.standings for run in standing.runs.values()]
    show(
        [*narrowing(where), *leaderboard_blocks(board, measures), "Signatures", signatures(records)]
    )


def ranking_table(ranking: Ranking, title: str, first: int | None = None) -> TableBlock:
    rows = [
        TableRow(
            (place.model, *_standing(place, ranking)),
            bar=(*place.interval, place.rate)
            if place.interval and place.rate is not None
            else None,
        )
        for place in ranking.places
    ]
    header = "model", title, "rank", "95% interval", "standing"
    return TableBlock("Ranking", header, rows, "lrrr", first, _NOTE)


def leaderboard_blocks(
    board: Leaderboard, measures: Sequence[str] = (), first: int | None = None
) -> Iterator[Block]:
    yield board.summary
    several = len(board.testsets) > 1
    yield ranking_table(board.ranking, "average " * several + board.rate_name, first)
    for measure in (None, *measures):
        for start in range(0, len(board.testsets), COLUMNS):
            names = board.testsets[start : start + COLUMNS]
            rows = [_by_testset(each, names, measure) for each in board.standings]
            title = f"{measure or board.rate_name} on each test set"
            yield TableBlock(title, ("model", *names), rows, "l" + "r" * len(names), first)
    if several:
        yield f"The average weighs these alike: {', '.join(board.averaged) or 'none'}."
    yield from (f"{name} is left out for all models: {r}." for name, r in board.left_out.items())
    for name, tables in board.tables.items():
        yield from (each for table in tables for each in field_tables(table, f" on {name}"))


def field_tables(table: FieldTable, place: str = "") -> Iterator[Block]:
    """Yield the table of models against a field's values. A star marks a tie with the best."""
    models = sorted({each.model for row in table.rows for each in row.ranking.places})
    cut = f", the worst {len(table.rows)} of {table.values:,}" * (table.values > len(table.rows))
    for start in range(0, len(models), COLUMNS):
        names, rows = models[start : start + COLUMNS], []
        for row in table.rows:
            places = map(row.ranking.place, names)
            rates = ("* " * bool(each.tied_with_best) + percent(each.rate) for each in places)
            value = "(none)" if row.value is None else row.value
            rows.append(TableRow((f"{table.field} {value}", f"{row.reference_words:,}", *rates)))
        title = f"By {table.field}{place}{cut}"
        yield TableBlock(title, ("", "N", *names), rows, "lr" + "r" * len(names))
    if len(models) > 1:
        yield ["* the best in its row, or tied with it"]


def _standing(place: Place, ranking: Ranking) -> tuple[str, ...]:
    if place.rate is None:
        return "incomplete", "", "", "cannot be ranked"
    tie = "best" if place.model == ranking.winner else _TIES[place.tied_with_best]
    return percent(place.rate), str(place.rank or ""), span(place.interval, percent), tie


def _by_testset(standing: Standing, testsets: Sequence[str], measure: str | None) -> TableRow:
    runs = [standing.runs.get(name) for name in testsets]
    return TableRow(
        (standing.model, *(_cell(run, measure, len(testsets)) if run else "no run" for run in runs))
    )


def _cell(run: RunRecord, measure: str | None, columns: int) -> str:
    rate = "  ".join(rate_cells(run)[: 2 if columns == 1 else 1]).strip()
    value = measure_cell(run, measure) if measure else rate
    return f"{value} ({'; '.join(run.marks)})" if run.marks else value
