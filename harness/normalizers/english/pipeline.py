"""The order of the English rules.

Each chunk (a piece of text between white space) is read once and cached. Most chunks are then
done. The few tokens whose reading depends on their neighbours carry a rule, which runs in place.
"""

from collections.abc import Callable
from functools import partial

from harness.normalizers.changes import Log, apply_steps
from harness.normalizers.english import chunks, foreign
from harness.normalizers.english.phrases import END, Rule, Unsettled
from harness.normalizers.language import likely_language

_MOST_PASSES = 6


def _in_context(
    words: list[str], rules: list[tuple[int, Rule]], log: Log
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


def _single_spaced(text: str) -> str:
    return text if text.isprintable() and "  " not in text else " ".join(text.split())


def _forget(log: Log, start: int) -> None:
    if log:
        del log[start:]


class _English:
    def __init__(self, keep_fillers: bool) -> None:
        self._keep_fillers = keep_fillers
        self._read = chunks.remembering(keep_fillers)

    def words(self, text: str, log: Log = None, guess: bool = True, passes: int = 0) -> list[str]:
        """Users who forgot to name the language get this too, so other text is passed on."""
        if not text.isascii() and foreign.in_other_script(text):
            return self._as_other_language(text, log, passes)
        found: list[str] = []
        rules = []
        signs = 0
        steps = None
        read, logged = self._read, 0
        if log is not None:
            read, logged = partial(chunks.read, keep_fillers=self._keep_fillers, log=log), len(log)
        for reading in map(read, text.split()):
            if isinstance(reading, str):
                found.append(reading)
                continue
            tokens, own_rules, notice = reading
            for offset, rule in own_rules:
                rules.append((len(found) + offset, rule))
            found += tokens
            if notice is not None:
                signs += guess * notice[0]
                steps = (steps or {}) | dict.fromkeys(notice[1])
        if signs and foreign.outweighs(signs, text):
            _forget(log, logged)
            return self._as_other_language(text, log, passes)
        if steps and passes < _MOST_PASSES:
            spaced = _single_spaced(text)
            if (joined := apply_steps(steps, spaced, None)) != spaced:
                if log is not None:
                    _forget(log, logged)
                    apply_steps(steps, spaced, log)
                return self.words(joined, log, guess, passes + 1)
        if rules:
            found, unsettled = _in_context(found, rules, log)
            if unsettled:
                return self._again(text, found, log, guess, passes)
        # Without its number words, a text may no longer look English.
        if signs and foreign.outweighs(signs + 1, " ".join(found)):
            return self._again(text, found, log, guess, passes)
        return found

    def _again(self, text: str, found: list[str], log: Log, guess: bool, passes: int) -> list[str]:
        """Read the result until it stays as it is, so that normalizing twice equals once."""
        result = " ".join(found)
        if result == text or passes >= _MOST_PASSES:
            return found
        return self.words(result, log, guess, passes + 1)

    def _as_other_language(self, text: str, log: Log, passes: int) -> list[str]:
        from harness.normalizers.general import standard_words

        language = likely_language(text)
        found = standard_words(language, self._keep_fillers)(text, log)
        result = " ".join(found)
        if foreign.in_other_script(result) and likely_language(result) == language:
            return found
        return self._again(text, found, log, True, passes)


def english_words(keep_fillers: bool) -> Callable[..., list[str]]:
    return _English(keep_fillers).words
