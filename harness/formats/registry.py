"""Every format: its name, the module that reads it, and the suffixes that imply it."""

from importlib import import_module

from harness.formats.files import File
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
