"""A folder: one file for each recording, a corpus's tree, or the shards of one table."""

import os
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from harness.formats import registry
from harness.formats.files import open_file
from harness.formats.listing import Member, choose_a_kind, list_folder
from harness.formats.plain import PlainText
from harness.formats.source import Side, Source
from harness.formats.streams import readable
from harness.formats.table import AUDIO_FILES, EMPTY_OBJECT, SEGMENTS, Cells, Table, stack
from harness.formats.words_only import only_words
from harness.transcripts.model import RECORDING


def is_folder(source: Source) -> bool:
    return source.path != "-" and os.path.isdir(source.path)  # noqa: PTH112 (never raises)


def read_folder(source: Source, side: Side) -> Table:
    """Return the rows of all files."""
    groups, audio = list_folder(source, side)
    starts = [0]
    summaries: list[Table] = []  # Without their columns, which would take much memory.

    def parts() -> Iterator[dict[str, Cells]]:
        for table in _tables(source, side, groups):
            starts.append(starts[-1] + len(table))
            summaries.append(replace(table, columns={}))
            yield table.columns

    def where(row: int) -> str:
        part = bisect_right(starts, row) - 1
        return summaries[part].where(row - starts[part])

    columns = stack(parts(), source.name)
    formats = dict.fromkeys(each.format for each in summaries)
    if EMPTY_OBJECT in formats and formats.keys() - {EMPTY_OBJECT, "google", "recording"}:
        raise next(each for each in summaries if each.format == EMPTY_OBJECT).error(
            0, 'holds only {}. Run the recognition again, or write {"text": ""} for silence.'
        )
    if audio and "id" in columns and AUDIO_FILES not in columns:
        by_name = {key.rpartition("/")[2]: path for key, path in audio.items()}
        # LibriSpeech's ids are names, where those of single files are paths.
        known = by_name if summaries[0].format == "librispeech" else audio
        columns[AUDIO_FILES] = [known.get(str(key)) for key in columns["id"]]
    return Table(
        "+".join(formats),
        columns,
        where,
        summaries[0].text_field,
        any(each.sclite for each in summaries),
        [min(group).real_path for group in groups],
        [region for each in summaries for region in each.ignored],
        all(each.in_parts for each in summaries),
        any(each.has_words for each in summaries),
    )


def _tables(source: Source, side: Side, groups: list[list[Member]]) -> Iterator[Table]:
    """Yield a table for each recording, or one for a run of files that hold only words."""
    kind = "recording" if source.encoding == "utf-8" else None
    with readable(source.name):
        texts = [
            only_words(x[0].path) if len(x) == 1 and x[0].kind == kind else None for x in groups
        ]
    for is_read, run in groupby(range(len(groups)), lambda n: texts[n] is not None):
        if is_read:
            rows = list(run)
            columns: dict[str, Cells] = {
                "id": [groups[n][0].key for n in rows],
                "text": [texts[n] for n in rows],
            }
            yield Table("recording", columns, [groups[n][0].path for n in rows].__getitem__)
        else:
            yield from (_read_recording(source, side, sorted(groups[n])) for n in run)


def _read_recording(source: Source, side: Side, members: list[Member]) -> Table:
    """Read the files that share a name, which must agree, and return the one that says most."""
    versions = [_read_member(replace(source, path=each.path)) for each in members]
    if len(versions) > 1 and len(set(map(_letters, versions))) > 1:
        raise choose_a_kind(source, side, members, "hold different transcripts of one recording")
    table = max(versions, key=lambda version: (SEGMENTS in version.columns, len(version.columns)))
    below, _, name = members[0].key.rpartition("/")
    columns = table.columns
    if below and table.in_parts:
        columns[RECORDING] = [f"{below}/{columns[RECORDING][0]}"]
    if columns.get("id") == [name] and (table.in_parts or RECORDING not in columns):
        columns["id"] = [members[0].key]
    return table


def _read_member(source: Source) -> Table:
    """Read a file of a folder. There `--format` only selects files: a `.tsv` may be Whisper's."""
    file = open_file(source, is_one_recording=True)
    format = registry.detect(file) or source.format
    return registry.read_as(format or ("kaldi" if PlainText(file).is_list else "recording"), file)


def _letters(table: Table) -> str:
    # Subtitles cannot hold "-->", and break lines where the other files do not.
    return "".join("".join(map(str, table.columns.get("text", ()))).split()).replace("-->", "->")
