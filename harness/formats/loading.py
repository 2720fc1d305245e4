"""Read what a path holds, with no knowledge of the file that it will be scored against."""

from harness.formats import registry
from harness.formats.files import File, open_file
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
        return read_folder(source, side, read_member)
    file = open_file(source, content)
    format = source.format or registry.detect(file)
    return registry.read_as(format, file) if format else PlainText(file)


def read_member(file: File) -> Table:
    """Read a file of a folder. There `--format` only selects files: a `.tsv` may be Whisper's."""
    format = registry.detect(file) or file.source.format
    return registry.read_as(format or ("kaldi" if PlainText(file).is_list else "recording"), file)
