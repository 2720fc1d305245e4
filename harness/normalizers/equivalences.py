"""A test set's own equivalences, such as `acme corp = acme corporation`."""

from dataclasses import dataclass
from hashlib import sha256

from harness.normalizers.changes import Log, Tokenizer, record
from harness.transcripts.errors import HarnessError

Phrase = tuple[str, ...]

_MOST_PASSES = 6
"""Groups that overlap can keep rewriting each other."""


@dataclass(frozen=True)
class Equivalences:
    preferred: dict[Phrase, Phrase]
    lengths: dict[str, list[int]]
    """For each first word, the lengths of the phrases that start with it, longest first."""

    @property
    def digest(self) -> str:
        """A hash of the meaning: comments, spacing and the order of unrelated lines are free."""
        return sha256(ascii(sorted(self.preferred.items())).encode()).hexdigest()[:8]

    def words(self, rules: Tokenizer, text: str, log: Log = None) -> list[str]:
        """A preferred phrase can complete another phrase or a number, so the result is reread."""
        words = rules(text, log)
        for _ in range(_MOST_PASSES):
            if (replaced := self._apply(words, log)) == words:
                break
            words = rules(" ".join(replaced), log)
        return words

    def _apply(self, words: list[str], log: Log) -> list[str]:
        if self.lengths.keys().isdisjoint(words):
            return words
        result: list[str] = []
        at = 0
        while at < len(words):
            found = (tuple(words[at : at + n]) for n in self.lengths.get(words[at], ()))
            phrase = next((each for each in found if each in self.preferred), (words[at],))
            preferred = self.preferred.get(phrase, phrase)
            record(log, "equivalence", " ".join(phrase), " ".join(preferred))
            result += preferred
            at += len(phrase)
        return result


def read_equivalences(text: str, source: str, words: Tokenizer) -> Equivalences:
    """Lines that share a phrase form one group, and each group is written as its first phrase."""
    parents: dict[Phrase, Phrase] = {}
    order: dict[Phrase, int] = {}

    def first_of_group(phrase: Phrase) -> Phrase:
        while parents[phrase] != phrase:
            parents[phrase] = parents[parents[phrase]]
            phrase = parents[phrase]
        return phrase

    for number, line in enumerate(text.removeprefix("\ufeff").split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        phrases = [tuple(words(side)) for side in line.split("=")]
        if "=" not in line or not all(phrases):
            fault = "has no '='" if "=" not in line else "has a side with no word to score"
            raise HarnessError(
                f"{source}, line {number}: {line.strip()[:80]!r} {fault}. "
                "Write each line like this: acme corp = acme corporation"
            )
        for phrase in phrases:
            parents.setdefault(phrase, phrase)
            order.setdefault(phrase, len(order))
        firsts = sorted(map(first_of_group, phrases), key=order.__getitem__)
        parents.update(dict.fromkeys(firsts, firsts[0]))

    lengths: dict[str, set[int]] = {}
    for phrase in parents:
        lengths.setdefault(phrase[0], set()).add(len(phrase))
    return Equivalences(
        {phrase: first_of_group(phrase) for phrase in order},
        {word: sorted(found, reverse=True) for word, found in lengths.items()},
    )
