"""Accuracy by kind of entity: a mention counts only if all of it is right, in place."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from harness.align.stretches import word_columns, words_before
from harness.measures.measure import Breakdown, Columns, EntityRow
from harness.measures.spans import word_ranges
from harness.measures.terms import Finder, Term, heard_at
from harness.scoring.run import Run
from harness.transcripts.alignment import DELETION, INSERTION, Alignment
from harness.transcripts.model import ENTITIES, ENTITY_CLASSES, ENTITY_STARTS, Value


def kinds(run: Run) -> list[str]:
    """Return the classes that the references give their entities, in capitals."""
    cells = run.references.fields.get(ENTITY_CLASSES, ())
    return sorted({kind.upper() for cell in cells for kind in _items(cell) if kind})


def direct(run: Run, kind: str | None = None) -> Columns:
    """Return the mentions found and said in each row, of one class or of all."""
    found, said = [0] * len(run.references), [0] * len(run.references)
    for (own, row, right), count in run.cached(_judge).items():
        if kind in (None, own):
            found[row] += count * right
            said[row] += count
    return found, said


def table(run: Run) -> Breakdown:
    """Return a row for each class, those with the most misses first."""
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for (kind, _, right), count in run.cached(_judge).items():
        counts[kind][right] += count
    rows = [EntityRow(kind, wrong + right, right) for kind, (wrong, right) in counts.items()]
    return tuple(sorted(rows, key=lambda row: (row.found - row.said, row.kind)))


def _judge(run: Run) -> Counter[tuple[str, int, bool]]:
    """Count the mentions by class, by row and by whether the output has them right."""
    judged: Counter[tuple[str, int, bool]] = Counter()
    rows = [row for row, cell in enumerate(run.references.fields.get(ENTITY_CLASSES, ())) if cell]
    for batch in run.alignments(rows) if rows else ():
        for each in batch:
            columns = word_columns(each.operations, INSERTION)
            before = words_before(each.operations, DELETION)
            for kind, place in _mentions(run, each):
                term = each.reference[place.start : place.stop]
                starts = heard_at(each.operations, columns[place.start : place.stop], before)
                right = any(each.hypothesis[n : n + len(term)] == term for n in starts)
                judged[kind, each.row, right] += 1
    return judged


def _mentions(run: Run, alignment: Alignment) -> Iterator[tuple[str, range]]:
    """Yield each mention at its stated offset, or without one wherever its words occur."""
    row, raw, said = alignment.row, alignment.reference_text, alignment.reference
    texts, classes, starts = (
        _items(run.references.fields[name][row]) if name in run.references.fields else []
        for name in (ENTITIES, ENTITY_CLASSES, ENTITY_STARTS)
    )
    words = run.texts.normalizers[row].words
    spans, span_kinds = [], []
    unplaced: dict[Term, set[str]] = defaultdict(set)
    for n, (text, kind) in enumerate(zip(texts, map(str.upper, classes), strict=False)):
        start = int(starts[n]) if n < len(starts) and starts[n].isdecimal() else len(raw)
        if kind and text and raw.startswith(text, start):
            spans.append((start, start + len(text)))
            span_kinds.append(kind)
        elif kind:
            unplaced[tuple(words(text))].add(kind)
    placed = zip(span_kinds, word_ranges(spans, raw, said, words), strict=True)
    yield from ((kind, place) for kind, place in placed if place)
    for start, term in Finder(unplaced).find(said):
        yield from ((kind, range(start, start + len(term))) for kind in sorted(unplaced[term]))


def _items(cell: Value) -> list[str]:
    return cell if isinstance(cell, list) else [] if cell is None else [str(cell)]
