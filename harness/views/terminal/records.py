"""Stored runs on the terminal."""

from collections.abc import Iterable, Sequence

from harness.measures import MEASURES
from harness.transcripts.records import RunRecord
from harness.transcripts.wording import day_and_time, edits, percent, rate_name
from harness.views.terminal.screen import say, table


def measure_names(records: Iterable[RunRecord]) -> list[str]:
    present = {name for record in records if record.score for name in record.score.measures}
    return [name for name in MEASURES if name in present]


def measure_cells(record: RunRecord, names: Sequence[str]) -> list[str]:
    values = record.score.measures if record.score else {}
    return [MEASURES[name].show(values[name]) if name in values else "" for name in names]


def rate_cells(record: RunRecord) -> list[str]:
    """The rate and its counts."""
    return [percent(record.wer), edits(record.score)] if record.score else ["not comparable", ""]


def rate_title(records: Iterable[RunRecord]) -> str:
    units = {record.score.token for record in records if record.score}
    return rate_name(units.pop()) if len(units) == 1 else "WER"


def show_runs(records: Sequence[RunRecord]) -> None:
    names = measure_names(records)
    table(
        ["model", "test set", "added", rate_title(records), "", *names, ""],
        (
            [
                *(record.model, record.testset, day_and_time(record.created)),
                *rate_cells(record),
                *measure_cells(record, names),
                "; ".join(record.marks),
            ]
            for record in records
        ),
        "lllrl" + "r" * len(names),
    )
    show_signatures(records)


def show_signatures(records: Iterable[RunRecord]) -> None:
    signatures = {record.testset: record.score.signature for record in records if record.score}
    if signatures:
        say("", *(f"{name}: {signature}" for name, signature in sorted(signatures.items())))
