"""The `text` of Kaldi, WeNet and ESPnet with the tables beside it, and LibriSpeech's lists."""

from dataclasses import replace
from pathlib import Path

from harness.formats import names
from harness.formats.files import File, open_file
from harness.formats.source import Source
from harness.formats.table import AUDIO_FILES, Table, from_rows
from harness.formats.values import as_seconds
from harness.transcripts.model import DURATION, END, LANGUAGE, RECORDING, SPEAKER, START

BESIDE = {
    "utt2spk": (SPEAKER,),
    "segments": (RECORDING, START, END),
    "utt2dur": (DURATION,),
    "utt2lang": (LANGUAGE,),
}


def recognizes(file: File) -> bool:
    """Return whether this is a list of LibriSpeech. Other Kaldi text has no mark of its own."""
    return file.name.lower().removesuffix(".gz").endswith(".trans.txt")


def read(file: File) -> Table:
    table = read_keyed(file, ("text",))
    if recognizes(file) or file.source.format == "librispeech":
        speakers = [key.partition("-")[0] for key in table.columns["id"]]
        return replace(table, format="librispeech", columns=table.columns | {SPEAKER: speakers})
    if len(table) and all(
        names.fold(column[0]) in names.KNOWN for column in table.columns.values()
    ):
        table = table.take(range(1, len(table)))  # A header such as "utt_id text".
    columns = dict(table.columns)
    for name, fields in BESIDE.items():
        path = Path(file.source.path).parent / name
        if file.source.path != "-" and path.is_file():
            beside = read_keyed(open_file(Source(path, encoding=file.source.encoding)), fields)
            for field in fields:
                values = as_seconds(beside, field) if field == DURATION else beside.columns[field]
                by_id = dict(zip(beside.columns["id"], values, strict=True))
                columns[field] = list(map(by_id.get, columns["id"]))
    if file.source.path != "-" and (path := Path(file.source.path).parent / "wav.scp").is_file():
        listed = read_keyed(open_file(Source(path, encoding=file.source.encoding)), ("path",))
        # An entry that ends in a bar is a command, which is never run.
        paths = {
            key: x for key, x in zip(*listed.columns.values(), strict=True) if x[-1:] not in "|"
        }
        columns[AUDIO_FILES] = list(map(paths.get, columns.get(RECORDING, columns["id"])))
    return replace(table, columns=columns)


def read_keyed(file: File, fields: tuple[str, ...]) -> Table:
    """Read an id and then `fields` on each line. The last takes the rest, and may be empty."""
    count = len(fields)
    padding = [""] * count
    rows = (
        (n, *(line.split(None, count) + padding)[: count + 1]) for n, line in file.filled_lines()
    )
    return from_rows("kaldi", file, ("id", *fields), rows)
