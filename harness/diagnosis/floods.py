"""Outputs that are flooded with fillers or tags. The normalizer drops those, so WER is blind."""

from harness.scoring.run import Run

SURPLUS = 5
"""Dropped tokens beyond those of the reference, which must also be a fifth of the scored ones."""
BURST = 10
"""In a long text, so many among twice as many tokens are enough."""


def flooded_rows(run: Run) -> list[int]:
    """Return the rows whose output has far more fillers and tags than its reference."""
    return run.cached(_find)


def suspect_rows(run: Run) -> list[int]:
    """Return the rows that may be flooded. Most have hardly more tokens than were scored."""
    texts, tally = run.outputs.texts, run.tally
    if run.token == "word":
        sizes = [text.count(" ") + text.count("[") + 1 for text in texts]
    else:
        sizes = [len(text) - text.count(" ") for text in texts]
    rows = enumerate(zip(sizes, *tally.columns, strict=True))
    return [row for row, (size, n, _, d, i) in rows if size >= n - d + i + SURPLUS]


def _find(run: Run) -> list[int]:
    return [row for row in run.cached(suspect_rows) if _is_flooded(run, row)]


def _is_flooded(run: Run, row: int) -> bool:
    text, dropped = run.outputs.texts[row], run.texts.normalizers[row].dropped
    if (surplus := dropped(text)) < SURPLUS:
        return False
    surplus -= dropped(run.references.texts[row])
    counts, words = run.tally[row], text.split()
    passages = (" ".join(words[k : k + 2 * BURST]) for k in range(0, len(words), BURST))
    scored = counts.hits + counts.substitutions + counts.insertions
    return surplus >= max(SURPLUS, scored / 5) or (
        surplus >= BURST and max(map(dropped, passages)) >= BURST
    )
