"""Read a chunk, a piece of text between white space, without looking at its neighbours."""

import re

from harness.normalizers.changes import Log, TextRule
from harness.normalizers.languages.en import context, lexicon, phrases, spanning, written
from harness.normalizers.languages.en.phrases import ContextRule
from harness.normalizers.languages.en.spelling import without_accents

_RULES: dict[str, ContextRule] = phrases.RULES | context.RULES
_DASH = re.compile("—|--+")

ChunkTokens = tuple[list[str], list[tuple[int, ContextRule]], list[TextRule]]
"""A chunk's tokens, their rules by offset, and the rules that it needs on the whole text."""


def read(keep_fillers: bool, log: Log, chunk: str) -> str | ChunkTokens:
    """Return a chunk's tokens and their rules, or just its word if no neighbour can change it."""
    tokens: list[str] = []
    rules: list[tuple[int, ContextRule]] = []
    on_text = []
    for piece in _DASH.sub("; ", chunk).split():
        for word in written.split(piece, log):
            plain = word if word.isascii() else without_accents(word, log)
            for token in lexicon.look_up(plain, keep_fillers, log):
                if token[0].isdigit():
                    rules.append((len(tokens), phrases.rewrite))
                elif token in _RULES:
                    rules.append((len(tokens), _RULES[token]))
                elif "'" in token and token.endswith(("'s", "'d")):
                    rules.append((len(tokens), context.contraction))
                tokens.append(token)
        if rule := spanning.rule_for(piece):
            on_text.append(rule)
    return (tokens, rules, on_text) if rules or on_text or len(tokens) != 1 else tokens[0]
