"""Read a chunk, a piece of text between white space, without looking at its neighbours."""

import re
from collections.abc import Callable

from harness.normalizers.cache import Cache
from harness.normalizers.changes import Log, Step
from harness.normalizers.english import context, foreign, lexicon, phrases, spanning, written
from harness.normalizers.english.phrases import Rule
from harness.normalizers.english.spelling import american

_RULES: dict[str, Rule] = phrases.RULES | context.RULES
_NOT_PLAIN = frozenset().union(
    _RULES, lexicon.KNOWN, foreign.WORDS, written.SPECIAL_WORDS, spanning.WORDS
)
_AMOUNT = re.compile(r"([$€£]?)((?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?)(%?)")
_DASH = re.compile("—|--+")
_ONE_PHRASE: list[tuple[int, Rule]] = [(0, phrases.rewrite)]

Notice = tuple[int, list[Step]]
"""A chunk's signs of another language, and the steps that it needs on the whole text."""

Reading = tuple[list[str], list[tuple[int, Rule]], Notice | None]
"""Tokens, and their rules by offset. Plain tuples unpack fastest."""


def read(chunk: str, keep_fillers: bool, log: Log) -> Reading:
    tokens: list[str] = []
    rules: list[tuple[int, Rule]] = []
    signs = 0
    pieces = _DASH.sub("; ", chunk).split()
    for each in [each for piece in pieces for each in written.split(piece, log)]:
        if each in foreign.WORDS or not each.isascii():
            signs += foreign.is_sign(each)
            each = foreign.without_accents(each, log)
        for token in lexicon.look_up(each, keep_fillers, log):
            if token[0].isdigit():
                rules.append((len(tokens), phrases.rewrite))
            elif token in _RULES:
                rules.append((len(tokens), _RULES[token]))
            elif "'" in token and token.endswith(("'s", "'d")):
                rules.append((len(tokens), context.contraction))
            tokens.append(token)
    steps = list(filter(None, map(spanning.step_for, pieces)))
    return tokens, rules, (signs, steps) if signs or steps else None


def remembering(keep_fillers: bool) -> Callable[[str], str | Reading]:
    """`read`, once for each chunk. A chunk that is one finished word gives just that word."""

    def learn(chunk: str) -> str | Reading:
        word = chunk.rstrip(",.?;…-").lower()
        # Nine in ten distinct chunks are plain words or amounts, for which `read` comes to this.
        if word.isalpha() and word.isascii() and word not in _NOT_PLAIN:
            return american(chunk) if word == chunk else known(word)
        if amount := _AMOUNT.fullmatch(word):
            sign, number, percent = amount.groups()
            tokens = f"{sign} {number.replace(',', '')} {percent and 'percent'}".split()
            return tokens, _ONE_PHRASE, None
        return read(chunk, keep_fillers, None)

    known = Cache(learn).__getitem__
    return known
