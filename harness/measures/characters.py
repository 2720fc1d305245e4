"""Character error rate: the edit distance between the normalized texts."""

from array import array
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import Levenshtein

from harness.align import long_distance
from harness.measures.measure import Columns, Meter
from harness.normalizers import join_words
from harness.scoring.batches import Words, batches
from harness.scoring.run import Run
from harness.transcripts.alignment import Alignment

# In characters. They affect the time alone.
_LONG = 2000
_PASSAGE = 24


def character_errors(references: list[str], outputs: list[str], words: Words) -> tuple[int, int]:
    """(errors, reference characters) of plain texts."""
    errors, lengths = _columns(references, outputs, words)
    return sum(errors), sum(lengths)


def direct(run: Run) -> Columns:
    return _columns(run.references.texts, run.outputs.texts, run.settings.get_normalizer().words)


def meter(run: Run) -> Meter:
    words = run.settings.get_normalizer().words

    def count(batch: list[Alignment]) -> Iterator[tuple[int, int]]:
        said = _joined((each.reference for each in batch), words)
        heard = _joined((each.hypothesis for each in batch), words)
        return zip(_distances(said, heard), map(len, said), strict=True)

    return Meter(count)


def _columns(references: list[str], outputs: list[str], words: Words) -> Columns:
    errors, lengths = array("q"), array("q")
    for rows in batches(references, outputs):
        said, heard = (_normalized(side[rows], words) for side in (references, outputs))
        errors.extend(_distances(said, heard))
        lengths.extend(map(len, said))
    return errors, lengths


def _normalized(texts: list[str], words: Words) -> list[str]:
    if words is str.split:
        # Most texts are single-spaced as they are. No other white space is printable.
        return [
            text
            if text.isprintable() and "  " not in text and text.strip() is text
            else " ".join(text.split())
            for text in texts
        ]
    return _joined(map(words, texts), words)


def _distances(references: list[str], outputs: list[str]) -> list[int]:
    distance = Levenshtein.distance
    if max(map(len, references), default=0) <= _LONG:
        return list(map(distance, references, outputs))
    return [
        long_distance(said, heard, _PASSAGE) if len(said) > _LONG else distance(said, heard)
        for said, heard in zip(references, outputs, strict=True)
    ]


def _joined(texts: Iterable[list[str]], words: Words) -> list[str]:
    # Under `none`, every space is the writer's own.
    return list(map(" ".join if words is str.split else join_words, texts))
