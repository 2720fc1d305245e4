"""Scores and alignments on the terminal."""

import shutil
from collections.abc import Iterable, Iterator

from harness.comparison.analysis import Analysis
from harness.measures import MEASURES
from harness.scoring.run import Run
from harness.transcripts.alignment import HIT, Alignment
from harness.transcripts.counts import Score
from harness.transcripts.wording import edits, percent, printable, rate_name, unpaired
from harness.views.terminal.analysis import show_tables
from harness.views.terminal.screen import details, pad, say, width

_LABELS = "REF: ", "HYP: ", "     "


def show_score(score: Score, analysis: Analysis | None = None, more: str = "") -> None:
    measures = {
        name: f"{MEASURES[name].show(value)}  "
        + (f"(needs {MEASURES[name].needs})" if value is None else f"({MEASURES[name].title})")
        for name, value in score.measures.items()
    }
    details(
        {
            rate_name(score.token): f"{percent(score.wer)}  {edits(score)}{more}",
            **measures,
            "utterances": f"{score.utterances:,}" + (f" ({s})" if (s := unpaired(score)) else ""),
            "signature": score.signature,
        },
        indent=2,
    )
    if analysis:
        show_tables(analysis)


def show_alignments(run: Run, alignments: Iterable[Alignment]) -> None:
    ids, cells = run.references.labels, shutil.get_terminal_size((100, 0)).columns
    for alignment in alignments:
        counts = run.tally[alignment.row]
        title = f"{ids[alignment.row]}  {percent(counts.wer)}  {edits(counts)}"
        say("", title, *_rows(alignment, max(20, cells - len(_LABELS[0]))))


def _rows(alignment: Alignment, cells: int) -> Iterator[str]:
    """REF, HYP and the operations under each other, wrapped at `cells`."""
    blocks: list[list[tuple[str, ...]]] = [[]]
    used = 0
    for operation, *words in alignment.columns():
        said, heard = map(printable, words)
        size = max(width(said), width(heard), 1)
        if used and used + size > cells:
            blocks.append([])
            used = 0
        column = said or "*" * size, heard or "*" * size, "" if operation == HIT else operation
        blocks[-1].append(tuple(pad(text, size) for text in column))
        used += size + 1
    for block in blocks:
        for row, label in enumerate(_LABELS):
            yield (label + " ".join(column[row] for column in block)).rstrip()
