"""Plain text: one transcript on each line, paired by position."""

from harness.formats.files import File
from harness.formats.table import Table, at


def read(file: File) -> Table:
    texts = list(file.lines())
    return Table("lines", {"text": texts}, at(file, range(1, len(texts) + 1)))
