"""The order of the English rules.

Each chunk (a piece of text between white space) is read once and cached. Most chunks are then
done. The few tokens whose reading depends on their neighbours carry a rule, which runs in place.
"""

from functools import partial

from harness.normalizers.cache import Cache
from harness.normalizers.changes import Log, TextRule, apply_rules
from harness.normalizers.languages.en import context, lexicon, phrases, spanning, written
from harness.normalizers.languages.en.phrases import END, ContextRule, Neighbours, Unsettled
from harness.normalizers.languages.en.stretches import STRETCH, stretches

_MOST_PASSES = 6
_RULES: dict[str, ContextRule] = phrases.RULES | context.RULES
_NEIGHBOURS = phrases.NEIGHBOURS | context.NEIGHBOURS
_MARKS_MATTER = written.MARKS_MATTER | spanning.WORDS

TokenRule = tuple[int, ContextRule, Neighbours | None]
"""A token's offset in its chunk, its rule, and the neighbours that this needs, if any."""

ChunkTokens = tuple[list[str], list[TokenRule], list[TextRule]]
"""A chunk's tokens, their rules, and the rules that it needs on the whole text."""


def _with_rules(tokens: list[str], on_text: list[TextRule]) -> str | ChunkTokens:
    rules: list[TokenRule] = []
    for at, token in enumerate(tokens):
        if token in _RULES:
            rules.append((at, _RULES[token], _NEIGHBOURS.get(token)))
        elif token[0].isdigit():
            rules.append((at, phrases.rewrite, None))
        elif token[-2:] in ("'s", "'d"):
            rules.append((at, context.contraction, None))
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
            tokens = lexicon.look_up(word, self._keep_fillers)
            return word if tokens == [word] and word not in _RULES else _with_rules(tokens, [])
        tokens, on_text = [], []
        for piece in written.between_dashes(chunk):
            for word in written.split(piece, log):
                tokens += lexicon.look_up(word, self._keep_fillers, log)
            if rule := spanning.rule_for(piece):
                on_text.append(rule)
        return _with_rules(tokens, on_text)

    def words(self, text: str, log: Log = None, passes: int = 0) -> list[str]:
        found: list[str] = []
        if len(text) > 2 * STRETCH and len(parts := list(stretches(text))) > 1:
            for part in parts:
                found += self.words(part, log, passes)
            return found
        ruled = []
        on_text: list[TextRule] = []
        logged = len(log) if log else 0
        for chunk in map(
            self._known if log is None else partial(self._read, log=log), text.split()
        ):
            if isinstance(chunk, str):
                found.append(chunk)
            else:
                tokens, rules, own_on_text = chunk
                if rules:
                    ruled.append((len(found), rules))
                if own_on_text:
                    on_text += own_on_text
                found += tokens
        if on_text and passes < _MOST_PASSES:
            spaced = " ".join(text.split())
            changes: Log = None if log is None else []
            if (joined := apply_rules(dict.fromkeys(on_text), spaced, changes)) != spaced:
                if log is not None:
                    log[logged:] = changes or []  # the chunks are about to be read anew
                return self.words(joined, log, passes + 1)
        if not ruled:
            return found
        result: list[str] = []
        done = 0
        unsettled = False
        found.append(END)
        for first, rules in ruled:
            for offset, rule, needs in rules:
                at = first + offset
                if at < done or (needs and found[at + needs[0]] not in needs[1]):
                    continue
                if splice := rule(found, at, done, log):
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
