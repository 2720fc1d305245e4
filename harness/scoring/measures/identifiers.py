"""The error rate within numbers and codes."""

import re
from collections.abc import Callable, Iterable
from itertools import accumulate, compress, count, pairwise

from rapidfuzz.distance import Levenshtein

from harness.alignment import DELETION, INSERTION, Alignment
from harness.errors import HarnessError
from harness.normalizers import is_unspaced
from harness.scoring.batches import Words
from harness.scoring.measures.characters import join_words
from harness.scoring.measures.measure import Meter
from harness.scoring.measures.numbers import DIGIT, number_test
from harness.scoring.measures.stretches import stretches
from harness.scoring.run import Run

Span = tuple[int, int]

# Letters and digits in one piece, such as AB-1234 or x7k9. In "10-year", "year" is just a word.
_PART = r"(?:[A-Za-z]*[0-9][A-Za-z0-9]*|[A-Z]+)"
_CODE = re.compile(rf"(?<![A-Za-z0-9]){_PART}(?:[-/_]{_PART})*(?![A-Za-z0-9])")
_LETTER = re.compile("[A-Za-z]")
_JOINERS = frozenset(("point", "oh", "double", "triple", "dash"))
"""Part of a spoken number where another part follows."""
_WORDS_OF_ONE_LETTER = frozenset("aAiIyeouàé")


def compile_pattern(pattern: str) -> re.Pattern[str]:
    try:
        compiled = re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise HarnessError(
            f"--identifier-pattern {pattern[:80]!r} is not a regular expression: {error}. "
            "Write one in Python's syntax, like: [A-Z]{2}-[0-9]+"
        ) from error
    return compiled


def meter(run: Run) -> Meter:
    settings = run.settings
    words = settings.get_normalizer().words
    is_number = number_test(settings.language, settings.normalizer)
    pattern = compile_pattern(settings.identifier_pattern) if settings.identifier_pattern else None

    def count(alignment: Alignment) -> tuple[int, int]:
        text, said = alignment.reference_text, alignment.reference
        if pattern:
            marked = _by_pattern(pattern, text, said, words)
        else:
            marked = _by_rule(is_number, text, said, words)
        return (_errors(alignment, marked, is_number) if marked else 0), len(marked)

    return Meter(lambda batch: map(count, batch))


def _by_rule(
    is_number: Callable[[str], bool], text: str, said: list[str], words: Words
) -> set[int]:
    """The positions of numbers, and of the letters that belong to them."""
    numbers = list(compress(count(), map(is_number, said)))
    if not numbers:
        return set()
    marked = set(numbers)
    for position in numbers:
        for step in (-1, 1):
            marked.update(_attached(said, position, step, is_number))
    if DIGIT.search(text):
        # A normalizer may split a code, and then only the raw text shows that it was one.
        codes = (m for m in _CODE.finditer(text) if DIGIT.search(m[0]) and _LETTER.search(m[0]))
        marked |= _in_raw_text([m.span() for m in codes if len(words(m[0])) > 1], text, said, words)
    return marked


def _attached(said: list[str], number: int, step: int, is_number: Callable[[str], bool]) -> range:
    """The spelt letters and the joining words on one side of a number."""
    end = number + step
    while 0 <= end < len(said) and not is_number(said[end]) and _may_attach(said[end]):
        end += step
    between = 0 <= end < len(said) and is_number(said[end])
    if abs(end - number) == 2 and said[end - step] in _WORDS_OF_ONE_LETTER and not between:
        return range(0)  # "a 5% rise", "in 2020 I left"
    if step == 1 and not between:
        while said[end - 1].lower() in _JOINERS:
            end -= 1
    elif step == -1 and not between and end + 1 < number and said[end + 1].lower() == "point":
        end += 1  # "at that point 2 buses came"
    return range(number + step, end, step)


def _may_attach(word: str) -> bool:
    letter = len(word) == 1 and word.lower() != word.upper() and not is_unspaced(word)
    return letter or word.lower() in _JOINERS


def _by_pattern(pattern: re.Pattern[str], text: str, said: list[str], words: Words) -> set[int]:
    """Matches in the raw text, and in the normalized one, where spelt numbers may be digits."""
    marked = _in_raw_text([m.span() for m in pattern.finditer(text) if m[0]], text, said, words)
    normalized = join_words(said)
    if spans := [m.span() for m in pattern.finditer(normalized) if m[0]]:
        covered = bytearray(len(normalized))
        for start, stop in spans:
            covered[start:stop] = b"\1" * (stop - start)
        end = 0
        for position, word in enumerate(said):
            end = normalized.index(word, end) + len(word)
            if covered.find(1, end - len(word), end) >= 0:
                marked.add(position)
    return marked


def _in_raw_text(spans: list[Span], text: str, said: list[str], words: Words) -> set[int]:
    """The positions of the normalized words that came from these parts of the raw text."""
    if not spans:
        return set()
    cuts = [0, *(end for span in spans for end in span), len(text)]
    pieces = [words(text[start:stop]) for start, stop in pairwise(cuts)]
    ends = list(accumulate(map(len, pieces)))
    inside = {
        n for start, stop in zip(ends[::2], ends[1::2], strict=False) for n in range(start, stop)
    }
    cut_up = [word for piece in pieces for word in piece]
    if cut_up == said:
        return inside
    # A cut changed how its neighbours are normalized, as it does between "$" and "5".
    marked: set[int] = set()
    for same, start, stop, first, last in _blocks(cut_up, said):
        if same:
            marked.update(first + n - start for n in range(start, stop) if n in inside)
        elif not inside.isdisjoint(range(start, stop)):
            marked.update(range(first, last))
    return marked


def _blocks(before: list[str], after: list[str]) -> Iterable[tuple[bool, int, int, int, int]]:
    """Equal and differing blocks in turn, as (equal, start, stop, start after, stop after)."""
    a = b = 0
    for run in Levenshtein.editops(before, after, score_hint=64).as_matching_blocks():
        yield False, a, run.a, b, run.b
        a, b = run.a + run.size, run.b + run.size
        yield True, run.a, a, run.b, b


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
