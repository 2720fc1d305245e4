"""A test set's own equivalences, such as `acme corp = acme corporation`."""

from hashlib import sha256

from harness.normalizers.changes import Log, Tokenizer, record
from harness.transcripts.errors import HarnessError

Phrase = tuple[str, ...]

_MOST_PASSES = 6
"""Groups that overlap can keep rewriting each other."""


class Equivalences:
    """Lines that share a phrase form one group, and each group is written as its first phrase."""

    def __init__(self, text: str, source: str, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self.preferred = _first_of_groups(_read_lines(text, source, tokenizer))
        self._starts = frozenset(phrase[0] for phrase in self.preferred)
        self._lengths = sorted(set(map(len, self.preferred)), reverse=True)
        # Of the meaning: comments, spacing and the order of unrelated lines are free.
        self.digest = sha256(ascii(sorted(self.preferred.items())).encode()).hexdigest()[:8]

    def words(self, text: str, log: Log = None) -> list[str]:
        """Return the tokens, read again after each replacement, which may complete a phrase."""
        words = self._tokenizer(text, log)
        for _ in range(_MOST_PASSES):
            if self._starts.isdisjoint(words) or (replaced := self._apply(words, log)) == words:
                break
            words = self._tokenizer(" ".join(replaced), log)
        return words

    def _apply(self, words: list[str], log: Log) -> list[str]:
        result: list[str] = []
        at = 0
        while at < len(words):
            found = (tuple(words[at : at + n]) for n in self._lengths if words[at] in self._starts)
            phrase = next((each for each in found if each in self.preferred), (words[at],))
            preferred = self.preferred.get(phrase, phrase)
            record(log, "equivalence", " ".join(phrase), " ".join(preferred))
            result += preferred
            at += len(phrase)
        return result


def _read_lines(text: str, source: str, tokenizer: Tokenizer) -> list[list[Phrase]]:
    groups = []
    for number, line in enumerate(text.removeprefix("\ufeff").split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        groups.append([tuple(tokenizer(side)) for side in line.split("=")])
        if "=" not in line or not all(groups[-1]):
            fault = "has no '='" if "=" not in line else "has a side with no word to score"
            raise HarnessError(
                f"{source}, line {number}: {line.strip()[:80]!r} {fault}. "
                "Write each line like this: acme corp = acme corporation"
            )
    return groups


def _first_of_groups(groups: list[list[Phrase]]) -> dict[Phrase, Phrase]:
    """Merge the groups that share a phrase, and map each phrase to the first of its group."""
    parents = {phrase: phrase for group in groups for phrase in group}
    order = {phrase: at for at, phrase in enumerate(parents)}

    def first(phrase: Phrase) -> Phrase:
        while parents[phrase] != phrase:
            parents[phrase] = parents[parents[phrase]]
            phrase = parents[phrase]
        return phrase

    for group in groups:
        firsts = sorted(map(first, group), key=order.__getitem__)
        parents.update(dict.fromkeys(firsts, firsts[0]))
    return {phrase: first(phrase) for phrase in order}
