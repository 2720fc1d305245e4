"""Rev's nlp: one recording, a token on each line, with its punctuation in a column of its own."""

import re
from operator import itemgetter
from pathlib import Path

from harness.formats.files import File, open_file, split_name
from harness.formats.recording import SpokenWord, joined, one_recording, turns
from harness.formats.source import Source
from harness.formats.table import Table
from harness.formats.tables.jsontext import decode
from harness.transcripts.model import ENTITIES, ENTITY_CLASSES, ENTITY_STARTS

_COLUMNS = ("token", "speaker", "ts", "endts", "prepunctuation", "punctuation", "wer_tags")
_TAG = re.compile(r"\d+")


def recognizes(file: File) -> bool:
    return file.head[0].lower().startswith("token|")


def read(file: File) -> Table:
    lines = file.filled_lines()
    number, first = next(lines, (1, "token"))
    header = first.lower().split("|")
    if header[0] != "token":
        raise file.error(number, "the header is missing. Start with token|speaker|ts|endTs|...")
    # A column that the file lacks is taken from an empty cell after the last.
    pick = itemgetter(*(header.index(name) if name in header else -1 for name in _COLUMNS))
    words: list[SpokenWord] = []
    tagged: dict[str, list[int]] = {}  # Where each entity starts and ends in the text.
    length = 0
    for number, line in lines:
        try:
            cells = line.split("|")
            if len(cells) != len(header):
                raise ValueError(line)
            token, speaker, start, end, before, after, tags = pick([*cells, ""])
            times = float(start) if start else None, float(end) if end else None
        except ValueError as error:
            raise file.error(
                number, f"expected {len(header)} columns, with times in seconds. Repair the row."
            ) from error
        if text := before + token + after:
            words.append((text, *times, speaker or None, None))
            for tag in _TAG.findall(tags) if len(tags) > len("[]") else ():
                place = length + len(before)
                tagged.setdefault(tag, [place, place])[1] = place + len(token)
            length += len(text) + 1
    segments = turns(words)
    # Speakers are numbered afresh in each file.
    local = "+".join(sorted({each.speaker for each in segments if each.speaker}))
    who = f"{split_name(file.source.path)[0]}:{local}" if local else None
    return one_recording(
        "nlp", file, segments, None, speaker=who, **_entities(file, joined(segments), tagged)
    )


def _entities(file: File, text: str, tagged: dict[str, list[int]]) -> dict[str, list[str]]:
    """Return the fields of the tagged words, if a file that gives each tag's class lies nearby."""
    folder, name = Path(file.name).absolute().parent, f"{split_name(file.name)[0]}.wer_tag.json"
    path = next(filter(Path.is_file, (folder / name, folder.parent / "wer_tags" / name)), None)
    if path is None or not tagged:
        return {}
    tags = open_file(Source(path))
    classes = decode(tags.text(), tags, 1)
    try:
        kinds = [str(classes[tag]["entity_type"]) for tag in tagged]
    except (LookupError, TypeError) as error:
        raise tags.error(
            None, f"no entity_type for the tag {error} of {file.name}. Use that file's own tags."
        ) from error
    return {
        ENTITIES: [text[start:end] for start, end in tagged.values()],
        ENTITY_CLASSES: kinds,
        ENTITY_STARTS: [str(start) for start, _ in tagged.values()],
    }
