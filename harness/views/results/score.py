"""One run's score, its tables of keywords and punctuation, and its alignments."""

import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence

from harness.comparison.analysis import Analysis
from harness.measures import EntityRow, KeywordRow, MarkRow, get_measure
from harness.scoring.run import Run
from harness.transcripts.alignment import HIT, Alignment
from harness.transcripts.counts import Score
from harness.transcripts.wording import NOTHING, edits, percent, printable, rate, unpaired
from harness.views.blocks import Quote, TableBlock, TableRow
from harness.views.results.meaning import meaning_table
from harness.views.terminal.layout import pad, width
from harness.views.terminal.screen import details, say, show

KEYWORD_ROWS = 20
_LABELS = "REF: ", "HYP: ", "     "


def show_score(score: Score, analysis: Analysis | None = None, more: str = "") -> None:
    measures = {
        name: f"{get_measure(name).show(value)}  "
        + (
            f"(needs {get_measure(name).needs})"
            if value is None
            else f"({get_measure(name).title})"
        )
        for name, value in score.measures.items()
        if name != score.rate
    }
    gaps = f" ({unpaired(score)})" if unpaired(score) else ""
    headline = {score.title: f"{rate(score)}  {edits(score)}{more}"}
    about = {"utterances": f"{score.utterances:,}{gaps}", "signature": score.signature}
    details({**headline, **measures, **about}, indent=2)
    if analysis:
        rows = (row for measured in analysis.measured.values() for row in measured.table)
        terms = {row.term: row for row in rows if isinstance(row, KeywordRow)}
        show([keyword_table(list(terms.values())), *measure_tables(analysis)], True)
        show([meaning_table(analysis)], True)


def keyword_table(terms: Sequence[KeywordRow]) -> TableBlock:
    rows = []
    for each in terms[:KEYWORD_ROWS]:
        counts = (f"{count:,}" for count in (each.said, each.found, each.false_alarms))
        heard = ", ".join(f"{text or NOTHING} ({count})" for text, count in each.heard_as)
        rows.append(TableRow((Quote(each.term), *counts, Quote(heard)), ("keyword", each.term)))
    shown = f"the {KEYWORD_ROWS} of {len(terms):,} with " if len(terms) > KEYWORD_ROWS else ""
    header = "term", "said", "found", "false alarms", "heard as"
    return TableBlock(f"Keywords, {shown}most errors first", header, rows, "lrrr")


def value_table(score: Score, times: Mapping[str, float | None]) -> TableBlock:
    rows = []
    for name, value in {**times, **score.measures}.items():
        if name == score.rate:
            continue
        measure = get_measure(name)
        remark = f"needs {measure.needs}" if value is None else ""
        rows.append(TableRow((measure.title, measure.show(value), remark)))
    return TableBlock("Other measures", ("measure", "value", ""), rows, "lr")


def measure_tables(analysis: Analysis) -> Iterator[TableBlock]:
    """Yield the tables of punctuation and of entities. They quote no words."""
    marks, kinds = [], {}
    for each in (row for measured in analysis.measured.values() for row in measured.table):
        if isinstance(each, MarkRow):
            counts = (f"{n:,}" for n in (each.in_reference, each.in_output, each.correct))
            rates = (percent(share, 1) for share in (each.precision, each.recall, each.f1))
            marks.append(TableRow((each.mark, *counts, *rates)))
        elif isinstance(each, EntityRow):
            cells = each.kind, f"{each.said:,}", f"{each.found:,}", percent(each.accuracy, 1)
            kinds[each.kind] = TableRow(cells)
    header = "mark", "reference", "output", "correct", "precision", "recall", "F1"
    yield TableBlock("Punctuation", header, marks, "lrrrrrr")
    yield TableBlock("Entities", ("kind", "said", "found", "accuracy"), [*kinds.values()], "lrrr")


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
