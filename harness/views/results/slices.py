"""Where the errors lie, and where they changed: by speaker, recording and other fields."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from harness.comparison.parts import Part
from harness.comparison.profile import Profile
from harness.comparison.runs import Comparison
from harness.comparison.slices import Slice
from harness.transcripts.counts import Score
from harness.transcripts.wording import percent, tokens
from harness.views.blocks import Block, TableBlock, TableRow, part_topic

WORST_SLICES = 8
_SLICES = (
    "A slice is the utterances that share a field's value. It is flagged if it is worse by more "
    "than chance explains. With too few units (here, each {unit} is one) it cannot be tested."
)


def slice_tables(profile: Profile) -> Iterator[TableBlock]:
    """Yield one run's rate for the values of each field."""
    score = profile.side.score
    for field, slices in groupby(profile.slices, lambda each: each[0]):
        rows = []
        for _, value, counts in slices:
            name = f"{field} {'(none)' if value is None else value}"
            cells = name, f"{counts.reference_words:,}", percent(counts.wer)
            rows.append(TableRow(cells, part_topic(field, value)))
        total = profile.cut_fields.get(field)
        order = f"the worst {len(rows)} of {total:,}" if total else "worst first"
        yield TableBlock(f"By {field}, {order}", ("", tokens(score), score.title), rows, "lrr", 10)


def where_changed(compared: Comparison, passed: bool) -> list[Block]:
    """Return the tables of all slices and of the units that changed most."""
    slices, score = compared.worst_slices(), compared.candidate.score
    first = max(sum(part.flagged for part in slices), WORST_SLICES)
    cut = (f"{field} ({count:,} values)" for field, count in compared.cut_fields.items())
    note = _SLICES.format(unit=compared.unit)
    note += f" Only the worst ten are listed of {', '.join(cut)}." * bool(compared.cut_fields)
    table = part_table("Slices, worst first", slices, score)
    if passed and any(part.flagged for part in slices):
        note += " The test set passed all the same: no slice breaks a rule of the policy."
        table = replace(table, rows=[replace(row, tone="") for row in table.rows])
    return [
        replace(table, first=first, note=note),
        part_table(f"Largest changes by {compared.unit}", compared.contributors, score),
        part_table("Largest changes by speaker", compared.speakers, score),
    ]


def part_table(title: str, parts: Sequence[Part], score: Score) -> TableBlock:
    """Return the parts' rates before and after. `score` says what they count."""
    by_time = score.rate == "der"
    scale = 1000 if by_time else 1  # Parts count milliseconds then.
    rows = []
    for part in parts:
        size, added = part.baseline.reference_words / scale, part.added_errors / scale
        rates = percent(part.baseline.wer), percent(part.candidate.wer)
        status, flagged = (part.status, part.flagged) if isinstance(part, Slice) else ("", False)
        cells = part.name, f"{size:,.0f}", *rates, f"{added:+,.0f}", status
        rows.append(TableRow(cells, part_topic(part.field, part.value), tone="regressed" * flagged))
    test = "test" * any(isinstance(part, Slice) for part in parts)
    more = "added seconds wrong" if by_time else "added errors"
    header = "", tokens(score), "baseline", "candidate", more, test
    return TableBlock(title, header, rows, "lrrrr")
