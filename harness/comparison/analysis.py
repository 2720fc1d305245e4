"""A run's measures and diagnosis, from one pass over its alignment."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace

import harness.diagnosis
from harness.measures import MEASURES, Measure, Measured, measures_for
from harness.measures.measure import Breakdown, Columns
from harness.scoring.run import Run
from harness.scoring.signatures import with_parts
from harness.transcripts.counts import Pooled, Score
from harness.transcripts.keywords import KeywordRow

Metered = dict[object, tuple[Columns, Breakdown]]
"""What each meter counted, by the function that starts it."""


@dataclass(frozen=True)
class Analysis:
    score: Score
    measured: dict[str, Measured]
    diagnosis: "harness.diagnosis.Diagnosis | None" = None
    keywords: tuple[KeywordRow, ...] = ()
    """Counted for a keyword measure and for the diagnosis."""

    @property
    def values(self) -> dict[str, float | None]:
        return self.score.measures

    def tables(self) -> dict[str, list[dict[str, object]]]:
        """Return the rows per keyword or per mark of each measure that has some, as JSON data."""
        tabled = ((name, each.table) for name, each in self.measured.items() if each.table)
        return {name: [row.to_dict() for row in table] for name, table in tabled}


def analyze(run: Run, measures: Sequence[str] = (), diagnose: bool = False) -> Analysis:
    """Return the named measures and, if asked for, the diagnosis. Aligns only if they need it."""
    chosen = measures_for(run, measures)
    wanted = [*chosen, MEASURES["keyword_recall"]] if diagnose else chosen
    widths = {measure.meter: measure.width for measure in wanted if measure.meter}
    meters = {start: meter for start in widths if (meter := start(run))}
    columns = {start: [array("q") for _ in range(widths[start])] for start in meters}
    examiner = harness.diagnosis.Examiner(run) if diagnose else None
    for batch in run.texts.traced() if meters or examiner else ():
        for alignments in run.texts.laid_out(batch, range(len(batch.rows))) if meters else ():
            for start, meter in meters.items():
                counts = zip(*meter.count(alignments), strict=True)
                for column, more in zip(columns[start], counts, strict=True):
                    column.extend(more)
        if examiner:
            examiner.add(batch)
    metered: Metered = {start: (columns[start], meters[start].table()) for start in meters}
    keywords = tuple(r for _, rows in metered.values() for r in rows if isinstance(r, KeywordRow))
    measured = {measure.name: _measured(measure, run, metered) for measure in chosen}
    diagnosis = examiner.diagnosis(keywords) if examiner else None
    return Analysis(_score(run, measured), measured, diagnosis, keywords)


def _score(run: Run, measured: dict[str, Measured]) -> Score:
    parts = (each.measure.signature(run) for each in measured.values() if each.measure.signature)
    return replace(
        run.score({name: each.value for name, each in measured.items()}),
        signature=with_parts(run.signature, parts),
        pooled={
            name: Pooled(each.measure.ratio, tuple(map(sum, each.columns)))
            for name, each in measured.items()
            if each.measure.ratio
        },
    )


def _measured(measure: Measure, run: Run, metered: Metered) -> Measured:
    if measure.ratio is None:
        return Measured(measure, measure.time(run) if measure.time else None)
    columns = measure.direct(run) if measure.direct else [[0] * len(run.references)] * measure.width
    table = measure.table(run) if measure.table else ()
    columns, table = metered.get(measure.meter, (columns, table))
    value = Pooled(measure.ratio, tuple(map(sum, columns))).value
    return Measured(measure, value, columns, table)
