"""WER with the user's weight for each word."""

import re
from fractions import Fraction
from functools import partial
from math import lcm

from harness.align.stretches import each_error
from harness.measures.measure import Meter, RowCounter, per_language
from harness.measures.terms import Finder, Term, entries
from harness.normalizers import Normalizer
from harness.scoring.batches import Words
from harness.scoring.run import Run
from harness.transcripts.alignment import DELETION, INSERTION, Alignment
from harness.transcripts.errors import HarnessError

OTHERS = "*"
# Together these keep the sum over a hundred million words within 64 bits.
MAX_WEIGHT = 10_000
DECIMALS = 6

_NUMBER = re.compile(r"(?:[0-9]{1,20}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,2})?")


def read_weights(text: str, words: Words, source: str) -> tuple[dict[Term, int], int]:
    """Return the weight of each term and that of all other words, scaled to whole numbers."""
    weights: dict[Term, Fraction] = {}
    lines: dict[Term, int] = {}
    for number, line in entries(text):
        where = f"{source}, line {number}"
        spelling, weight = _entry(line, where)
        # No word of a text is empty, so the empty term can stand for the others.
        term = () if spelling == OTHERS else tuple(words(spelling))
        if not term and spelling != OTHERS:
            continue  # Such as a filler that the normalizer drops: it is never scored.
        if weights.setdefault(term, weight) != weight:
            raise HarnessError(
                f"{where}: {spelling[:80]!r} already has another weight on line {lines[term]}, "
                "once both are normalized. Remove one of the two."
            )
        lines.setdefault(term, number)
    others = weights.pop((), Fraction(1))
    written = (_entry(line, source)[1] for _, line in entries(text))
    scale = lcm(*(weight.denominator for weight in written))  # The same in every language.
    return {term: int(weight * scale) for term, weight in weights.items()}, int(others * scale)


def check(text: str, words: Words, source: str) -> None:
    read_weights(text, words, source)
    spellings = (_entry(line, source)[0] for _, line in entries(text))
    if not any(spelling == OTHERS or words(spelling) for spelling in spellings):
        raise HarnessError(f"{source} weighs no word that is scored. Add lines like: warfarin 5")


def _entry(line: str, where: str) -> tuple[str, Fraction]:
    *spelling, number = line.rsplit(None, 1)
    if not spelling or not _NUMBER.fullmatch(number) or Fraction(number) > MAX_WEIGHT:
        raise HarnessError(
            f"{where}: cannot read {line[:80]!r}. Write a word or phrase, a space or tab, and a "
            f"weight from 0 to {MAX_WEIGHT}, like: warfarin 2.5"
        )
    return spelling[0], round(Fraction(number), DECIMALS)


def meter(run: Run) -> Meter | None:
    text = run.settings.weights
    return per_language(run, partial(_counter, text)) if text else None


def _counter(text: str, normalizer: Normalizer) -> RowCounter:
    weights, others = read_weights(text, normalizer.words, "the weights")
    single = {term[0]: weight for term, weight in weights.items() if len(term) == 1}
    phrases = Finder(term for term in weights if len(term) > 1)

    def weigh(text: list[str]) -> list[int]:
        weighed = [single.get(word, others) for word in text]
        # The longest phrase wins, and of equally long ones the heaviest.
        for start, term in sorted(phrases.find(text), key=lambda e: (len(e[1]), weights[e[1]])):
            weighed[start : start + len(term)] = [weights[term]] * len(term)
        return weighed

    def count(alignment: Alignment) -> tuple[int, int]:
        said = weigh(alignment.reference)
        if not alignment.errors:
            return 0, sum(said)
        heard = weigh(alignment.hypothesis)
        cost = sum(
            max(0 if error == INSERTION else said[i], 0 if error == DELETION else heard[j])
            for error, i, j in each_error(alignment.operations)
        )
        return cost, sum(said)

    return count
