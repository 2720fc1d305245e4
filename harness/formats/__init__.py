"""Read transcripts from the files that people have, and write them out again."""

from harness.formats.export import csv_text, export_format, export_text
from harness.formats.files import read_lines, read_text
from harness.formats.registry import NAMES
from harness.formats.source import Source

__all__ = [
    "NAMES",
    "Source",
    "csv_text",
    "export_format",
    "export_text",
    "read_lines",
    "read_text",
]
