"""The order of the English rules.

Each chunk (a piece of text between white space) is read once and cached. Most chunks are then
done. The few tokens whose reading depends on their neighbours carry a rule, which runs in place.
"""

from functools import partial

from harness.normalizers.cache import Cache
from harness.normalizers.changes import Log, TextRule, apply_rules
from harness.normalizers.languages.en import chunks
from harness.normalizers.languages.en.phrases import END, ContextRule, Unsettled

_MOST_PASSES = 6


def _in_context(
    words: list[str], rules: list[tuple[int, ContextRule]], log: Log
) -> tuple[list[str], bool]:
    """The words after their rules have run, and whether they need another pass."""
    result: list[str] = []
    done = 0
    unsettled = False
    words.append(END)
    for at, rule in rules:
        if at >= done and (edit := rule(words, at, done, log)) is not None:
            start, end, replacement = edit
            result += words[done:start]
            result += replacement
            done = end
            if type(replacement) is Unsettled:
                unsettled = True
    words.pop()
    if not done:
        return words, False
    result += words[done:]
    return result, unsettled


class Pipeline:
    def __init__(self, keep_fillers: bool) -> None:
        self._read = partial(chunks.read, keep_fillers)
        self._known = Cache(partial(chunks.read, keep_fillers, None)).__getitem__

    def words(self, text: str, log: Log = None, passes: int = 0) -> list[str]:
        found: list[str] = []
        rules = []
        on_text: dict[TextRule, None] = {}
        logged = len(log) if log else 0
        for chunk in map(self._known if log is None else partial(self._read, log), text.split()):
            if isinstance(chunk, str):
                found.append(chunk)
                continue
            tokens, own_rules, own_on_text = chunk
            for offset, rule in own_rules:
                rules.append((len(found) + offset, rule))
            found += tokens
            if own_on_text:
                on_text |= dict.fromkeys(own_on_text)
        if on_text and passes < _MOST_PASSES:
            spaced = " ".join(text.split())
            changes: Log = None if log is None else []
            if (joined := apply_rules(on_text, spaced, changes)) != spaced:
                if log is not None:
                    log[logged:] = changes or []  # the chunks are about to be read anew
                return self.words(joined, log, passes + 1)
        if rules:
            found, unsettled = _in_context(found, rules, log)
            # Read the result until it stays as it is, so that normalizing twice equals once.
            if unsettled and passes < _MOST_PASSES and (result := " ".join(found)) != text:
                return self.words(result, log, passes + 1)
        return found
