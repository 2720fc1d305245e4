"""The error rate within numbers and codes."""

import re
from collections.abc import Callable
from functools import partial

from harness.align.stretches import each_error
from harness.measures.identifier_words import IdentifierRule, by_pattern
from harness.measures.measure import Meter
from harness.measures.numbers import language_of, number_test
from harness.scoring.run import Run
from harness.transcripts.alignment import INSERTION, Alignment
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
    words, is_number = run.words, number_test(settings)
    find: Callable[[str, list[str]], set[int]]
    if settings.identifier_pattern:
        find = partial(by_pattern, compile_pattern(settings.identifier_pattern), words)
    else:
        find = IdentifierRule(is_number, words, language_of(settings) == "en").find

    def count(alignment: Alignment) -> tuple[int, int]:
        marked = find(alignment.reference_text, alignment.reference)
        return (_errors(alignment, marked, is_number) if marked else 0), len(marked)

    return Meter(lambda batch: map(count, batch))


def _errors(alignment: Alignment, marked: set[int], is_number: Callable[[str], bool]) -> int:
    """Count wrong and lost words of identifiers, words put into one and numbers added to one."""
    errors = 0
    for error, i, j in each_error(alignment.operations):
        if error == INSERTION:
            sides = (i - 1 in marked) + (i in marked)
            errors += sides == 2 or (sides == 1 and is_number(alignment.hypothesis[j]))
        else:
            errors += i in marked
    return errors
