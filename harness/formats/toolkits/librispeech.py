"""LibriSpeech's `*.trans.txt`: Kaldi text with ids of the form speaker-chapter-utterance."""

from dataclasses import replace

from harness.formats.files import File
from harness.formats.table import Table
from harness.formats.toolkits.kaldi import read_keyed
from harness.transcripts.model import SPEAKER


def recognizes(file: File) -> bool:
    return file.name.lower().removesuffix(".gz").endswith(".trans.txt")


def read(file: File) -> Table:
    table = read_keyed(file, ("text",))
    speakers = [key.partition("-")[0] for key in table.columns["id"]]
    return replace(table, format="librispeech", columns=table.columns | {SPEAKER: speakers})
