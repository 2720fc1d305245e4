"""The order of the English rules.

Each chunk (a piece of text between white space) is read once and cached. Most chunks are then
done. The few tokens whose reading depends on their neighbours carry a rule, which runs in place.
"""

import re
from collections.abc import Callable
from functools import partial

from harness.normalizers.cache import Cache
from harness.normalizers.changes import Log, Step, apply_steps
from harness.normalizers.english import context, foreign, lexicon, phrases, spanning, written
from harness.normalizers.english.phrases import Rule
from harness.normalizers.english.spelling import american
from harness.normalizers.language import likely_language

_RULES: dict[str, Rule] = phrases.RULES | context.RULES
_NOT_PLAIN = frozenset().union(
    _RULES, lexicon.KNOWN, foreign.WORDS, written.SPECIAL_WORDS, spanning.WORDS
)
_AMOUNT = re.compile(r"\$?[0-9]+(?:\.[0-9]+)?%?")
_ONE_PHRASE: list[tuple[int, Rule]] = [(0, phrases.rewrite)]

Notice = tuple[int, Step | None]
"""A chunk's signs of another language, and a step that it needs on the whole text."""

Reading = str | tuple[list[str], list[tuple[int, Rule]], Notice | None]
"""One finished word, or tokens with their rules by offset. Plain tuples unpack fastest."""


def _read(keep_fillers: bool, log: Log, chunk: str) -> Reading:
    word = chunk.rstrip(",.?").lower()
    # Nine in ten distinct chunks are plain words or amounts, for which the steps come to this.
    if log is None and chunk.isascii():
        if word.isalpha() and word not in _NOT_PLAIN:
            return american(word)
        if _AMOUNT.fullmatch(word):
            return word.replace("$", "$ ").replace("%", " percent").split(), _ONE_PHRASE, None
    tokens: list[str] = []
    rules: list[tuple[int, Rule]] = []
    signs = 0
    for each in written.split(chunk, log):
        if each in foreign.WORDS or not each.isascii():
            signs += foreign.is_sign(each)
            each = foreign.without_accents(each, log)
        for token in lexicon.look_up(each, keep_fillers, log):
            if token[0].isdigit():
                rules.append((len(tokens), phrases.rewrite))
            elif token in _RULES:
                rules.append((len(tokens), _RULES[token]))
            elif token.endswith(("'s", "'d")):
                rules.append((len(tokens), context.contraction))
            tokens.append(token)
    step = spanning.step_for(chunk)
    notice = (signs, step) if signs or step else None
    return tokens[0] if len(tokens) == 1 and not (rules or notice) else (tokens, rules, notice)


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


def _as_other_language(text: str, keep_fillers: bool, log: Log) -> list[str]:
    from harness.normalizers.general import standard_words

    return standard_words(likely_language(text), keep_fillers)(text, log)


def _afresh(log: Log) -> Log:
    if log:
        log.clear()
    return log


def english_words(keep_fillers: bool) -> Callable[..., list[str]]:
    """Users who forgot to name the language get this too, so other text is passed on."""
    readings: Cache[str, Reading] = Cache(lambda chunk: _read(keep_fillers, None, chunk))
    cached = readings.__getitem__

    def words(text: str, log: Log = None, spanned: bool = False, guess: bool = True) -> list[str]:
        if not text.isascii() and foreign.in_other_script(text):
            return _as_other_language(text, keep_fillers, log)
        found: list[str] = []
        rules = []
        notices = []
        read = cached if log is None else partial(_read, keep_fillers, log)
        for reading in map(read, text.split()):
            if isinstance(reading, str):
                found.append(reading)
                continue
            tokens, own_rules, notice = reading
            if own_rules:
                for offset, rule in own_rules:
                    rules.append((len(found) + offset, rule))
            found += tokens
            if notice:
                notices.append(notice)
        if notices:
            if guess and foreign.outweighs(sum(signs for signs, _ in notices), text):
                return _as_other_language(text, keep_fillers, _afresh(log))
            steps = dict.fromkeys(step for _, step in notices if step and not spanned)
            if apply_steps(steps, text, None) != text:
                return words(apply_steps(steps, text, _afresh(log)), log, spanned=True, guess=guess)
        return _in_context(found, rules, log) if rules else found

    return words
