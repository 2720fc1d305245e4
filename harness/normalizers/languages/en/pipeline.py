"""The order of the English rules.

Each chunk (a piece of text between white space) is read once and cached. Most chunks are then
done. The few tokens whose reading depends on their neighbours carry a rule, which runs in place.
"""

from functools import partial

from harness.normalizers.cache import Cache, compiled
from harness.normalizers.changes import Log, TextRule, apply_rules
from harness.normalizers.languages.en import context, lexicon, phrases, spanning, written
from harness.normalizers.languages.en.phrases import END, ContextRule, Unsettled

_MOST_PASSES = 6
_RULES: dict[str, ContextRule] = phrases.RULES | context.RULES
_MARKS_MATTER = written.MARKS_MATTER | spanning.WORDS

ChunkTokens = tuple[list[str], list[tuple[int, ContextRule]], list[TextRule]]
"""A chunk's tokens, their rules by offset, and the rules that it needs on the whole text."""


def _with_rules(tokens: list[str], on_text: list[TextRule]) -> str | ChunkTokens:
    rules: list[tuple[int, ContextRule]] = []
    for at, token in enumerate(tokens):
        if token[0].isdigit():
            rules.append((at, phrases.rewrite))
        elif token in _RULES:
            rules.append((at, _RULES[token]))
        elif "'" in token and token.endswith(("'s", "'d")):
            rules.append((at, context.contraction))
    return (tokens, rules, on_text) if rules or on_text or len(tokens) != 1 else tokens[0]


class Pipeline:
    def __init__(self, keep_fillers: bool) -> None:
        self._keep_fillers = keep_fillers
        self._known = Cache(self._read).__getitem__

    def _read(self, chunk: str, log: Log = None) -> str | ChunkTokens:
        """Return a chunk's tokens and their rules, or just its word if nothing can change it."""
        word = chunk.rstrip(",.?;…-").lower()
        if log is None and word.isalpha() and word.isascii() and word not in _MARKS_MATTER:
            if word != chunk:
                return self._known(word)
            return _with_rules(lexicon.look_up(word, self._keep_fillers), [])
        tokens, on_text = [], []
        for piece in compiled("—|--+").sub("; ", chunk).split():
            for word in written.split(piece, log):
                tokens += lexicon.look_up(word, self._keep_fillers, log)
            if rule := spanning.rule_for(piece):
                on_text.append(rule)
        return _with_rules(tokens, on_text)

    def words(self, text: str, log: Log = None, passes: int = 0) -> list[str]:
        found: list[str] = []
        rules = []
        on_text: list[TextRule] = []
        logged = len(log) if log else 0
        chunks = text.split()
        for chunk in map(self._known if log is None else partial(self._read, log=log), chunks):
            if isinstance(chunk, str):
                found.append(chunk)
                continue
            tokens, own_rules, own_on_text = chunk
            for offset, rule in own_rules:
                rules.append((len(found) + offset, rule))
            found += tokens
            if own_on_text:
                on_text += own_on_text
        if on_text and passes < _MOST_PASSES:
            spaced = " ".join(chunks)
            changes: Log = None if log is None else []
            if (joined := apply_rules(dict.fromkeys(on_text), spaced, changes)) != spaced:
                if log is not None:
                    log[logged:] = changes or []  # the chunks are about to be read anew
                return self.words(joined, log, passes + 1)
        if not rules:
            return found
        result: list[str] = []
        done = 0
        unsettled = False
        found.append(END)
        for at, rule in rules:
            if at >= done and (splice := rule(found, at, done, log)) is not None:
                start, end, replacement = splice
                result += found[done:start]
                result += replacement
                done = end
                unsettled = unsettled or type(replacement) is Unsettled
        found.pop()
        if not done:
            return found
        result += found[done:]
        # Read the result until it stays as it is, so that normalizing twice equals once.
        if unsettled and passes < _MOST_PASSES and (again := " ".join(result)) != text:
            return self.words(again, log, passes + 1)
        return result
