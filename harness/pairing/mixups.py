"""Refuse a table whose chosen column may hold the other side, or whose rows are out of order."""

import re
from collections import Counter
from collections.abc import Sequence

from harness.formats import columns, names
from harness.formats.source import Side, Source
from harness.formats.table import Cells, Table
from harness.transcripts.errors import plural
from harness.transcripts.model import Transcripts

_WORD = r"[\u0e00-\u0eff\u2e80-\u9fff]|\w+"  # Slow to compile, and rarely used.
_MODEL = re.compile("pred|hyp|asr|output|model|whisper|result|decod|recog")


def check_column(table: Table, source: Source, chosen: str, side: Side, other: Transcripts) -> None:
    """Refuse the chosen column if it may hold the other side, which would score few errors."""
    role, texts = names.fold(chosen), table.columns[chosen]
    unknown = {
        name: column
        for name, column in table.columns.items()
        if names.fold(name) not in names.KNOWN and name != "segments" and column != texts
    }
    rivals = []
    if side is Side.REFERENCE and role in names.EITHER + names.OUTPUT:
        # `prediction` beside `human`, or `text` beside `target`.
        suspects = unknown if role in names.OUTPUT else columns.named(table, names.MAYBE_REFERENCE)
        rivals = [n for n in suspects if n in unknown and _share_words(unknown[n], texts)]
    elif side is Side.HYPOTHESIS and role in names.EITHER:
        is_nemo = "audio_filepath" in table.columns and not columns.named(table, names.ID)
        if is_nemo and not _differs(texts, other.texts):
            raise columns.no_output(source, f"{chosen!r} in a NeMo manifest is the reference")
        # Results often repeat the reference as `text`, and put the output under `whisper`.
        known = set(other.texts)
        rivals = [
            name
            for name, column in unknown.items()
            if (_share_words(column, texts) and not _copies(column, known))
            or (name not in other.fields and _may_be_output(name, column) and _copies(texts, known))
        ]
    if rivals:
        raise columns.unclear_column(source, side, [chosen, *rivals])


def check_order(table: Table, ids: list[str] | None, chosen: str, references: Transcripts) -> None:
    """Refuse rows that pair by position or as `sample_0`, if their own references differ."""
    own = [name for name in columns.named(table, names.REFERENCE + names.EITHER) if name != chosen]
    if not own:
        return
    if ids is None or references.ids is None:
        paired: Sequence[str | None] = references.texts
    elif ids[0].startswith("sample_"):
        paired = list(map(dict(zip(references.ids, references.texts, strict=True)).get, ids))
    else:
        return
    cells = list(map(str, table.columns[own[0]]))
    in_both = set(cells) & set(references.texts)
    moved = [
        row
        for row, pair in enumerate(zip(cells, paired, strict=False))
        if pair[0] != pair[1] and in_both.issuperset(pair)
    ]
    if len(moved) > 1:
        raise table.error(
            moved[0],
            f"{plural(len(moved), 'row')} hold the references of other utterances in "
            f"{references.source}, so the order differs. Give both files real ids.",
        )


def _share_words(column: Cells, texts: Cells) -> bool:
    """Return whether two columns have a third of their words in common, row by row."""
    common = longest = 0
    for row in range(0, len(column), len(column) // 40 + 1):
        if isinstance(column[row], str):
            ours, theirs = (
                Counter(re.findall(_WORD, str(text)[:500].casefold()))
                for text in (column[row], texts[row])
            )
            common += (ours & theirs).total()
            longest += max(ours.total(), theirs.total())
    return common > 0.3 * longest


def _copies(column: Cells, references: set[str]) -> bool:
    sample = column[:: len(column) // 200 + 1]
    return sum(isinstance(cell, str) and cell in references for cell in sample) > 0.9 * len(sample)


def _differs(column: Cells, references: list[str]) -> bool:
    """Return whether a quarter of the rows differ from the references in more than spelling.

    Case and punctuation are ignored. Rows with digits prove nothing, as numbers may be spelled out.
    """
    ours, theirs = (
        [
            re.sub(r"\W", "", text).casefold()
            for text in map(str, side)
            if not re.search(r"\d", text)
        ]
        for side in (column, references)
    )
    return sum(map(set(theirs).__contains__, ours)) < 0.75 * min(len(ours), len(theirs))


def _may_be_output(name: str, column: Cells) -> bool:
    """Return whether a column holds prose, or is named for a model and is blank or holds lists."""
    sample = {cell for cell in column[:100] if isinstance(cell, str) and cell}
    if not sample:
        return bool(_MODEL.search(names.fold(name))) and all(
            not cell or isinstance(cell, list) for cell in column
        )
    varied = len(sample) > 0.5 * len(column[:100])
    return varied and sum(cell.count(" ") for cell in sample) >= 2 * len(sample)
