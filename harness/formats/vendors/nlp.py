"""Rev's nlp: one recording, a token on each line, with its punctuation in a column of its own."""

from harness.formats.files import File, split_name
from harness.formats.recording import SpokenWord, one_recording, turns
from harness.formats.table import Table


def recognizes(file: File) -> bool:
    return file.head[0].lower().startswith("token|")


def read(file: File) -> Table:
    lines = file.filled_lines()
    number, first = next(lines, (1, "token"))
    header = first.lower().split("|")
    if header[0] != "token":
        raise file.error(number, "the header is missing. Start with token|speaker|ts|endTs|...")
    words: list[SpokenWord] = []
    for number, line in lines:
        try:
            row = dict(zip(header, line.split("|"), strict=True))
            start, end = (float(row[key]) if row.get(key) else None for key in ("ts", "endts"))
        except ValueError as error:
            raise file.error(
                number, f"expected {len(header)} columns, with times in seconds. Repair the row."
            ) from error
        text = row.get("prepunctuation", "") + row["token"] + row.get("punctuation", "")
        words.append((text, start, end, row.get("speaker") or None, None))
    segments = turns(words)
    # Speakers are numbered afresh in each file.
    local = "+".join(sorted({each.speaker for each in segments if each.speaker}))
    speaker = f"{split_name(file.source.path)[0]}:{local}" if local else None
    return one_recording("nlp", file, segments, speaker=speaker)
