"""Every format, and which of them a file is in."""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from harness.formats.files import File, split_name
from harness.formats.table import Table
from harness.formats.toolkits.seglst import as_recordings


class FileFormat(NamedTuple):
    module: str
    """Below this package. It has `read(file)` and, unless it is binary, `recognizes(file)`."""
    suffixes: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


FORMATS = {
    "json": FileFormat("tables.jsonl", (".json",)),
    "jsonl": FileFormat("tables.jsonl", (".jsonl", ".ndjson"), ("nemo", "leaderboard", "lhotse")),
    "seglst": FileFormat("tables.jsonl", (".seglst",)),
    "nlp": FileFormat("vendors.nlp", (".nlp",)),
    "icefall": FileFormat("toolkits.icefall"),
    "librispeech": FileFormat("toolkits.kaldi"),
    "textgrid": FileFormat("annotations.textgrid", (".textgrid",)),
    "eaf": FileFormat("annotations.elan", (".eaf",)),
    "chat": FileFormat("annotations.chat", (".cha",)),
    "rttm": FileFormat("nist.rttm", (".rttm",)),
    "ctm": FileFormat("nist.ctm", (".ctm",)),
    "stm": FileFormat("nist.stm", (".stm",)),
    "srt": FileFormat("subtitles.cues", (".srt",)),
    "vtt": FileFormat("subtitles.cues", (".vtt",)),
    "sbv": FileFormat("subtitles.cues", (".sbv",)),
    "recording": FileFormat("subtitles.text", (".lab", ".tsv")),
    "fleurs": FileFormat("toolkits.fleurs", (".tsv",)),
    "csv": FileFormat("tables.delimited", (".csv",)),
    "tsv": FileFormat("tables.delimited", (".tsv",), ("commonvoice",)),
    "xlsx": FileFormat("tables.xlsx", (".xlsx", ".xlsm")),
    "parquet": FileFormat("tables.parquet", (".parquet",)),
    "trn": FileFormat("nist.trn", (".trn",)),
    "kaldi": FileFormat("toolkits.kaldi"),
    "lines": FileFormat("plain"),
}
"""In the order in which their tests are tried. Of those with one suffix, the last needs no test."""

MODULES = {name: each.module for key, each in FORMATS.items() for name in (key, *each.aliases)}
NAMES = tuple(MODULES)
SUFFIXES = {suffix: name for name, each in FORMATS.items() for suffix in each.suffixes}

_UNTESTED = ("xlsx", "parquet", "trn", "kaldi", "lines")
"""Binary files show their format in their first bytes. `PlainText` tells the others apart."""
_TABLES = ("json", "jsonl", "csv", "tsv", "xlsx", "parquet")
_WORD_A_LINE = ("ctm", "nlp", "json", "rttm", "textgrid", "eaf")
"""Formats whose lines are no rows, and so may be many more."""
UNREADABLE = (".xls", ".ods", ".doc", ".docx", ".pdf", ".zip", ".tar", ".tgz", ".bz2", ".xz")


def detect(file: File) -> str | None:
    """Return the file's format, or `None` for plain lines of text, with or without ids."""
    suffix = split_name(file.source.path)[1]
    if suffix in UNREADABLE:
        raise file.error(None, f"cannot read {suffix} files. Unpack it, or save it as CSV or text.")
    if binary := file.binary_format():
        return binary
    if usual := SUFFIXES.get(suffix):
        others = [name for name in FORMATS if suffix in FORMATS[name].suffixes and name != usual]
    else:
        others = [name for name in FORMATS if name not in _UNTESTED]
    return next((name for name in others if file.head and _reader(name).recognizes(file)), usual)


def read_as(format: str, file: File) -> Table:
    if format not in _WORD_A_LINE:
        file.check_rows(file.line_count)
    table: Table = _reader(format).read(file)
    return as_recordings(table, file) if table.format in _TABLES else table


@cache
def _reader(format: str) -> ModuleType:
    return import_module(f"harness.formats.{MODULES[format]}")
