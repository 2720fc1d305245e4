"""The error rate within numbers and codes."""

import re
from collections.abc import Callable
from functools import partial

from harness.align.stretches import stretches
from harness.measures.identifier_words import Rule, by_pattern
from harness.measures.measure import Meter
from harness.measures.numbers import language_of, number_test
from harness.scoring.run import Run
from harness.transcripts.alignment import DELETION, INSERTION, Alignment
from harness.transcripts.errors import HarnessError


def compile_pattern(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise HarnessError(
            f"--identifier-pattern {pattern[:80]!r} is not a regular expression: {error}. "
            "Write one in Python's syntax, like: [A-Z]{2}-[0-9]+"
        ) from error


def meter(run: Run) -> Meter:
    settings = run.settings
    words, is_number = settings.get_normalizer().words, number_test(settings)
    find: Callable[[str, list[str]], set[int]]
    if settings.identifier_pattern:
        find = partial(by_pattern, compile_pattern(settings.identifier_pattern), words)
    else:
        find = Rule(is_number, words, language_of(settings) == "en").find

    def count(alignment: Alignment) -> tuple[int, int]:
        marked = find(alignment.reference_text, alignment.reference)
        return (_errors(alignment, marked, is_number) if marked else 0), len(marked)

    return Meter(lambda batch: map(count, batch))


def _errors(alignment: Alignment, marked: set[int], is_number: Callable[[str], bool]) -> int:
    """Wrong and lost words of identifiers, and words put into one or numbers added to one."""
    errors = 0
    for stretch in stretches(alignment.operations):
        if marked.isdisjoint(range(stretch.said.start - 1, stretch.said.stop + 1)):
            continue
        position, heard = stretch.said.start, iter(alignment.hypothesis[stretch.heard])
        for operation in stretch.operations:
            word = "" if operation == DELETION else next(heard)
            if operation == INSERTION:
                sides = (position - 1 in marked) + (position in marked)
                errors += sides == 2 or (sides == 1 and is_number(word))
            else:
                errors += position in marked
                position += 1
    return errors
