"""The table of models against the values of one field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from harness.comparison.difference import main_rows
from harness.comparison.ranking import Ranking, rank, ranking_level, ranking_unit
from harness.comparison.slices import LENGTH, by_length, members, worst_values
from harness.comparison.units import Fields, field_named, first_with, group_by, unit_choices
from harness.scoring.run import Run
from harness.stats.permutation import units_needed
from harness.stats.sample import Ints
from harness.transcripts.model import Value


@dataclass(frozen=True)
class FieldRow:
    value: Value
    """`None` for the utterances that lack the field."""
    reference_words: int
    ranking: Ranking

    def to_dict(self, model: str | None = None) -> dict[str, Any]:
        """Return the row with the place of every model, or of one."""
        row = {"value": self.value, "reference_words": self.reference_words}
        row["ranking_unit"] = self.ranking.unit
        places = {each.model: {"wer": each.rate} | each.to_dict() for each in self.ranking.places}
        if model is not None:
            return row | places[model]
        return row | {"models": [{"model": name} | place for name, place in places.items()]}


@dataclass(frozen=True)
class FieldTable:
    field: str
    rows: list[FieldRow]
    values: int
    """How many the field has. With over 50, `rows` holds the worst ten."""

    def to_dict(self, model: str | None = None) -> dict[str, Any]:
        rows = [row.to_dict(model) for row in self.rows]
        return {"field": self.field, "values": self.values, "rows": rows}


@dataclass(frozen=True)
class RunRanking(Ranking):
    """Runs on the same references: ranked overall, and within each value of some fields."""

    tables: list[FieldTable]

    def about(self, model: str) -> dict[str, Any]:
        """Return one model's place and its column of each table, as JSON data."""
        data = self.place(model).to_dict() | {"ranking_unit": self.unit}
        return data | ({"by": [t.to_dict(model) for t in self.tables]} if self.tables else {})


def rank_runs(runs: Sequence[Run], unit: str | None = None, by: Sequence[str] = ()) -> RunRanking:
    """Rank runs that were scored against the same references."""
    references, counts = runs[0].references, {run.model: main_rows(run) for run in runs}
    groups = ranking_unit(references.fields, len(references), len(runs), unit)
    overall = rank({model: [groups.sums(rows)] for model, rows in counts.items()}, groups.field)
    tables = [field_table(counts, references.fields, name, references.source, unit) for name in by]
    return RunRanking(overall.places, overall.unit, tables)


def field_table(
    counts: Mapping[str, Ints], fields: Fields, field: str, testset: str, unit: str | None = None
) -> FieldTable:
    """Build the table from each model's errors and N for each utterance."""
    first = next(iter(counts.values()))
    field = field_named(field, [*fields, LENGTH], testset)
    by = group_by(field, fields[field]) if field in fields else by_length(first[:, 1])
    choices = unit_choices(fields, len(first), unit)
    needed = units_needed(ranking_level(len(counts)))
    every = members(by)
    mean = sum(counts.values(), 0 * first) / len(counts)
    rows = []
    for value, own in worst_values(every, mean[:, 0], mean[:, 1]):
        within = first_with(needed, choices, own)
        sums = {model: [within.sums(each[own])] for model, each in counts.items()}
        rows.append(FieldRow(value, int(first[own, 1].sum()), rank(sums, within.field)))
    return FieldTable(field, rows, len(every))
