"""The order of the English rules.

Each chunk (a piece of text between white space) is read once and cached. Most chunks are then
done. The few tokens whose reading depends on their neighbours carry a rule, which runs in place.
"""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from harness.normalizers.changes import CACHE_SIZE, Log, apply_steps, compiled
from harness.normalizers.english import context, lexicon, phrases, spanning, written
from harness.normalizers.english.context import Rule
from harness.normalizers.english.spelling import RULE_ENDINGS
from harness.normalizers.language import UNDETERMINED
from harness.normalizers.tables import word_set
from harness.normalizers.tags import OPENERS

_NOT_ENGLISH = word_set("languages", "not english")
_ENGLISH = context.COMMON - word_set("english", "also in other languages")
_RULES: dict[str, Rule] = phrases.RULES | context.RULES
_NOT_PLAIN = frozenset().union(
    lexicon.KNOWN, _RULES, _NOT_ENGLISH, written.KEEPS_BREAK, spanning.SIGNALS
)


class _Reading(NamedTuple):
    """A chunk that is anything but one finished word."""

    tokens: tuple[str, ...]
    rules: tuple[tuple[int, Rule], ...]
    """Each with the offset of its token."""
    foreign: bool
    spanning: bool


def _rule_for(token: str) -> Rule | None:
    if token in _RULES:
        return _RULES[token]
    if token[0].isdigit():
        return phrases.rewrite
    return context.contraction if token.endswith(("'s", "'d")) else None


def _is_foreign(token: str) -> bool:
    return token in _NOT_ENGLISH or not (token.isascii() or token[0] in written.SIGNS)


def _read(keep_fillers: bool, log: Log, chunk: str) -> str | _Reading:
    word = chunk.rstrip(",.?").lower()
    # Four in five distinct chunks are plain words, for which the steps below come to this.
    plain = word.isalpha() and chunk.isascii() and word not in _NOT_PLAIN
    if plain and log is None and not word.endswith(RULE_ENDINGS):
        return word
    tokens: list[str] = []
    rules = []
    foreign = False
    for each in written.split(chunk, log):
        for token in lexicon.look_up(each, keep_fillers, log):
            if rule := _rule_for(token):
                rules.append((len(tokens), rule))
            foreign = foreign or _is_foreign(token)
            tokens.append(token)
    spans = word in spanning.SIGNALS or not (
        OPENERS.isdisjoint(chunk) or compiled(r"[\]>)]").search(chunk)
    )
    if len(tokens) == 1 and not (rules or foreign or spans):
        return tokens[0]
    return _Reading(tuple(tokens), tuple(rules), foreign, spans)


def _in_context(words: list[str], rules: list[tuple[int, Rule]], log: Log) -> list[str]:
    result: list[str] = []
    done = 0
    for at, rule in rules:
        if at >= done and (edit := rule(words, at, done, log)):
            start, end, replacement = edit
            result += words[done:start]
            result += replacement
            done = end
    if not done:
        return words
    result += words[done:]
    return result


def _looks_foreign(words: list[str]) -> bool:
    return sum(map(_is_foreign, words)) > sum(map(_ENGLISH.__contains__, words))


@cache
def _other_language(keep_fillers: bool) -> Callable[..., list[str]]:
    from harness.normalizers.general import standard_words

    return standard_words(UNDETERMINED, keep_fillers)


def english_words(keep_fillers: bool) -> Callable[..., list[str]]:
    cached = lru_cache(CACHE_SIZE)(partial(_read, keep_fillers, None))

    def words(text: str, log: Log = None, spans_done: bool = False) -> list[str]:
        read = cached if log is None else partial(_read, keep_fillers, log)
        found: list[str] = []
        rules = []
        foreign = spans = False
        for reading in map(read, text.split()):
            if isinstance(reading, str):
                found.append(reading)
                continue
            for offset, rule in reading.rules:
                rules.append((len(found) + offset, rule))
            found += reading.tokens
            foreign = foreign or reading.foreign
            spans = spans or reading.spanning
        if spans and not spans_done and apply_steps(spanning.STEPS, text, None) != text:
            return words(apply_steps(spanning.STEPS, text, _cleared(log)), log, spans_done=True)
        if rules:
            found = _in_context(found, rules, log)
        # English is also what a user gets who forgot to name the language.
        if foreign and _looks_foreign(found):
            return _other_language(keep_fillers)(text, _cleared(log))
        return found

    return words


def _cleared(log: Log) -> Log:
    """The log, emptied for a fresh start on the same text."""
    if log:
        log.clear()
    return log
