"""The user's own patterns of text to leave out."""

import re
from collections.abc import Iterable
from hashlib import sha256

from harness.normalizers.changes import Log, Tokenizer, record
from harness.transcripts.errors import HarnessError


class Drops:
    def __init__(self, patterns: Iterable[str]) -> None:
        ordered = sorted(set(patterns))  # so that their order changes neither score nor signature
        self._patterns = list(map(_compile, ordered))
        self.digest = sha256(ascii(ordered).encode()).hexdigest()[:8] if ordered else ""

    def apply(self, text: str, log: Log = None) -> str:
        """Return the text with a space in place of each match."""
        for pattern in self._patterns:
            before, text = text, pattern.sub(lambda match: match[0] and " ", text)
            record(log, "drop", before, text)
        return text

    def before(self, tokenizer: Tokenizer) -> Tokenizer:
        """Return a tokenizer that drops first."""
        if not self._patterns:
            return tokenizer
        return lambda text, log=None: tokenizer(self.apply(text, log), log)


def _compile(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.MULTILINE)
    except (re.error, OverflowError, RecursionError) as error:
        raise HarnessError(
            f"--drop {pattern[:80]!r} is not a regular expression: {error}. "
            r"Write one in Python's syntax, like: <eou>|\[beep\]"
        ) from error
