"""Every format: its name, the module that reads it, and the suffixes that imply it."""

import os
from importlib import import_module

from harness.formats.files import File, split_name
from harness.formats.table import Table

_MODULES = {
    "jsonl": "jsonl",
    "json": "jsonl",
    "nemo": "jsonl",
    "leaderboard": "jsonl",
    "lhotse": "jsonl",
    "kaldi": "kaldi",
    "lines": "lines",
    "librispeech": "librispeech",
    "trn": "trn",
    "stm": "stm",
    "ctm": "ctm",
    "csv": "delimited",
    "tsv": "delimited",
    "commonvoice": "delimited",
    "fleurs": "fleurs",
    "xlsx": "xlsx",
    "parquet": "parquet",
    "icefall": "icefall",
    "recording": "recording",
    "srt": "subtitles",
    "vtt": "subtitles",
    "nlp": "nlp",
}

NAMES = tuple(_MODULES)

SUFFIXES = {
    ".ndjson": "jsonl",
    ".xlsm": "xlsx",
    ".lab": "recording",
    **{f".{name}": name for name in ("jsonl", "json", "csv", "tsv", "xlsx", "parquet")},
    **{f".{name}": name for name in ("trn", "stm", "ctm", "srt", "vtt", "nlp")},
}


def read_as(format: str, file: File) -> Table:
    table: Table = import_module(f"harness.formats.{_MODULES[format]}").read(file)
    return table


def same_reader(first: str, second: str) -> bool:
    return _MODULES[first] == _MODULES[second]


def is_transcript_file(text: str) -> bool:
    """Return whether a string is the path of an existing file or folder of transcripts."""
    if len(text) > 1000 or not os.path.exists(text):  # noqa: PTH110 (never raises)
        return False
    return "/" in text.replace("\\", "/") or split_name(text)[1] in (*SUFFIXES, ".txt")
