"""Rev's nlp: one recording, a token on each line, with its punctuation in a column of its own."""

from harness.formats.files import File, split_name
from harness.formats.table import Table, one_recording


def read(file: File) -> Table:
    lines = file.filled_lines()
    number, first = next(lines, (1, "token"))
    header = first.lower().split("|")
    if header[0] != "token":
        raise file.error(number, "the header is missing. Start with token|speaker|ts|endTs|...")
    words, speakers = [], set()
    for number, line in lines:
        cells = line.split("|")
        if len(cells) != len(header):
            raise file.error(
                number, f"{len(cells)} columns, but the header has {len(header)}. Repair the row."
            )
        row = dict(zip(header, cells, strict=True))
        words.append(row.get("prepunctuation", "") + row["token"] + row.get("punctuation", ""))
        speakers.add(row.get("speaker", ""))
    # Speakers are numbered afresh in each file.
    local = "+".join(sorted(speakers - {""}))
    speaker = f"{split_name(file.source.path)[0]}:{local}" if local else None
    return one_recording("nlp", file, words, speaker=speaker)
