"""Rule-based semantic WER for English: only the errors that can change the meaning."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from harness import align
from harness.measures.boundaries import distance, find_joins, windows
from harness.measures.free_words import SpokenText, is_negation
from harness.measures.measure import Meter
from harness.measures.numbers import number_test
from harness.normalizers import primary_language
from harness.scoring.run import Run
from harness.transcripts.alignment import HIT, Alignment

_EDGES = ".,;:!?…\"'“”‘’()[]—–"
_NEGATING_PREFIX = re.compile(r"a \w{3,}|in \w{5,}")
_HARMLESS_JOINS = frozenset(("alot", "awhile", "anyone", "everyone", "someone", "noone"))


def meter(run: Run) -> Meter | None:
    english = [primary_language(each.language) == "en" for each in run.texts.normalizers]
    if not any(english):
        return None
    is_number = number_test("en")

    def count(batch: list[Alignment]) -> Iterator[tuple[int, int]]:
        judged = _without_formatting(batch) if run.settings.normalizer == "none" else batch
        for original, alignment in zip(batch, judged, strict=True):
            errors = _errors(alignment, is_number) if alignment.errors else 0
            yield (errors, len(original.reference)) if english[original.row] else (0, 0)

    return Meter(count)


def _without_formatting(batch: list[Alignment]) -> list[Alignment]:
    """Align again without case and punctuation, which would hide the words from the rules."""
    said = [list(filter(None, map(_bare, each.reference))) for each in batch]
    heard = [list(filter(None, map(_bare, each.hypothesis))) for each in batch]
    return [
        each._replace(reference=a, hypothesis=b, operations=operations)
        for each, a, b, operations in zip(batch, said, heard, align.trace(said, heard), strict=True)
    ]


@lru_cache(maxsize=2**17)
def _bare(word: str) -> str:
    word = word.rstrip(_EDGES + "-").replace("’", "'").casefold()
    return word if re.match(r"\.\d", word) else word.lstrip(_EDGES)


def _errors(alignment: Alignment, is_number: Callable[[str], bool]) -> int:
    said = SpokenText(alignment.reference, alignment.reference_text, is_number)
    heard = SpokenText(alignment.hypothesis, alignment.hypothesis_text, is_number)
    same_meaning = partial(_keeps_meaning, is_number)
    errors = 0
    for window in windows(alignment.operations):
        a, b = said.words[window.said], heard.words[window.heard]
        deleting, inserting = said.costs(window.said), heard.costs(window.heard)
        if not a or not b:
            errors += sum(deleting) + sum(inserting)
        elif (joins := find_joins(a, b, same_meaning)) or 0 in deleting or 0 in inserting:
            errors += distance(a, b, joins, deleting, inserting)
        else:
            errors += len(window.operations) - window.operations.count(HIT)
    return errors


def _keeps_meaning(
    is_number: Callable[[str], bool], said: Sequence[str], heard: Sequence[str]
) -> bool:
    """Tell whether a join is harmless, unlike that of "no table", "of ten" or "a typical"."""
    one, other = (" ".join(words).replace("-", " ").split() for words in (said, heard))
    if "".join(one) in _HARMLESS_JOINS:
        return True
    if any(_NEGATING_PREFIX.fullmatch(" ".join(words)) for words in (one, other)):
        return False
    return all(any(map(test, one)) == any(map(test, other)) for test in (is_negation, is_number))
