"""The `text` of Kaldi, WeNet and ESPnet with the tables beside it, and LibriSpeech's lists."""

import re
from dataclasses import replace
from pathlib import Path

from harness.formats import names
from harness.formats.files import File, open_file
from harness.formats.source import Source
from harness.formats.table import AUDIO_FILES, Table, from_rows
from harness.formats.values import as_seconds
from harness.transcripts.model import CHANNEL, DURATION, END, LANGUAGE, RECORDING, SPEAKER, START

BESIDE = {
    "utt2spk": (SPEAKER,),
    "segments": (RECORDING, START, END, CHANNEL),
    "utt2dur": (DURATION,),
    "utt2lang": (LANGUAGE,),
    "wav.scp": (AUDIO_FILES,),
}
_DECODED = re.compile(r"(?:\S*flac(?: -[cds]+)+|cat) (\S+) ?\|")
"""A command in wav.scp that changes nothing in its one file. No command is ever run."""


def recognizes(file: File) -> bool:
    """Return whether this is a list of LibriSpeech. Other Kaldi text has no mark of its own."""
    return file.name.lower().removesuffix(".gz").endswith(".trans.txt")


def read(file: File) -> Table:
    table = _read_keyed(file, ("text",))
    if recognizes(file) or file.source.format == "librispeech":
        speakers = [key.partition("-")[0] for key in table.columns["id"]]
        return replace(table, format="librispeech", columns=table.columns | {SPEAKER: speakers})
    if len(table) and all(
        names.fold(column[0]) in names.KNOWN for column in table.columns.values()
    ):
        table = table.take(range(1, len(table)))  # A header such as "utt_id text".
    columns = dict(table.columns)
    for name in BESIDE if file.source.path != "-" else ():
        path = Path(file.source.path).parent / name
        if path.is_file():
            beside = read_beside(Source(path, encoding=file.source.encoding), name).columns
            keys = columns.get(RECORDING, columns["id"]) if name == "wav.scp" else columns["id"]
            for field in BESIDE[name]:
                columns[field] = list(
                    map(dict(zip(beside["id"], beside[field], strict=True)).get, keys)
                )
    return replace(table, columns=columns)


def read_beside(source: Source, name: str) -> Table:
    """Read the table that has this name in a data folder."""
    table = _read_keyed(open_file(source), BESIDE[name])
    columns = table.columns
    if name == "wav.scp":
        columns[AUDIO_FILES] = list(map(_audio_file, columns[AUDIO_FILES]))
    if name == "segments":
        columns[END] = [
            None if re.fullmatch(r"-1\.?0*", x) else x for x in columns[END]
        ]  # To the end.
    columns |= {x: as_seconds(table, x) for x in (START, END, DURATION) if x in columns}
    return table


def _audio_file(entry: str) -> str | None:
    if not entry.endswith("|"):
        return entry or None
    decoded = _DECODED.fullmatch(" ".join(entry.split()))
    return decoded and decoded[1]


def _read_keyed(file: File, fields: tuple[str, ...]) -> Table:
    """Read an id and then `fields` on each line. The last takes the rest, and may be empty."""
    count = len(fields)
    padding = [""] * count
    rows = (
        (n, *(line.split(None, count) + padding)[: count + 1]) for n, line in file.filled_lines()
    )
    return from_rows("kaldi", file, ("id", *fields), rows)
