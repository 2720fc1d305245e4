"""A test set's own equivalences, such as `acme corp = acme corporation`."""

import logging
from hashlib import sha256

from harness.normalizers.changes import Log, Tokenizer, record
from harness.normalizers.glm import is_glm, read_glm
from harness.transcripts.errors import HarnessError, first_few, plural

Phrase = tuple[str, ...]

_MOST_PASSES = 6
"""Groups that overlap can keep rewriting each other."""


class Equivalences:
    """Lines that share a phrase form one group, and each group is written as its first phrase."""

    def __init__(self, text: str, source: str, tokenizer: Tokenizer) -> None:
        lines = text.removeprefix("\ufeff").split("\n")
        read = _read_rules if is_glm(lines) else _read_lines
        self._preferred = _first_of_groups(read(lines, source, tokenizer))
        self._starts = frozenset(phrase[0] for phrase in self._preferred if phrase)
        self._lengths = sorted(set(map(len, self._preferred)) - {0}, reverse=True)
        # Of the meaning: comments, spacing and the order of unrelated lines are free.
        meaning = ascii(sorted(self._preferred.items())).encode()
        self.digest = sha256(meaning).hexdigest()[:8] if self._preferred else ""

    def after(self, tokenizer: Tokenizer) -> Tokenizer:
        """Return a tokenizer that writes each phrase as the first of its group."""

        def words(text: str, log: Log = None) -> list[str]:
            found = tokenizer(text, log)
            for _ in range(_MOST_PASSES):  # a replacement can complete another phrase or a number
                if self._starts.isdisjoint(found) or (new := self._apply(found, log)) == found:
                    break
                found = tokenizer(" ".join(new), log)
            return found

        return words if self._preferred else tokenizer

    def _apply(self, words: list[str], log: Log) -> list[str]:
        result: list[str] = []
        at = 0
        while at < len(words):
            found = (tuple(words[at : at + n]) for n in self._lengths if words[at] in self._starts)
            phrase = next((each for each in found if each in self._preferred), (words[at],))
            preferred = self._preferred.get(phrase, phrase)
            record(log, "equivalence", " ".join(phrase), " ".join(preferred))
            result += preferred
            at += len(phrase)
        return result


def _read_rules(lines: list[str], source: str, tokenizer: Tokenizer) -> list[list[Phrase]]:
    """Return a GLM file's rules as groups. One whose result has no word deletes its source."""
    rules, others = read_glm(lines)
    if not rules:
        raise HarnessError(
            f"{source or 'equivalences'} has no plain GLM rule. Write one like this: OK => OKAY"
        )
    if others and source:
        logging.getLogger("harness").warning(
            "%s: left out %s without the plain form A => B (line %s)",
            *(source, plural(len(others), "rule"), first_few(others)),
        )
    # The rules' capitals mean nothing, so "ER" is a filler there and not a hospital ward.
    cases = (str.lower, str.upper) if tokenizer("Z") == ["Z"] else (str.lower,)
    groups = [[tuple(tokenizer(case(side))) for side in rule] for rule in rules for case in cases]
    return sorted((group for group in groups if group[1]), key=lambda group: bool(group[0]))


def _read_lines(lines: list[str], source: str, tokenizer: Tokenizer) -> list[list[Phrase]]:
    groups = []
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        groups.append([tuple(tokenizer(side)) for side in line.split("=")])
        if "=" not in line or not all(groups[-1]):
            fault = "has no '='" if "=" not in line else "has a side with no word to score"
            raise HarnessError(
                f"{source or 'equivalences'}, line {number}: {line.strip()[:80]!r} {fault}. "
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
