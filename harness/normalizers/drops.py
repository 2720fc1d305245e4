"""The user's own patterns of text to leave out."""

import re
from collections.abc import Iterable
from hashlib import sha256
from importlib import import_module
from math import prod
from typing import Any

from harness.normalizers.changes import Log, Tokenizer, record
from harness.transcripts.errors import HarnessError

MOST_SECONDS = 2.0
"""Of processor time, for one pattern on one text."""
_MOST_REPEATS = 1000
"""A compiled pattern holds a copy of a group for each time that it must repeat."""


class Drops:
    def __init__(self, patterns: Iterable[str]) -> None:
        ordered = sorted(set(patterns))  # so that their order changes neither score nor signature
        self._patterns = list(map(_compile, ordered))
        self.digest = sha256(ascii(ordered).encode()).hexdigest()[:8] if ordered else ""

    def apply(self, text: str, log: Log = None) -> str:
        """Return the text with a space in place of each match."""
        for pattern in self._patterns:
            try:
                rest = pattern.sub(lambda match: match[0] and " ", text, timeout=MOST_SECONDS)
            except TimeoutError:
                raise HarnessError(
                    f"--drop {pattern.pattern[:80]!r} takes over {MOST_SECONDS:g} s on the text "
                    f"{text[:40]!r}. Repeat no group that can match in several ways, as (a|a)+ can."
                ) from None
            record(log, "drop", text, rest)
            text = rest
        return text

    def before(self, tokenizer: Tokenizer) -> Tokenizer:
        """Return a tokenizer that drops first."""
        if not self._patterns:
            return tokenizer
        return lambda text, log=None: tokenizer(self.apply(text, log), log)


def _compile(pattern: str) -> Any:
    if prod(int(count) or 1 for count in re.findall(r"\)\{(\d{1,9})", pattern)) > _MOST_REPEATS:
        raise HarnessError(
            f"--drop {pattern[:80]!r} repeats its groups over {_MOST_REPEATS:,} times. "
            "Write + in place of the counts."
        )
    regex = import_module("regex")  # Unlike `re`, it can stop a search. It is slow to load.
    try:
        re.compile(pattern)  # `regex` would take some mistakes for its own extensions
        return regex.compile(pattern, regex.MULTILINE | regex.VERSION0)
    except (re.error, regex.error, OverflowError, RecursionError) as error:
        raise HarnessError(
            f"--drop {pattern[:80]!r} is not a regular expression: {error}. "
            r"Write one in Python's syntax, like: <eou>|\[beep\]"
        ) from error
