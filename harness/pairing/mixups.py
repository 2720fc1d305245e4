"""Refuse a table whose chosen column may hold the other side, or whose rows are out of order."""

import re
from collections import Counter
from collections.abc import Sequence

from harness.formats import columns, names
from harness.formats.source import Side, Source
from harness.formats.table import SEGMENTS, Cells, Table
from harness.transcripts.errors import plural
from harness.transcripts.model import Transcripts

_WORD = re.compile(r"[\u0e00-\u0eff\u2e80-\u9fff]|\w+")
_MODEL = re.compile("pred|hyp|asr|output|model|whisper|result|decod|recog")


def check_reference_column(table: Table, source: Source, chosen: str) -> None:
    """Refuse `prediction` beside `human`, or `text` beside `target`, if both are transcripts."""
    if names.fold(chosen) in names.REFERENCE + names.MAYBE_REFERENCE:
        return
    rivals = [
        name
        for name, column in _unknown_columns(table, chosen).items()
        if (names.fold(chosen) in names.OUTPUT or names.fold(name) in names.MAYBE_REFERENCE)
        and _share_words(column, table.columns[chosen])
    ]
    if rivals:
        raise columns.unclear_column(source, Side.REFERENCE, [chosen, *rivals])


def check_output_column(table: Table, source: Source, chosen: str, references: Transcripts) -> None:
    """Refuse a column such as `text` where it may be the reference, which would score no errors.

    Results often repeat the reference as `text`, and put the output in a column named `whisper`.
    """
    if names.fold(chosen) not in names.EITHER:
        return
    texts, known = table.columns[chosen], set(references.texts)
    copied = _copies(texts, known)
    is_nemo = "audio_filepath" in table.columns and not columns.named(table, names.ID)
    if is_nemo and not _differs(texts, references.texts):
        raise columns.no_output(
            source, f"it has no 'pred_text', and {chosen!r} in a NeMo manifest is the reference"
        )
    rivals = [
        name
        for name, column in _unknown_columns(table, chosen).items()
        if (_share_words(column, texts) and not _copies(column, known))
        or (copied and name not in references.fields and _may_be_output(name, column))
    ]
    if rivals:
        raise columns.unclear_column(source, Side.HYPOTHESIS, [chosen, *rivals])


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


def _unknown_columns(table: Table, chosen: str) -> dict[str, Cells]:
    return {
        name: column
        for name, column in table.columns.items()
        if names.fold(name) not in names.KNOWN
        and name != SEGMENTS
        and column != table.columns[chosen]
    }


def _share_words(column: Cells, texts: Cells) -> bool:
    """Return whether two columns have a third of their words in common, row by row."""
    common = longest = 0
    for row in range(0, len(column), len(column) // 40 + 1):
        if isinstance(column[row], str):
            ours, theirs = (
                Counter(_WORD.findall(str(text)[:500].casefold()))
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
