"""Grouping utterances, and choosing the groups that the tests treat as independent."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from harness.formats.names import as_spelled_in, fold
from harness.stats.permutation import units_needed
from harness.stats.sample import MAX_BLOCKS, SEED, Ints
from harness.transcripts.errors import plural, unknown
from harness.transcripts.model import RECORDING, SPEAKER, Value

UTTERANCE = "utterance"
_ID = "_?(id|uid|uuid|name|no|num|number|key|code|hash|label|idx|index)"
_RECORDING = (
    "recording|call|session|meeting|conversation|interview|episode|talk|video|consultation|"
    "encounter|dialog|dialogue|lecture|podcast"
)
_PERSON = "speaker|spk|talker|user|patient|caller|customer|participant|person|narrator|reader"
# Without "id" or the like, the words added here as often name a topic, a role or a kind.
_RECORDING_FIELD = re.compile(f"{_RECORDING}|(.+_)?({_RECORDING}|rec|conv|chapter|visit){_ID}")
_PERSON_FIELD = re.compile(f"{_PERSON}|(.+_)?({_PERSON}|subject|client|agent|student|voice){_ID}")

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
        """Add up the utterances' rows into one row for each group."""
        columns = [np.bincount(self.index, column, self.count) for column in counts.T]
        return np.stack(columns, axis=1).astype(np.int64)

    def in_blocks(self) -> "Groups":
        """Return the groups dealt at random into at most 1,000 blocks, as the tests would."""
        if self.count <= MAX_BLOCKS:
            return self
        block = np.random.default_rng(SEED).permutation(self.count) % MAX_BLOCKS
        return Groups(self.field, [], block[self.index], MAX_BLOCKS)

    def within(self, rows: Ints) -> "Groups":
        """Return the same grouping of some rows only, without its values."""
        present, index = np.unique(self.index[rows], return_inverse=True)
        return Groups(self.field, [], index, len(present))

    def labels(self, groups: Ints, ids: Sequence[str]) -> dict[int, str]:
        """Return each group's value, or the id of a row that is a group of its own."""
        a_row = np.empty(self.count, np.int64)
        a_row[self.index] = np.arange(len(self.index))
        return {
            group: str(self.values[group]) if group < len(self.values) else ids[a_row[group]]
            for group in groups.tolist()
        }


def group_by(field: str, column: Sequence[Value]) -> Groups:
    """Group rows by their value as text. A row without the field is a group of its own."""
    keys = ["" if value is None else str(value) for value in column]
    values = dict(zip(keys, column, strict=True))
    names = sorted(values.keys() - {""})
    numbers = {"": -1} | {name: number for number, name in enumerate(names)}
    index = np.fromiter(map(numbers.__getitem__, keys), np.int64, len(keys))
    alone = np.flatnonzero(index < 0)
    index[alone] = len(names) + np.arange(len(alone))
    return Groups(field, [values[name] for name in names], index, len(names) + len(alone))


def field_named(name: str, known: Collection[str], where: str) -> str:
    """Return the field that a user means by `name`, or raise with the nearest one."""
    if (field := as_spelled_in(known, name)) not in known:
        raise unknown("field", name, known, where)
    return field


def by_utterance(count: int) -> Groups:
    return Groups(UTTERANCE, [], np.arange(count), count)


def is_recording(field: str) -> bool:
    return _RECORDING_FIELD.fullmatch(fold(field)) is not None


def is_person(field: str) -> bool:
    return _PERSON_FIELD.fullmatch(fold(field)) is not None


def natural_groups(fields: Fields) -> list[Groups]:
    """Return the groupings by recording and by person that the metadata has, coarsest first."""
    names = sorted(name for name in fields if is_recording(name) or is_person(name))
    groupings = (group_by(name, fields[name]) for name in names)
    return sorted(
        (groups for groups in groupings if groups.values),
        key=lambda groups: (groups.count, is_person(groups.field), groups.field != SPEAKER),
    )


def choose_unit(
    fields: Fields, natural: list[Groups], rows: int, level: float, field: str | None = None
) -> Groups:
    """Return the grouping by `field`, or else the coarsest one that can reach `level`."""
    if field is not None:
        return unit_choices(fields, rows, field)[0]
    enough = (groups for groups in natural if groups.count >= units_needed(level))
    return next(enough, None) or by_utterance(rows)


def unit_choices(fields: Fields, rows: int, field: str | None = None) -> list[Groups]:
    """Return the grouping by `field` alone, or else every possible unit, coarsest first."""
    if field is not None:
        field = field_named(field, [*fields, UTTERANCE], "the references to use as the unit")
        return [group_by(field, fields[field]) if field in fields else by_utterance(rows)]
    return [*natural_groups(fields), by_utterance(rows)]


def first_with(needed: int, choices: Sequence[Groups], rows: Ints) -> Groups:
    """Return the first grouping of `rows` that has `needed` groups, or else the last."""
    for choice in choices:
        if (groups := choice.within(rows)).count >= needed:
            break
    return groups


def of_whole_recordings(unit: Groups, fields: Fields) -> Groups:
    """Return `unit` if it splits no recording, and else the grouping by recording."""
    recordings = group_by(RECORDING, fields.get(RECORDING) or [None] * len(unit.index))
    pieces = len(np.unique(recordings.index * unit.count + unit.index))
    return unit if pieces == recordings.count and unit.field != UTTERANCE else recordings


def unit_caveat(unit: Groups, natural: list[Groups]) -> str:
    """Say what a unit that was chosen for want of a better one limits the result to."""
    if not natural:
        return "No field names a speaker or recording, so utterances count as independent."
    if unit is natural[0]:
        return ""
    return (
        f"With {plural(natural[0].count, natural[0].field)} no difference could be significant, "
        f"so the unit is the {unit.field}: the result holds for these speakers only."
    )
