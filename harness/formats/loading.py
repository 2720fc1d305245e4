"""Read what a path holds, with no knowledge of the file that it will be scored against."""

from harness.formats import registry
from harness.formats.files import open_file
from harness.formats.folder import is_folder, read_folder
from harness.formats.plain import PlainText
from harness.formats.source import Side, Source
from harness.formats.table import Table
from harness.transcripts.errors import unknown


def load(source: Source, side: Side, content: bytes | None = None) -> Table | PlainText:
    """Return the table of a file or folder, or of `content` in place of the file.

    Plain text is returned unread, because pairing decides whether its lines carry ids.
    """
    if source.format is not None and source.format not in registry.NAMES:
        raise unknown(side.flag("format"), source.format, registry.NAMES)
    if content is None and is_folder(source):
        return read_folder(source, side)
    file = open_file(source, content)
    format = source.format or registry.detect(file)
    return registry.read_as(format, file) if format else PlainText(file)
