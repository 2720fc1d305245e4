"""Outputs that are flooded with fillers or tags. The normalizer drops those, so WER is blind."""

from harness.scoring.run import Run

SURPLUS = 5
"""Dropped tokens beyond those of the reference, which must also be a fifth of the scored ones."""
BURST = 10
"""In a long text, so many among twice as many tokens are enough."""


def flooded_rows(run: Run) -> list[int]:
    """Return the rows whose output has far more fillers and tags than its reference."""
    return run.cached(_find)


def _find(run: Run) -> list[int]:
    found, by_word = [], run.token == "word"
    for row, (text, n, _, d, i) in enumerate(
        zip(run.outputs.texts, *run.tally.columns, strict=True)
    ):
        # Most outputs have hardly more words than were scored, and need no closer look.
        if by_word and text.count(" ") + text.count("[") + 1 < n - d + i + SURPLUS:
            continue
        dropped = run.texts.normalizers[row].dropped
        surplus, words = dropped(text) - dropped(run.references.texts[row]), text.split()
        passages = (" ".join(words[k : k + 2 * BURST]) for k in range(0, len(words), BURST))
        if surplus >= max(SURPLUS, (n - d + i) / 5) or (
            surplus >= BURST and max(map(dropped, passages)) >= BURST
        ):
            found.append(row)
    return found
