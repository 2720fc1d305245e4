"""The error rate within numbers and codes."""

import re
from collections.abc import Callable
from functools import partial

from harness.align.stretches import each_error
from harness.measures.identifier_words import IdentifierRule, by_pattern
from harness.measures.measure import Meter, RowCounter, per_language
from harness.measures.numbers import number_test
from harness.normalizers import Normalizer, primary_language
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
    return per_language(run, partial(_counter, run.settings.identifier_pattern))


def _counter(pattern: str, normalizer: Normalizer) -> RowCounter:
    words, language = normalizer.words, primary_language(normalizer.language)
    is_number = number_test(language)
    find: Callable[[str, list[str]], set[int]]
    if pattern:
        find = partial(by_pattern, compile_pattern(pattern), words)
    else:
        find = IdentifierRule(is_number, words, language == "en").find

    def count(alignment: Alignment) -> tuple[int, int]:
        marked = find(alignment.reference_text, alignment.reference)
        return (_errors(alignment, marked, is_number) if marked else 0), len(marked)

    return count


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
