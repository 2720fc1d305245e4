"""From a path to its table."""

import os
from collections.abc import Callable

from harness.formats import registry
from harness.formats.detect import detect
from harness.formats.evidence import Other, text_format
from harness.formats.files import File, open_file
from harness.formats.source import Side, Source
from harness.formats.table import Table
from harness.transcripts.errors import unknown


def load(
    source: Source, side: Side, other: Callable[[], Other], *, again: bool
) -> tuple[Table, str]:
    """The table, and the identity of the file that it came from."""
    if source.format is not None and source.format not in registry.NAMES:
        raise unknown(side.flag("format"), source.format, registry.NAMES)

    def read(file: File) -> Table:
        # In a folder, the flag only selects files: a `.tsv` may still be Whisper's.
        format = detect(file) or source.format if file.in_folder else source.format or detect(file)
        return registry.read_as(format or text_format(file, side, other), file)

    if is_folder(source):
        from harness.formats.folder import read_folder

        return read_folder(source, side, read)
    file = open_file(source, again=again)
    return read(file), file.identity


def is_folder(source: Source) -> bool:
    return source.path != "-" and os.path.isdir(source.path)  # noqa: PTH112 (never raises)
