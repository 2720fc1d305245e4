"""Rev's nlp: one recording, a token on each line, with its punctuation in a column of its own."""

import re
from collections import defaultdict
from pathlib import Path

from harness.formats.files import File, open_file, split_name
from harness.formats.recording import SpokenWord, one_recording, turns
from harness.formats.source import Source
from harness.formats.table import Table
from harness.formats.tables.jsontext import decode
from harness.transcripts.model import ENTITIES, ENTITY_CLASSES, ENTITY_STARTS


def recognizes(file: File) -> bool:
    return file.head[0].lower().startswith("token|")


def read(file: File) -> Table:
    lines = file.filled_lines()
    number, first = next(lines, (1, "token"))
    header = first.lower().split("|")
    if header[0] != "token":
        raise file.error(number, "the header is missing. Start with token|speaker|ts|endTs|...")
    words: list[SpokenWord] = []
    tagged: dict[str, list[tuple[int, str]]] = defaultdict(list)
    length = 0
    for number, line in lines:
        try:
            row = dict(zip(header, line.split("|"), strict=True))
            start, end = (float(row[key]) if row.get(key) else None for key in ("ts", "endts"))
        except ValueError as error:
            raise file.error(
                number, f"expected {len(header)} columns, with times in seconds. Repair the row."
            ) from error
        text = row.get("prepunctuation", "") + row["token"] + row.get("punctuation", "")
        if text:
            words.append((text, start, end, row.get("speaker") or None, None))
            for tag in re.findall(r"\d+", row.get("wer_tags", "")):
                tagged[tag].append((length + len(row.get("prepunctuation", "")), row["token"]))
            length += len(text) + 1
    segments = turns(words)
    # Speakers are numbered afresh in each file.
    local = "+".join(sorted({each.speaker for each in segments if each.speaker}))
    speaker = f"{split_name(file.source.path)[0]}:{local}" if local else None
    return one_recording("nlp", file, segments, None, speaker=speaker, **_entities(file, tagged))


def _entities(file: File, tagged: dict[str, list[tuple[int, str]]]) -> dict[str, list[str]]:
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
        ENTITIES: [" ".join(token for _, token in words) for words in tagged.values()],
        ENTITY_CLASSES: kinds,
        ENTITY_STARTS: [str(words[0][0]) for words in tagged.values()],
    }
