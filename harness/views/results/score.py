"""One run's score, its tables of keywords and punctuation, and its alignments."""

import shutil
from collections.abc import Iterable, Iterator, Sequence

from harness.comparison.analysis import Analysis
from harness.measures import MEASURES, KeywordRow, MarkRow
from harness.scoring.run import Run
from harness.transcripts.alignment import HIT, Alignment
from harness.transcripts.counts import Score
from harness.transcripts.wording import NOTHING, edits, percent, printable, rate_name, unpaired
from harness.views.blocks import Quote, TableBlock, TableRow
from harness.views.terminal.layout import pad, width
from harness.views.terminal.screen import details, say, show

KEYWORD_ROWS = 20
_LABELS = "REF: ", "HYP: ", "     "


def show_score(score: Score, analysis: Analysis | None = None, more: str = "") -> None:
    measures = {
        name: f"{MEASURES[name].show(value)}  "
        + (f"(needs {MEASURES[name].needs})" if value is None else f"({MEASURES[name].title})")
        for name, value in score.measures.items()
    }
    gaps = f" ({unpaired(score)})" if unpaired(score) else ""
    rate = {rate_name(score.token): f"{percent(score.wer)}  {edits(score)}{more}"}
    about = {"utterances": f"{score.utterances:,}{gaps}", "signature": score.signature}
    details({**rate, **measures, **about}, indent=2)
    if analysis:
        rows = (row for measured in analysis.measured.values() for row in measured.table)
        terms = {row.term: row for row in rows if isinstance(row, KeywordRow)}
        show([keyword_table(list(terms.values())), punctuation_table(analysis)], continued=True)


def keyword_table(terms: Sequence[KeywordRow]) -> TableBlock:
    rows = []
    for each in terms[:KEYWORD_ROWS]:
        counts = (f"{count:,}" for count in (each.said, each.found, each.false_alarms))
        heard = ", ".join(f"{text or NOTHING} ({count})" for text, count in each.heard_as)
        rows.append(TableRow((Quote(each.term), *counts, Quote(heard)), ("keyword", each.term)))
    shown = f"the {KEYWORD_ROWS} of {len(terms):,} with " if len(terms) > KEYWORD_ROWS else ""
    header = "term", "said", "found", "false alarms", "heard as"
    return TableBlock(f"Keywords, {shown}most errors first", header, rows, "lrrr")


def punctuation_table(analysis: Analysis, title: str = "Punctuation") -> TableBlock:
    rows = []
    for each in (row for measured in analysis.measured.values() for row in measured.table):
        if isinstance(each, MarkRow):
            counts = (f"{n:,}" for n in (each.in_reference, each.in_output, each.correct))
            rates = (percent(rate, 1) for rate in (each.precision, each.recall, each.f1))
            rows.append(TableRow((each.mark, *counts, *rates)))
    header = "mark", "reference", "output", "correct", "precision", "recall", "F1"
    return TableBlock(title, header, rows, "lrrrrrr")


def show_alignments(run: Run, alignments: Iterable[Alignment]) -> None:
    ids, cells = run.references.labels, shutil.get_terminal_size((100, 0)).columns
    for alignment in alignments:
        counts = run.tally[alignment.row]
        title = f"{ids[alignment.row]}  {percent(counts.wer)}  {edits(counts)}"
        say("", title, *_aligned(alignment, max(20, cells - len(_LABELS[0]))))


def _aligned(alignment: Alignment, cells: int) -> Iterator[str]:
    """Yield REF, HYP and the operations under each other, wrapped at `cells`."""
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
