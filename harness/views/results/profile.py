"""One model on its own: its measures, and where its errors lie."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from harness.comparison.profile import Profile
from harness.measures import MEASURES
from harness.transcripts.wording import percent, rate_name
from harness.views.blocks import TableBlock, TableRow, part_topic


def value_table(values: Mapping[str, float | None]) -> TableBlock:
    rows = [TableRow((MEASURES[n].title, MEASURES[n].show(value))) for n, value in values.items()]
    return TableBlock("Other measures", ("measure", "value"), rows, "lr")


def slice_tables(profile: Profile) -> Iterator[TableBlock]:
    header = "", "N", rate_name(profile.side.score.token)
    for field, slices in groupby(profile.slices, lambda each: each[0]):
        rows = []
        for _, value, counts in slices:
            cells = f"{field} {value}", f"{counts.reference_words:,}", percent(counts.wer)
            rows.append(TableRow(cells, part_topic(field, value)))
        yield TableBlock(f"By {field}, worst first", header, rows, "lrr", 10)
