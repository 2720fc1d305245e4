"""The table of models against the values of one field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from harness.comparison.difference import main_rows
from harness.comparison.ranking import Ranking, rank, ranking_unit
from harness.comparison.slices import LENGTH, by_length, members, worst_values
from harness.comparison.units import Fields, field_named, group_by
from harness.scoring.run import Run
from harness.stats.sample import Ints
from harness.transcripts.model import Value


@dataclass(frozen=True)
class FieldRow:
    value: Value
    """`None` for the utterances that lack the field."""
    reference_words: int
    ranking: Ranking

    def to_dict(self) -> dict[str, Any]:
        models = [
            {"model": place.model, "wer": place.rate} | place.to_dict()
            for place in self.ranking.places
        ]
        return {"value": self.value, "reference_words": self.reference_words, "models": models}


@dataclass(frozen=True)
class FieldTable:
    field: str
    rows: list[FieldRow]
    values: int
    """How many the field has. With over 50, `rows` holds the worst ten."""

    def to_dict(self) -> dict[str, Any]:
        rows = [row.to_dict() for row in self.rows]
        return {"field": self.field, "values": self.values, "rows": rows}


def by_field(runs: Sequence[Run], field: str, unit: str | None = None) -> FieldTable:
    """Rank runs on the same references within each value of a field."""
    references, counts = runs[0].references, {run.model: main_rows(run) for run in runs}
    return field_table(counts, references.fields, field, references.source, unit)


def field_table(
    counts: Mapping[str, Ints], fields: Fields, field: str, testset: str, unit: str | None = None
) -> FieldTable:
    """Build the table from each model's errors and N for each utterance."""
    first = next(iter(counts.values()))
    field = field_named(field, [*fields, LENGTH], testset)
    by = group_by(field, fields[field]) if field in fields else by_length(first[:, 1])
    groups = ranking_unit(fields, len(first), len(counts), unit)
    every = members(by)
    mean = sum(counts.values(), 0 * first) / len(counts)
    rows = []
    for value, own in worst_values(every, mean[:, 0], mean[:, 1]):
        within = groups.within(own)
        sums = {model: [within.sums(each[own])] for model, each in counts.items()}
        rows.append(FieldRow(value, int(first[own, 1].sum()), rank(sums, within.field)))
    return FieldTable(field, rows, len(every))
