"""Grouping utterances, and choosing the groups that the tests treat as independent."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from harness.stats.permutation import units_needed
from harness.stats.sample import Ints
from harness.transcripts.errors import plural
from harness.transcripts.model import SPEAKER, Value

UTTERANCE = "utterance"
_RECORDING = re.compile(
    r"(recording|call|session|meeting|conversation|interview|episode|talk|video)([ _-]?id)?", re.I
)

Fields = Mapping[str, Sequence[Value]]


@dataclass(frozen=True)
class Groups:
    field: str
    values: list[Value]
    """Sorted. Groups past these are single rows that lack the field."""
    index: Ints
    """The group of each row."""
    count: int

    def sums(self, counts: Ints) -> Ints:
        """One row for each group, from one row for each utterance."""
        columns = [np.bincount(self.index, column, self.count) for column in counts.T]
        return np.stack(columns, axis=1).astype(np.int64)

    def within(self, rows: Ints) -> "Groups":
        """The same grouping of some rows only, without its values."""
        present, index = np.unique(self.index[rows], return_inverse=True)
        return Groups(self.field, [], index, len(present))

    def labels(self, groups: Ints, ids: Sequence[str]) -> dict[int, str]:
        """Each group's value or, for a row on its own, its id."""
        a_row = np.empty(self.count, np.int64)
        a_row[self.index] = np.arange(len(self.index))
        return {
            group: str(self.values[group]) if group < len(self.values) else ids[a_row[group]]
            for group in groups.tolist()
        }


def group_by(field: str, column: Sequence[Value]) -> Groups:
    """A row without the field is a group of its own. `16000` and `"16000"` are one value."""
    keys = ["" if value is None else str(value) for value in column]
    values = dict(zip(keys, column, strict=True))
    names = sorted(values.keys() - {""})
    numbers = {"": -1} | {name: number for number, name in enumerate(names)}
    index = np.fromiter(map(numbers.__getitem__, keys), np.int64, len(keys))
    alone = np.flatnonzero(index < 0)
    index[alone] = len(names) + np.arange(len(alone))
    return Groups(field, [values[name] for name in names], index, len(names) + len(alone))


def by_utterance(count: int) -> Groups:
    return Groups(UTTERANCE, [], np.arange(count), count)


def is_recording(field: str) -> bool:
    return _RECORDING.fullmatch(field) is not None


def natural_groups(fields: Fields) -> list[Groups]:
    """By recording and by speaker, where the metadata has them, coarsest first."""
    names = sorted(name for name in fields if is_recording(name) or name == SPEAKER)
    groupings = (group_by(name, fields[name]) for name in names)
    return sorted((g for g in groupings if g.values), key=lambda g: (g.count, g.field == SPEAKER))


@dataclass(frozen=True)
class Unit:
    groups: Groups
    caveat: str = ""


def choose_unit(
    fields: Fields, natural: list[Groups], rows: int, level: float, field: str | None = None
) -> Unit:
    """The coarsest grouping with enough values to reach `level`, unless `field` names one."""
    if field is not None and field in fields:
        return Unit(group_by(field, fields[field]))
    if field == UTTERANCE:
        return Unit(by_utterance(rows))
    enough = (groups for groups in natural if groups.count >= units_needed(level))
    chosen = next(enough, None) or by_utterance(rows)
    if not natural:
        return Unit(
            chosen, "No field names a speaker or recording, so utterances count as independent."
        )
    if chosen is natural[0]:
        return Unit(chosen)
    coarsest = natural[0]
    return Unit(
        chosen,
        f"With {plural(coarsest.count, coarsest.field)} no difference could be significant, so "
        f"the unit is the {chosen.field}: the result holds for these speakers only.",
    )
