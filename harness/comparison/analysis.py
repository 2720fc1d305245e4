"""A run's measures and diagnosis, from one pass over its alignment."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from harness.measures import MEASURES, KeywordRow, Measure, Measured, select
from harness.measures.measure import Breakdown, Columns, Meter
from harness.scoring.run import Run

if TYPE_CHECKING:
    from harness.diagnosis import Diagnosis

Metered = dict[Callable[[Run], Meter | None] | None, tuple[Columns, Breakdown]]
"""What each meter counted."""


@dataclass(frozen=True)
class Analysis:
    measured: dict[str, Measured]
    diagnosis: "Diagnosis | None" = None
    keywords: tuple[KeywordRow, ...] = ()
    """Counted for a keyword measure and for the diagnosis."""

    @property
    def values(self) -> dict[str, float | None]:
        return {name: measured.value for name, measured in self.measured.items()}

    def tables(self) -> dict[str, list[dict[str, object]]]:
        """The rows per keyword or per mark of each measure that has some, as JSON data."""
        tabled = ((name, each.table) for name, each in self.measured.items() if each.table)
        return {name: [row.to_dict() for row in table] for name, table in tabled}


def analyze(run: Run, measures: Sequence[str] = (), diagnose: bool = False) -> Analysis:
    chosen = [MEASURES[name] for name in select(measures)]
    wanted = [*chosen, MEASURES["keyword_recall"]] if diagnose else chosen
    readings, diagnosis = _read(run, wanted, diagnose)
    return Analysis(
        {measure.name: _measured(measure, run, readings) for measure in chosen},
        diagnosis,
        _keywords(readings),
    )


def _keywords(readings: Metered) -> tuple[KeywordRow, ...]:
    rows = (row for _, table in readings.values() for row in table)
    return tuple(row for row in rows if isinstance(row, KeywordRow))


def _read(run: Run, measures: list[Measure], diagnose: bool) -> tuple[Metered, "Diagnosis | None"]:
    """Stream the alignment past the meters, unless nothing needs it."""
    widths = {measure.meter: measure.width for measure in measures if measure.meter}
    meters = {start: meter for start in widths if (meter := start(run))}
    # Only the alignment knows which of a reference's alternatives was scored.
    optional = [] if run.references.alternatives else [m.meter for m in measures if m.direct]
    if not diagnose and all(start in optional for start in meters):
        return {}, None
    examiner = None
    if diagnose:
        from harness.diagnosis.single import Examiner

        examiner = Examiner(run)
    columns = {start: [array("q") for _ in range(widths[start])] for start in meters}
    for batch in run.alignments():
        for start, meter in meters.items():
            counts = zip(*meter.count(batch), strict=True)
            for column, more in zip(columns[start], counts, strict=bool(batch)):
                column.extend(more)
        if examiner:
            examiner.add(batch)
    readings: Metered = {start: (columns[start], meters[start].table()) for start in meters}
    return readings, examiner.diagnosis(_keywords(readings)) if examiner else None


def _measured(measure: Measure, run: Run, readings: Metered) -> Measured:
    if measure.ratio is None:
        return Measured(measure, measure.time(run) if measure.time else None)
    if measure.meter in readings:
        columns, table = readings[measure.meter]
    elif measure.direct:
        columns, table = measure.direct(run), ()
    else:
        columns, table = [array("q", [0]) * len(run.references)] * measure.width, ()
    numerator, denominator = measure.ratio(*map(sum, columns))
    value = numerator / denominator if denominator else None
    return Measured(measure, value, columns, table if measure.tabled else ())
